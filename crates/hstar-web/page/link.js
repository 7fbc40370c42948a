// A view's state as the end of an address: deflated JSON, in base64. Browsers never send that part to a server.

/** It rises only if a field changes its meaning. Fields may be added, since a missing one takes its default. */
const VERSION = "1";

/** @param {object} state @returns {Promise<string>} */
export async function pack(state) {
  const stream = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} text @returns {Promise<unknown>} */
export async function unpack(text) {
  const [version, base64] = text.split(".");
  if (version !== VERSION) throw new Error("the link is of another version");
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * The fields of `saved` that have the same type as in `defaults`, and the defaults for the rest.
 * @template {object} T
 * @param {unknown} saved @param {T} defaults @returns {T}
 */
export function restore(saved, defaults) {
  const given = Object(saved);
  /** @param {unknown} value */
  const kind = (value) => Object.prototype.toString.call(value);
  const fields = Object.entries(defaults).map(([key, usual]) => [
    key,
    kind(given[key]) === kind(usual) ? given[key] : usual,
  ]);
  return Object.fromEntries(fields);
}
