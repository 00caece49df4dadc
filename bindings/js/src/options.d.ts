// What the package takes, and what it reads from files.

import type { Judgement, Rules } from "./replies.js";

export type Cell = [x: number, y: number];
export type Preset = "beginner" | "intermediate" | "expert";
export type View = "board" | "diff" | "none";
export type First = Rules["first"];
export type NoGuess = Rules["noguess"];
export type Fair = NonNullable<Rules["fair"]>;
export type Labels = "xy" | "a1";
export type PictureKind = "text" | "svg" | "emoji";
export type Effort = "fast" | "strong" | "deep";
export type Language = "en" | "zh";
export type Action = "reveal" | "flag" | "unflag" | "chord";
export type Verdict = Judgement["verdict"];
export type Format = "script" | "grid" | "mbf" | "mbf-hex" | "link" | "mine" | "tatham";
export type ReplayFormat = "avf" | "evf" | "mvf" | "rmv" | "rawvf";

/** A WebAssembly module: its address or path, its bytes, or the result of compiling it. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

/** A game that a person played. `caveat` says why its odds mean little, if its mode makes it so. */
export interface Replay {
  layout: string[];
  moves: { action: Action; x: number; y: number; time_ms: number }[];
  time_ms: number;
  clicks: { left: number; right: number; double: number };
  caveat: string | null;
}

export interface NewOptions {
  seed?: string | number | bigint;
  first?: First;
  cascade?: boolean;
  noguess?: boolean | NoGuess;
  fair?: boolean | Fair;
  start?: Cell;
  labels?: Labels;
  view?: View;
}

export interface LoadOptions {
  cascade?: boolean;
  fair?: boolean | Fair;
  start?: Cell;
  labels?: Labels;
  position?: string | string[];
  view?: View;
}
