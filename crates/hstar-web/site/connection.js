// Reaches the engine as WebAssembly, in workers that each do one job at a time.
//
// A worker cannot be interrupted without shared memory, which needs headers that static hosts do not send. So a job that
// is no longer wanted gets a moment to end, and then its worker is ended.

/** @typedef {{ json?: ArrayBuffer, failure?: string, bytes: number }} Outcome */

export const CAN_BE_EMBEDDED = true;

const DOMAINS = ["grid", "graph", "tiles", "plan"];
/** By then the first view has its answers. */
const MILLISECONDS_BEFORE_PREFETCH = 500;
const MOST_WORKERS = 8;
const MILLISECONDS_OF_GRACE = 100;
/** WebAssembly never gives memory back, so a worker that has grown past this is ended after its job. */
const MOST_BYTES_KEPT = 600_000_000;

/** The last is the latest, and so has the tables of the last search. @type {Worker[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;
/** Everything is kept in memory, so that a worker can be started with no network. @type {Map<string, Promise<any>>} */
const loaded = new Map();
let prefetchTimer = 0;

/** @template T @param {string} name @param {(content: Blob) => Promise<T>} prepare @returns {Promise<T>} */
function load(name, prepare) {
  async function download() {
    try {
      const response = await fetch(new URL(name, import.meta.url));
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      return await prepare(await response.blob());
    } catch (cause) {
      loaded.delete(name);
      throw new Error("the engine could not be loaded; it needs the network once, and WebAssembly", { cause });
    }
  }
  const loading = loaded.get(name) ?? download();
  loaded.set(name, loading);
  return loading;
}

/** It comes packed, since not every host packs what it sends. @param {string} domain */
function loadModule(domain) {
  return load(`engine-${domain}.bin`, async (packed) => {
    const bytes = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    return WebAssembly.compile(await bytes.arrayBuffer());
  });
}

function loadWorker() {
  return load("worker.js", async (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** For when there is no network. The page does without what fails here, such as a service worker that is not allowed. */
async function prefetch() {
  await Promise.allSettled(DOMAINS.map(loadModule));
  await Promise.allSettled([(async () => navigator.serviceWorker.register("offline.js"))()]);
}

/** @param {Worker} worker @param {object} job @param {AbortSignal} [signal] @returns {Promise<Outcome>} */
function perform(worker, job, signal) {
  return new Promise((resolve) => {
    const giveUp = () => setTimeout(() => resolve({ bytes: 0 }), MILLISECONDS_OF_GRACE);
    signal?.addEventListener("abort", giveUp, { once: true });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ failure: message, bytes: 0 });
    worker.postMessage(job);
  });
}

/**
 * Gives the engine's JSON. It rejects only if the engine cannot be loaded, or `signal` is aborted.
 * @param {import("../page/types.js").Call} call @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function send({ action, body = new Uint8Array(), domain = "common" }, signal) {
  const [module, script] = await Promise.all([loadModule(domain), loadWorker()]);
  while (busy >= MOST_WORKERS) await new Promise((resolve) => waiting.push(() => resolve(null)));
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script);
  busy++;
  const { json, failure, bytes } = await perform(worker, { domain, module, action, body }, signal);
  busy--;
  // A frame has one view, and so needs no other engine.
  if (action !== "page/catalogue" && !new URLSearchParams(location.search).has("embed"))
    prefetchTimer ||= setTimeout(prefetch, MILLISECONDS_BEFORE_PREFETCH);
  if (json && bytes < MOST_BYTES_KEPT) idle.push(worker);
  else worker.terminate();
  waiting.splice(0).forEach((wake) => wake());
  signal?.throwIfAborted();
  if (json) return JSON.parse(new TextDecoder().decode(json));
  const cause = failure ? `failed (${failure})` : "run out of memory";
  return { status: "invalid", reason: `the engine has ${cause}, and is started anew; your work is as it was` };
}
