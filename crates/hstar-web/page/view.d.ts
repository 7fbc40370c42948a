// How the parts of the page fit together.

import type { Replay } from "./search/replay.js";
import type { Store } from "./store.js";
import type { Domain, Problem, Recording, Search } from "./types.js";

export interface View {
  element: HTMLElement;
  store: Store;
  /** The store's value, without what a link can do without. */
  linked(): object;
  /** It has come on screen. */
  wake(): void;
  /** It has left the screen, so its searches and animations stop. */
  rest(): void;
}

/** Where one search is drawn. */
export interface Scene {
  element: HTMLElement;
  show(replay: Replay | null, frame: number): void;
}

/** What a workbench needs to know of a domain. */
export interface Subject {
  domain: Domain;
  /** Null if there is nothing to search. It throws a Refusal while something that was typed cannot be used. */
  problem(): Problem | null;
  usualHeuristic(): string;
  /** Whether the menu has an algorithm of its domain at present. */
  offers?(algorithm: string): boolean;
  /** For an algorithm of its own that has no steps to play back. */
  sketch?(search: Search, signal: AbortSignal): Promise<Recording> | undefined;
  /** The time limit, where 2 s would be too little to record a search. */
  usualSeconds?(): number;
  /** How much of OPEN and CLOSED is listed unasked, where eight would be too little. */
  listedRows?(): number | undefined;
  name(replay: Replay, state: number): string;
  /** Puts an exercise's problem on screen. A view that can has the quiz, the figures and the exercises. */
  adopt?(problem: any, signal: AbortSignal): Promise<void>;
  /** For the first search or the second. Without one, the search tree is the scene. */
  scene?(lane: number): Scene;
  /** For states that are drawn and not named. */
  picture?(replay: Replay, node: number): SVGSVGElement;
  /** The same for a state as an audit writes it. */
  witness?(state: string): SVGSVGElement;
}
