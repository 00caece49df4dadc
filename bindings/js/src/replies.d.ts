// The engine's replies. `protocol.md` explains each field.

export type Cell = [x: number, y: number];
export type Preset = "beginner" | "intermediate" | "expert";
export type View = "board" | "diff" | "none";
export type First = "safe" | "zero" | "any";
export type NoGuess = "off" | "on" | "easy" | "medium" | "hard";
export type Effort = "fast" | "strong" | "deep";
export type Action = "reveal" | "flag" | "unflag" | "chord";
export type Verdict = "opening" | "safe" | "good_guess" | "poor_guess" | "needless_guess" | "blunder";
export type Format = "script" | "grid" | "mbf" | "mbf-hex" | "link" | "mine" | "tatham";
export type ReplayFormat = "avf" | "evf" | "mvf" | "rmv" | "rawvf";

/** `board[y][x]` is a cell. `board` and `diff` are there if the view asks for them. */
export interface State {
  type: "state";
  status: "ready" | "playing" | "won" | "lost";
  width: number;
  height: number;
  mines: number;
  flags: number;
  safe_left: number;
  moves: number;
  changed: number;
  seed?: string;
  rules?: { first: First; cascade: "on" | "off"; noguess: NoGuess };
  board?: string[];
  diff?: [x: number, y: number, symbol: string][];
}

/** `probability[y][x]` is a cell's chance of being a mine, or null if it is open. */
export interface Analysis {
  type: "analysis";
  exact: boolean;
  safe: Cell[];
  mined: Cell[];
  probability?: (number | null)[][];
}

export interface Hint {
  type: "hint";
  x: number;
  y: number;
  probability: number;
  exact: boolean;
  flagged: boolean;
  kind: "opening" | "safe" | "guess";
  clues?: Cell[];
  needs_count?: boolean;
  win_chance?: number;
}

export interface Rating {
  x: number;
  y: number;
  probability: number;
  progress: number;
  dead: boolean;
  win_chance?: number;
  error?: number;
}

export interface Evaluation {
  type: "evaluation";
  exact: boolean;
  reason: "opening" | "safe" | "forced" | "endgame" | "look_ahead" | "estimate";
  moves: Rating[];
}

export interface Judgement {
  move: number;
  action: "reveal" | "chord";
  x: number;
  y: number;
  probability: number;
  exact: boolean;
  verdict: Verdict;
  best?: Cell;
  loss?: number;
}

export interface Review {
  type: "review";
  moves: Judgement[];
  survival: number;
}

export interface Stats {
  type: "stats";
  bbbv: number;
  solved_bbbv: number;
  openings: number;
  islands: number;
  grade: "easy" | "medium" | "hard" | "guess" | null;
  method: "uniform" | "repaired" | null;
  zini?: number;
}

export interface Hello {
  type: "hello";
  name: string;
  version: string;
  protocol: number;
  commands: string[];
  limits: Record<string, number>;
}

/** Any reply but an error. */
export type Reply =
  | State
  | Analysis
  | Hint
  | Evaluation
  | Review
  | Stats
  | Hello
  | { type: "samples"; layouts: string[][] }
  | { type: "layout"; layout: string[] }
  | { type: "script"; script: string[] }
  | { type: "picture"; picture: string }
  | { type: "help"; text: string }
  | { type: "done" };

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
  start?: Cell;
  view?: View;
}

export interface LoadOptions {
  cascade?: boolean;
  start?: Cell;
  position?: string | string[];
  view?: View;
}
