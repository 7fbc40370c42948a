// Boards on screen: a large one whose tiles slide, and small ones for trees and lists.

import { fill, h, set, styled, svg } from "../ui/dom.js";
import { offerShortcuts } from "../ui/keys.js";
import { isSolved, movesToSlide, target, written } from "./position.js";

/** @import { Layout } from "../types.js" */

/** A key points the way that a tile goes, which is opposite to the blank's move. */
const KEYS = { ArrowUp: "D", ArrowLeft: "R", ArrowDown: "U", ArrowRight: "L", w: "D", a: "R", s: "U", d: "L" };

/** @param {(number | null)[]} tiles @param {number} width @param {number} [moved] a tile to mark */
export function smallBoard(tiles, width, moved) {
  const side = tiles.length > 100 ? 23 : 17;
  const height = tiles.length / width;
  const squares = tiles.flatMap((tile, cell) => {
    const [x, y] = [(cell % width) * side, Math.floor(cell / width) * side];
    if (tile === 0) return [];
    return [
      svg("rect", {
        class: tile === moved && "moved",
        x: x + 0.5,
        y: y + 0.5,
        width: side - 1,
        height: side - 1,
        rx: 3,
      }),
      svg("text", { x: x + side / 2, y: y + side / 2 + 4 }, String(tile ?? "?")),
    ];
  });
  const size = { width: width * side, height: height * side, viewBox: `0 0 ${width * side} ${height * side}` };
  return svg("svg", { class: "small-board", role: "img", "aria-label": written(tiles, width), ...size }, ...squares);
}

export class BoardView {
  element = h("div", { class: "board" });
  /** By their numbers, so that each slides from where it was. @type {HTMLElement[]} */
  #pieces = [];
  /** @type {number[]} */
  #tiles = [];
  #width = 0;
  #label;
  #slide;

  /** @param {string} label @param {(moves: string) => void} [slide] without it, the board is only to look at */
  constructor(label, slide) {
    this.#label = label;
    this.#slide = slide;
    set(this.element, slide ? { role: "application", tabindex: 0 } : { role: "img" });
    const shortcut = (/** @type {string} */ move) => () => target(this.#tiles, this.#width, move) >= 0 && slide?.(move);
    if (slide)
      offerShortcuts(
        this.element,
        Object.fromEntries(Object.entries(KEYS).map(([key, move]) => [key, shortcut(move)])),
      );
  }

  /** A press is enough, so a tap and a swipe both work. @param {number} tile @param {PointerEvent} event */
  #press(tile, event) {
    const moves = movesToSlide(this.#tiles, this.#width, this.#tiles.indexOf(tile));
    if (moves && event.button === 0) this.#slide?.(moves);
  }

  /** @param {Layout} layout @param {number[]} tiles @param {number} [hinted] a tile to point out */
  show(layout, tiles, hinted) {
    const { width, goal_tiles: goal } = layout;
    if (tiles.length !== this.#tiles.length || width !== this.#width) {
      this.#pieces = tiles.map((_, tile) =>
        h("div", { "data-tile": tile, pointerdown: (event) => this.#press(tile, event) }, h("span", {}, String(tile))),
      );
      fill(styled(this.element, { columns: width, rows: tiles.length / width }), ...this.#pieces.slice(1));
    }
    this.#tiles = tiles;
    this.#width = width;
    tiles.forEach((tile, cell) => {
      const kinds = [
        goal[cell] === tile && "home",
        tile === hinted && "hinted",
        this.#slide && movesToSlide(tiles, width, cell) && "movable",
      ];
      styled(set(this.#pieces[tile], { class: ["tile", ...kinds.filter(Boolean)].join(" ") }), {
        x: cell % width,
        y: Math.floor(cell / width),
      });
    });
    set(this.element, { "aria-label": `${this.#label}: ${written(tiles, width)}` }).classList.toggle(
      "solved",
      isSolved(layout, tiles),
    );
  }
}
