// The page's only way to the engine.

import { send } from "./connection.js";

/** @import { Actions, Call, Catalogue } from "./types.js" */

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

/** The engine cannot be reached, so the same question may yet get an answer. */
export class Outage extends Refusal {}

/** @param {Call} request @param {AbortSignal} [signal] @returns {Promise<any>} */
async function call(request, signal) {
  const answer = await send(request, signal).catch((error) => {
    signal?.throwIfAborted();
    throw new Outage("", error.message);
  });
  signal?.throwIfAborted();
  if (answer.status === "invalid") throw new Refusal(answer.field ?? "", answer.reason);
  return answer;
}

/** @returns {Promise<Catalogue>} */
export function catalogue() {
  return call({ action: "page/catalogue" });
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
  const [domain] = action.match(/tiles|grid|graph|plan/) ?? Object.keys(Object(question).problem ?? {});
  return call({ action, body, domain }, signal);
}

/**
 * @param {Blob} file @param {string} field @param {"readAsText" | "readAsDataURL"} [way] @returns {Promise<string>}
 */
export function readFile(file, field, way = "readAsText") {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_FILE_BYTES) throw new Refusal(field, "the playground takes files of up to 12 MB");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(field, "the file cannot be read; if it has changed, choose it again"));
    reader[way](file);
  });
}

/** A file as the engine takes it. @param {Blob} file @param {string} field */
export async function packFile(file, field) {
  return (await readFile(file, field, "readAsDataURL")).split("base64,")[1] ?? "";
}
