// Tic-tac-toe against a heuristic or perfect play, with what each makes of every square.

import { ask } from "../engine.js";
import { restore } from "../link.js";
import { button, fill, h, prefersStillness, roam, set, svg } from "../ui/dom.js";
import { Fields, checkBox, choice, select } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { counted } from "../ui/words.js";

/** @import { Analysis } from "../types.js" */
/** @import { Context, View } from "../view.js" */

/** @type {Record<string, [title: string, about: string]>} */
const PLAYERS = {
  static: ["Most wins: all lines", "Counts the lines through a square, and takes the square with most."],
  live: ["Most wins: live lines", "Counts only the lines through a square that the other side has not spoiled."],
  difference: ["Most wins: difference", "After the move, counts its own open lines less those of the other side."],
  perfect: ["Perfect play", "Searches every game to its end, with alpha-beta pruning. It cannot be beaten."],
};
const PLACES = ["top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"];
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));
/** Long enough to see the scores that the opponent chooses from. */
const THINKING_MILLISECONDS = 650;

/** @param {Analysis} analysis @param {string} player @param {number} square */
function score({ scores }, player, square) {
  const value = scores[player][square];
  if (value === null) return "";
  return player === "perfect" ? ["loss", "draw", "win"][Math.sign(value) + 1] : String(value);
}

/** @param {string} mark */
function drawMark(mark) {
  const shape = mark === "X" ? svg("path", { d: "M5 5l14 14M19 5L5 19" }) : svg("circle", { cx: 12, cy: 12, r: 7.5 });
  return svg("svg", { class: `mark ${mark.toLowerCase()}`, viewBox: "0 0 24 24", "aria-hidden": true }, shape);
}

/** One player's scores, on a small board. @param {Analysis} analysis @param {string} marks @param {string} player */
function opinion(analysis, marks, player) {
  const values = analysis.scores[player].map((value) =>
    value === null ? -Infinity : player === "perfect" ? Math.sign(value) : value,
  );
  const cells = [...marks].map((mark, square) => {
    const isBest = values[square] > -Infinity && values[square] === Math.max(...values);
    return h(
      "td",
      { class: isBest && "best", "aria-label": mark === "." ? null : mark },
      mark === "." ? score(analysis, player, square) : drawMark(mark),
    );
  });
  const rows = [0, 3, 6].map((first) => h("tr", {}, ...cells.slice(first, first + 3)));
  return h(
    "div",
    { class: "opinion" },
    h("table", { "aria-label": PLAYERS[player][0] }, ...rows),
    h("div", {}, h("h3", {}, PLAYERS[player][0]), h("p", { class: "about" }, PLAYERS[player][1])),
  );
}

