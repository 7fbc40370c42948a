// Sliding tiles: a game against the bot, and a workbench for the board at hand.

import { Refusal, ask } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { Part } from "../store.js";
import { changeDetector, fill, h } from "../ui/dom.js";
import { Tabs } from "../ui/tabs.js";
import { counted } from "../ui/words.js";
import { smallBoard } from "./board.js";
import { Player } from "./player.js";
import { after, problemOf, written } from "./position.js";
import { Race } from "./race.js";
import { fieldsOf, setupTools } from "./setup.js";
import { DEFAULTS, PLAYER, RACE, hasSolved, movesMade, restarted } from "./state.js";

/** @import { Catalogue } from "../types.js" */
/** @import { Subject, View } from "../view.js" */
/** @import { PuzzleState } from "./state.js" */

/** The moves to the board that is searched. A solved board has no search to watch. @param {PuzzleState} state */
function watchedMoves(state) {
  return hasSolved(state) ? "" : movesMade(state);
}

/** Says which board is searched. @param {Part<PuzzleState>} state */
function watchedBoard(state) {
  const element = h("div", { class: "watched", role: "group", "aria-label": "What is searched" });
  const hasChanged = changeDetector();
  state.watch((value) => {
    const moves = movesMade(value);
    if (!hasChanged(value.layout, moves)) return;
    const { width, goal_tiles: goal } = value.layout;
    const own = moves ? `your board after ${counted(moves.length, "move")}` : "your board";
    fill(
      element,
      h("p", {}, `It searches from ${moves && hasSolved(value) ? "the starting board, since yours is solved" : own}`),
      smallBoard(after(value.layout, watchedMoves(value)), width),
      h("p", {}, "to the goal"),
      smallBoard(goal, width),
    );
  });
  return element;
}

/** @param {unknown} saved @param {Catalogue} catalogue @returns {Promise<View>} */
export async function puzzleView(saved, catalogue) {
  const state = Part.of(restore(saved, DEFAULTS));
  if (!state.value.layout.tiles) {
    const problem = restore(saved, { board: "4 1 2/7 0 3/6 8 5", goal: "blank-last" });
    state.amend({ layout: await ask("page/tiles/read", problem) });
  }
  const player = new Player(state, state.section("player", PLAYER));
  const race = new Race(state, state.section("race", RACE), () => player.focus());

  /** @type {Subject} */
  const subject = {
    domain: "tiles",
    problem() {
      const { cause } = state.value.setup;
      if (cause) throw new Refusal("", `nothing is searched until the board is mended: ${cause}`);
      return { tiles: problemOf(state.value.layout, watchedMoves(state.value)) };
    },
    usualHeuristic: () => "manhattan",
    name: ({ recording }, board) => written(recording.boards[board], state.value.layout.width),
    picture({ recording: { boards }, nodes }, node) {
      const tiles = boards[nodes.state[node]];
      const before = boards[nodes.state[nodes.parent[node]]];
      return smallBoard(tiles, state.value.layout.width, before && tiles[before.indexOf(0)]);
    },
    async adopt({ tiles }, signal) {
      const layout = await ask("page/tiles/read", tiles, signal);
      const setup = { ...state.value.setup, ...fieldsOf(layout), field: "", cause: "" };
      state.merge({ layout, setup, ...restarted(state.value) });
    },
    witness: (text) => smallBoard(text.split(text.includes("/") ? /[ /]/ : "").map(Number), state.value.layout.width),
  };
  const bench = new Workbench(subject, state, catalogue);
  bench.element.prepend(watchedBoard(state));
  const game = {
    element: h(
      "div",
      { class: "game" },
      h("div", { class: "pair" }, player.element, race.element),
      race.climbs.element,
    ),
    wake: () => race.wake(),
    rest() {
      player.rest();
      race.rest();
    },
  };
  const tabs = new Tabs("Ways to use the board", { "Play and race": game, "Watch a search": bench }, state.look("tab"));
  const element = h(
    "div",
    { class: "view" },
    setupTools(state, () => bench.showEnd()),
    tabs.element,
  );
  const { moves } = state.value.player;
  state.store.remember(
    [...moves].map((_, count) => ({
      ...state.value,
      race: { ...state.value.race, finish: -1 },
      player: { ...PLAYER, metric: state.value.player.metric, moves: moves.slice(0, count) },
    })),
  );
  return {
    element,
    store: state.store,
    linked: () => ({ ...state.value, layout: undefined, ...problemOf(state.value.layout) }),
    wake: () => tabs.wake(),
    rest: () => tabs.rest(),
  };
}
