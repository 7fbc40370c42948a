// The bot's climbs at several lookaheads, and their charts. The engine climbs; the page only plays that back.

import { ask } from "../engine.js";
import { Plot, legend } from "../ui/chart.js";
import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { problemOf } from "./position.js";

/** @import { Layout, Pair, Series } from "../types.js" */
/** @typedef {{ lookahead: number, moves: string, distances: number[], status: string, plot: Plot, caption: HTMLElement }} Climb */

const CHARTED = [0, 1, 3, 6];
export const MOST_MOVES = 1500;
/** @type {Record<string, string>} */
const ENDINGS = { solved: "solved in", "gave-up": "stuck after", limit: "still lost after" };

/** @param {Layout} layout @param {number} lookahead @param {AbortSignal} signal @returns {Promise<Climb>} */
async function climb(layout, lookahead, signal) {
  const problem = problemOf(layout);
  // What it expands while it looks ahead counts toward the limit, so this is enough for more moves than are shown.
  const limits = { node_limit: MOST_MOVES * 3 ** lookahead };
  const report = await ask(
    "solve",
    { problem: { tiles: problem }, method: { algorithm: "hill-climb", lookahead }, limits },
    signal,
  );
  const all = report.moves ?? report.partial?.moves ?? "";
  const [moves, status] = all.length > MOST_MOVES ? [all.slice(0, MOST_MOVES), "limit"] : [all, report.status];
  const { distances } = await ask("page/tiles/distances", { problem, moves }, signal);
  return { lookahead, moves, distances, status, plot: new Plot(170), caption: h("h3") };
}

/** @param {number[]} distances @returns {Pair[]} */
function line(distances) {
  return distances.map((distance, move) => [move, distance]);
}

/** How a climb has ended by `tick`, if it has. @param {Climb} climb @param {number} tick */
export function ending({ status, moves }, tick) {
  return tick > 0 && tick >= moves.length && status in ENDINGS
    ? `${ENDINGS[status]} ${counted(moves.length, "move")}`
    : "";
}

export class Climbs {
  /** @type {Climb[]} */
  all = [];
  /** @type {Climb | undefined} */
  rival;
  #plots = h("div", { class: "climbs" });
  element = h(
    "section",
    { class: "card", "aria-label": "Distance by move" },
    h("h2", {}, "Distance by move"),
    h(
      "p",
      { class: "about" },
      "The bot goes to the unvisited neighbour that looks nearest, by Manhattan distance, after looking so many more moves ahead. It never takes a move back.",
    ),
    this.#plots,
    legend([
      { name: "the bot", look: 0, line: [] },
      { name: "you", look: 1, line: [] },
    ]),
  );

  forget() {
    [this.all, this.rival] = [[], undefined];
  }

  /** @param {Layout} layout @param {number} lookahead the rival's @param {AbortSignal} signal */
  async load(layout, lookahead, signal) {
    const depths = [...new Set([...CHARTED, lookahead])].sort((a, b) => a - b);
    this.all = await Promise.all(depths.map((depth) => climb(layout, depth, signal)));
    this.rival = this.all[depths.indexOf(lookahead)];
    fill(
      this.#plots,
      ...this.all.map((own) => h("div", { class: own === this.rival && "chosen" }, own.caption, own.plot.element)),
    );
  }

  /** @param {number} tick @param {number[]} users the distances along the user's own moves */
  show(tick, users) {
    const longest = Math.max(20, users.length - 1, ...this.all.map((own) => Math.min(tick, own.moves.length)));
    const highest = Math.max(...users, ...this.all.flatMap((own) => own.distances.slice(0, tick + 1)));
    for (const own of this.all) {
      const points = line(own.distances.slice(0, tick + 1));
      const isLost = ending(own, tick) !== "" && own.status !== "solved";
      /** @type {Series[]} */
      const series = [
        { name: "the bot", look: 0, line: points, [isLost ? "crosses" : "points"]: points.slice(-1) },
        { name: "you", look: 1, line: line(users) },
      ];
      fill(
        own.caption,
        `Lookahead ${own.lookahead}`,
        h("small", {}, [own === this.rival && "your rival", ending(own, tick)].filter(Boolean).join(", ")),
      );
      own.plot.show({ across: { title: "moves", reach: longest }, up: { title: "distance", reach: highest }, series });
    }
  }
}
