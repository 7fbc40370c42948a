// Sliding tiles: a game against the bot, and a workbench for the board at hand.

import { ask } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { h } from "../ui/dom.js";
import { Tabs } from "../ui/tabs.js";
import { smallBoard } from "./board.js";
import { Player } from "./player.js";
import { problemOf, written } from "./position.js";
import { Race } from "./race.js";
import { Setup } from "./setup.js";

/** @import { Context, Subject, View } from "../view.js" */

/** @param {unknown} saved @param {Context} context @returns {Promise<View>} */
export async function puzzleView(saved, context) {
  const state = restore(saved, {
    board: "4 1 2/7 0 3/6 8 5",
    goal: "blank-last",
    tab: "",
    setup: {},
    player: {},
    race: {},
    bench: {},
  });
  let layout = await ask("page/tiles/read", { board: state.board, goal: state.goal });
  const player = new Player(layout, state.player, () => race.follow());
  const race = new Race(layout, player, state.race, context.changed);

  /** @type {Subject} */
  const subject = {
    domain: "tiles",
    // A solved board has no search to watch.
    problem: () => ({ tiles: problemOf(layout, player.hasSolved ? "" : player.moves) }),
    usualHeuristic: () => "manhattan",
    name: ({ recording }, board) => written(recording.boards[board], layout.width),
    picture({ recording: { boards }, nodes }, node) {
      const [tiles, before] = [boards[nodes.state[node]], boards[nodes.state[nodes.parent[node]]]];
      return smallBoard(tiles, layout.width, before && tiles[before.indexOf(0)]);
    },
  };
  const bench = new Workbench(subject, state.bench, context);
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
  const tabs = new Tabs(
    "Ways to use the board",
    { "Play and race": game, "Watch a search": bench },
    state.tab,
    context.changed,
  );
  const setup = new Setup(layout, state.setup, (other) => {
    layout = other;
    race.reset(layout);
    player.reset(layout);
    bench.replace();
  });
  return {
    element: h("div", { class: "view" }, setup.element, tabs.element),
    save: () => ({
      ...problemOf(layout),
      tab: tabs.title,
      setup: setup.save(),
      player: player.save(),
      race: race.state,
      bench: bench.save(),
    }),
    wake: () => tabs.wake(),
    rest: () => tabs.rest(),
  };
}
