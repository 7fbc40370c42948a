// Shows the view that the address names, and keeps the address true to what is on screen.

import { chessView } from "./chess/view.js";
import { Refusal, catalogue } from "./engine.js";
import { graphView } from "./graph/view.js";
import { gridView } from "./grid/view.js";
import { pack, unpack } from "./link.js";
import { puzzleView } from "./puzzle/view.js";
import { tictactoeView } from "./tictactoe/view.js";
import { find } from "./ui/dom.js";
import { offerThemes } from "./ui/theme.js";
import { sentence } from "./ui/words.js";

/** @import { Context, View } from "./view.js" */

/** @type {Map<string, (saved: unknown, context: Context) => Promise<View>>} */
const MAKERS = new Map([
  ["grid", gridView],
  ["puzzle", puzzleView],
  ["graph", graphView],
  ["chess", chessView],
  ["tictactoe", tictactoeView],
]);
/** Chromium takes no address of more than 2 MB. */
const LONGEST_LINK = 2_000_000;

/** Five of these fit in a tab's storage. */
const LONGEST_KEPT = 900_000;
/** Marks the addresses that the page wrote. What it has kept is never older than those, so Back loses no work. */
const OWN = "own";

/** @type {Map<string, View>} */
const views = new Map();
/** @type {{ name: string, view: View } | null} */
let shown = null;
let [linkTimer, noticeTimer, visits] = [0, 0, 0];

/** @param {string} text @param {number} [milliseconds] */
function notify(text, milliseconds = 8000) {
  find("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => find("#notice").replaceChildren(), milliseconds);
}

/** Keeps the view for this tab's next visit to it, and tells whether it fits in an address. */
async function updateLink() {
  const [now, address] = [shown, location.href];
  clearTimeout(linkTimer);
  if (!now) return false;
  const packed = await pack(now.view.save());
  const fits = packed.length < LONGEST_LINK;
  if (packed.length < LONGEST_KEPT) sessionStorage.setItem(now.name, packed);
  else sessionStorage.removeItem(now.name);
  if (now === shown && address === location.href)
    history.replaceState(OWN, "", fits ? `#${now.name}/${packed}` : `#${now.name}`);
  return fits;
}

async function share() {
  if (!(await updateLink())) return notify("This is too large for a link.");
  await navigator.clipboard.writeText(location.href).then(
    () => notify("The link is copied. It restores what is on screen.", 3000),
    () => notify("Copy the link from the address bar. It restores what is on screen."),
  );
}

/** @param {Context} context */
async function route(context) {
  const [[wanted, packed], visit] = [location.hash.slice(1).split("/"), ++visits];
  const [name, make] = [...MAKERS].find((maker) => maker[0] === wanted) ?? [...MAKERS][0];
  shown?.view.rest();
  updateLink();
  shown = null;
  const isForeign = Boolean(packed) && history.state !== OWN;
  let view = views.get(name);
  const saved = isForeign ? packed : !view && (sessionStorage.getItem(name) ?? packed);
  try {
    if (saved) view = await make(await unpack(saved), context);
  } catch (error) {
    if (error instanceof Refusal && error.field === "") throw error;
    notify("This link is damaged or cut short, so it could not be restored.");
  }
  view ??= await make({}, context);
  if (visit !== visits) return;
  views.set(name, view);
  shown = { name, view };
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${name}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) document.title = `${link.textContent} · hstar playground`;
  }
  find("main").replaceChildren(view.element);
  view.wake();
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(sentence(error.message), 60_000);
}

async function start() {
  offerThemes(find("#theme"));
  find("#share").addEventListener("click", share);
  const changed = () => {
    clearTimeout(linkTimer);
    linkTimer = setTimeout(updateLink, 350);
  };
  const context = { catalogue: await catalogue(), changed };
  addEventListener("hashchange", () => route(context).catch(report));
  await route(context);
}

start().catch(report);
