// Shows the view that the address names, and keeps the address true to what is on screen.
//
// Each link that is opened gets a copy of its view with an id, and each entry of the tab's history holds such an id. So
// Back finds the work that was there before the link, as it was last left.

import { chessView } from "./chess/view.js";
import { CAN_BE_EMBEDDED } from "./connection.js";
import { Outage, Refusal, catalogue } from "./engine.js";
import { graphView } from "./graph/view.js";
import { gridView } from "./grid/view.js";
import { keep, kept, storage } from "./keep.js";
import { pack, unpack } from "./link.js";
import { planView } from "./plan/view.js";
import { puzzleView } from "./puzzle/view.js";
import { queensView } from "./queens/view.js";
import { tictactoeView } from "./tictactoe/view.js";
import { find, set } from "./ui/dom.js";
import { listenForKeys } from "./ui/keys.js";
import { offerThemes } from "./ui/theme.js";
import { sentence } from "./ui/words.js";

/** @import { Catalogue } from "./types.js" */
/** @import { View } from "./view.js" */
/** @typedef {{ id: string, name: string, view: View }} Copy */

/** @type {Map<string, (saved: unknown, catalogue: Catalogue) => Promise<View>>} */
const MAKERS = new Map([
  ["grid", gridView],
  ["puzzle", puzzleView],
  ["graph", graphView],
  ["plan", planView],
  ["queens", queensView],
  ["chess", chessView],
  ["tictactoe", tictactoeView],
]);
/** Chromium takes no address of more than 2 MB, and Firefox none of more than 1 MB. */
const LONGEST_LINK = 1_000_000;
const MILLISECONDS_BEFORE_SAVING = 300;

const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

/** Each view's last copy. The frames of one page share their storage, so they must not take one another's. */
const latestIds = IS_EMBEDDED ? undefined : storage("sessionStorage");
/** @type {Map<string, Copy>} */
const copies = new Map();
/** @type {Copy | null} */
let shown = null;
let saveTimer = 0;
let noticeTimer = 0;
let visits = 0;
/** Meanwhile the last view stays at work, but the address is the next one's. */
let isRouting = false;

/** @param {string} text @param {number} [milliseconds] */
function notify(text, milliseconds = 8000) {
  find("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => find("#notice").replaceChildren(), milliseconds);
}

function keepShown() {
  if (!shown) return;
  keep(shown.id, shown.view.store.value).catch(() => notify("The browser has no room to keep this for a reload."));
}

/** Tells whether the view fits in an address. */
async function updateLink() {
  const copy = shown;
  const address = location.href;
  if (!copy) return false;
  const packed = await pack(copy.view.linked());
  const fits = packed.length < LONGEST_LINK;
  if (!isRouting && copy === shown && address === location.href)
    history.replaceState({ id: copy.id }, "", fits ? `#${copy.name}/${packed}` : `#${copy.name}`);
  set(find("#whole"), { href: location.pathname + location.hash });
  return fits;
}

function saveSoon() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => {
    keepShown();
    updateLink();
  }, MILLISECONDS_BEFORE_SAVING);
}

async function share() {
  if (!(await updateLink())) return notify("This is too large for a link.");
  await copyText(
    location.href,
    "The link is copied. It restores what is on screen.",
    "Copy the link from the address bar. It restores what is on screen.",
  );
}

async function embed() {
  if (!(await updateLink())) return notify("This is too large to embed.");
  const address = `${location.origin}${location.pathname}?embed${location.hash}`;
  const frame = `<iframe src="${address}" title="hstar playground" width="100%" height="800"></iframe>`;
  await copyText(
    frame,
    "The HTML for a frame with this view is copied.",
    "For a frame, put ?embed before the # of the address.",
  );
}

/** Only a secure page has the clipboard. @param {string} text @param {string} done @param {string} otherwise */
async function copyText(text, done, otherwise) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done, 3000);
  } catch {
    notify(otherwise);
  }
}

/** @param {Catalogue} choices */
async function route(choices) {
  const [wanted, packed] = location.hash.slice(1).split("/");
  const visit = ++visits;
  const [name, make] = [...MAKERS].find((maker) => maker[0] === wanted) ?? [...MAKERS][0];
  isRouting = true;
  const latest = `latest ${name}`;
  // A reload just as the link changes may get the older link, and no state.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isNewLink = packed && !(visit === 1 && navigation?.type === "reload");
  /** @type {string | null} */
  let id = history.state?.id ?? (isNewLink ? null : (latestIds?.getItem(latest) ?? null));
  let copy = copies.get(id ?? "");
  if (!copy) {
    let view;
    try {
      const saved = (id && (await kept(id))) || (packed && (await unpack(packed)));
      if (saved) view = await make(saved, choices);
    } catch (error) {
      if (error instanceof Outage) throw error;
      notify("This link is damaged or cut short, so it could not be restored.");
      id = null;
    }
    view ??= await make({}, choices);
    view.store.watch(saveSoon);
    copy = { id: id ?? `${name} ${crypto.getRandomValues(new Uint32Array(2)).join("")}`, name, view };
  }
  if (visit !== visits) return;
  isRouting = false;
  shown?.view.rest();
  keepShown();
  copies.set(copy.id, copy);
  shown = copy;
  history.replaceState({ id: copy.id }, "");
  latestIds?.setItem(latest, copy.id);
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${name}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) document.title = `${link.textContent} · hstar playground`;
  }
  find("main").replaceChildren(copy.view.element);
  copy.view.wake();
  saveSoon();
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Refusal)) throw error;
  isRouting = false;
  updateLink();
  notify(sentence(error.message), shown ? undefined : 60_000);
}

async function start() {
  offerThemes(find("#theme"));
  find("#share").addEventListener("click", share);
  set(find("#embed"), { hidden: !CAN_BE_EMBEDDED, click: embed });
  find(".top").hidden = IS_EMBEDDED;
  find("#embedded").hidden = !IS_EMBEDDED;
  listenForKeys({ undo: () => shown?.view.store.undo(), redo: () => shown?.view.store.redo() });
  addEventListener("pagehide", keepShown);
  const choices = await catalogue();
  addEventListener("hashchange", () => route(choices).catch(report));
  await route(choices);
}

start().catch(report);
