// How the parts of the page fit together.

import type { Replay } from "./search/replay.js";
import type { Catalogue, Domain, Problem } from "./types.js";

export interface Context {
  catalogue: Catalogue;
  /** Says that the link is out of date. */
  changed(): void;
}

export interface View {
  element: HTMLElement;
  /** What the link holds. */
  save(): object;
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
  problem(): Problem;
  usualHeuristic(): string;
  /** The time limit, where 2 s would be too little to record a search. */
  usualSeconds?(): number;
  name(replay: Replay, state: number): string;
  /** Without one, the search tree is the scene. */
  scene?(): Scene;
  /** For states that are drawn and not named. */
  picture?(replay: Replay, node: number): SVGSVGElement;
}
