// The page's only way to the engine. A WebAssembly engine would replace this module and no other.

/** @import { Actions, Catalogue } from "./types.js" */

const MOST_REQUEST_BYTES = 16 << 20;
/** Base64 makes a file a third larger. */
const MOST_FILE_BYTES = 12_000_000;

/** Why something cannot be done, in words for the user. */
export class Refusal extends Error {
  /** @param {string} field where the cause lies, or "" @param {string} reason */
  constructor(field, reason) {
    super(reason);
    this.field = field;
  }
}

/** @param {string} action @param {RequestInit} request @returns {Promise<any>} */
async function call(action, request) {
  let answer;
  try {
    answer = await (await fetch(`api/${action}`, request)).json();
  } catch {
    request.signal?.throwIfAborted();
    throw new Refusal("", "the engine does not answer; is `hstar serve` still running?");
  }
  if (answer.status === "invalid") throw new Refusal(answer.field ?? "", answer.reason);
  return answer;
}

/** @returns {Promise<Catalogue>} */
export function catalogue() {
  return call("page/catalogue", {});
}

/**
 * Aborting `signal` stops the engine's work too.
 * @template {keyof Actions} A
 * @param {A} action @param {Actions[A][0]} question @param {AbortSignal} [signal]
 * @returns {Promise<Actions[A][1]>}
 */
export async function ask(action, question, signal) {
  const body = new TextEncoder().encode(JSON.stringify(question));
  if (body.length > MOST_REQUEST_BYTES) throw new Refusal("", "this is more than the 16 MB that a request may have");
  const answer = await call(action, {
    method: "POST",
    headers: { "content-type": "application/json", "hstar-refuse-with-200": "" },
    body,
    signal,
  });
  signal?.throwIfAborted();
  return answer;
}

/**
 * A file as the engine takes it.
 * @param {Blob} file @param {string} field @returns {Promise<string>}
 */
export function packFile(file, field) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_FILE_BYTES) throw new Refusal(field, "the playground takes files of up to 12 MB");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal(field, "the file cannot be read; if it has changed, choose it again"));
    reader.readAsDataURL(file);
  });
}