/** @param {unknown} saved @param {Context} context @returns {Promise<View>} */
export async function tictactoeView(saved, context) {
  const state = restore(saved, { played: "", player: "live", guarded: false, side: "X" });
  if (!Object.hasOwn(PLAYERS, state.player)) throw new RangeError("there is no such player");
  const [fields, status, opinions] = [
    new Fields(),
    h("p", { class: "prompt", role: "status" }),
    h("div", { class: "opinions" }),
  ];
  const [heading, symmetry] = [h("h2"), h("p", { class: "about" })];
  const squares = PLACES.map((_, square) => h("button", { type: "button", click: () => take(square) }));
  roam(squares, 3);
  /** @param {AbortSignal} [signal] */
  const analyse = (signal) => {
    const player = state.guarded && state.player !== "perfect" ? `${state.player}-guarded` : state.player;
    return ask("tictactoe", { position: [...state.played].join(" "), player }, signal);
  };
  let analysis = await analyse();

  /** @param {number} square */
  function take(square) {
    const isUsersTurn = state.played.length % 2 === (state.side === "X" ? 0 : 1);
    if (isUsersTurn && analysis.scores.perfect[square] !== null) update({ played: state.played + square });
  }

  function show() {
    const [marks, groups, isOver] = [
      analysis.position.replaceAll("/", ""),
      analysis.distinct_moves,
      analysis.best === null,
    ];
    const won = LINES.filter((line) => line.every((square) => marks[square] === analysis.winner)).flat();
    const twins = groups.filter((group) => group.length > 1);
    squares.forEach((element, square) => {
      const [mark, own, twin] = [
        marks[square],
        score(analysis, state.player, square),
        twins.findIndex((group) => group.includes(square)),
      ];
      const letter = twin < 0 ? "" : "abcd"[twin];
      const label = [PLACES[square], mark === "." ? own && `score ${own}` : mark, letter && `symmetry group ${letter}`];
      set(element, {
        class: won.includes(square) && "won",
        "aria-label": label.filter(Boolean).join(", "),
        "aria-disabled": own === "",
      });
      fill(
        element,
        mark === "." ? h("b", {}, own) : drawMark(mark),
        letter && h("i", { class: `twin look${2 * twin}` }, letter),
      );
    });
    const ending = analysis.winner
      ? analysis.winner === state.side
        ? "You win!"
        : `${analysis.winner} wins.`
      : "It is a draw.";
    status.textContent = isOver
      ? ending
      : analysis.to_move === state.side
        ? `Your move, as ${state.side}.`
        : `${analysis.to_move} is choosing…`;
    symmetry.textContent = isOver
      ? ""
      : twins.length > 0
        ? `Squares with one letter are the same move, turned or mirrored: ${counted(groups.flat().length, "square")}, but only ${counted(groups.length, "move")} to search.`
        : "No two moves are the same by symmetry.";
    heading.textContent = isOver ? "The game is over" : `What each player makes of ${analysis.to_move}'s squares`;
    fill(opinions, ...Object.keys(PLAYERS).map((player) => opinion(analysis, marks, player)));
    guard.hidden = state.player === "perfect";
    context.changed();
  }

  /** @param {Partial<typeof state>} change */
  function update(change, delay = 0) {
    task.run(async (signal) => {
      Object.assign(state, change);
      analysis = await analyse(signal);
      show();
      if (analysis.best !== null && analysis.to_move !== state.side)
        update({ played: state.played + analysis.best }, prefersStillness() ? 0 : THINKING_MILLISECONDS);
    }, delay);
  }

  /** Takes back the user's last move, and any answer to it. */
  function undo() {
    const first = state.side === "X" ? 0 : 1;
    update({
      played: state.played.slice(0, first + 2 * Math.max(0, Math.floor((state.played.length - first - 1) / 2))),
    });
  }

  const guard = checkBox("Wins or blocks first", state.guarded, (guarded) => update({ guarded }));
  const tools = h(
    "div",
    { class: "row" },
    fields.add(
      "player",
      "Opponent",
      select(
        Object.entries(PLAYERS).map(([name, [title]]) => [name, title]),
        state.player,
        (player) => update({ player }),
      ),
    ),
    guard,
    choice(
      "You play",
      [
        ["X", "X, first"],
        ["O", "O, second"],
      ],
      state.side,
      (side) => update({ side, played: "" }),
    ),
    button("New game", () => update({ played: "" })),
    button("Undo", undo),
  );
  const element = h(
    "div",
    { class: "view" },
    h("div", { class: "toolbar" }, tools, fields.general),
    h(
      "div",
      { class: "pair" },
      h(
        "section",
        { class: "card player", "aria-label": "The game" },
        status,
        h("div", { class: "noughts", role: "group", "aria-label": "Board" }, ...squares),
        symmetry,
      ),
      h("section", { class: "card", "aria-label": "Scores" }, heading, opinions),
    ),
  );
  const task = new Task((refusal) => fields.show(refusal), element);
  show();
  return { element, save: () => state, wake: () => update({}), rest: () => task.stop() };
}
