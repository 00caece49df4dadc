// What passes between the page and the tables.

import type * as replies from "../../bindings/js/src/index.js";

export type { Cell, Judgement } from "../../bindings/js/src/index.js";
export type Move = [action: string, x: number, y: number];
export type Reply = { ok: boolean } & Record<string, any>;

/** The engine, as a child process or as WebAssembly. */
export interface Engine {
  ask(command: string): Promise<Reply>;
  read(file: Uint8Array): Promise<FileContent>;
}

/** A file as a `load` line and any moves. A replay also has the rest. */
export interface FileContent {
  script: string;
  time_ms?: number;
  caveat?: string | null;
}

export interface Settings {
  width: number;
  height: number;
  mines: number;
  noguess: boolean;
}

/** A board is the daily puzzle of a `day`, or a `layout`, or else has settings and a `seed`. */
export type Board = Partial<Settings> & { day?: string; layout?: string; seed?: string; start?: replies.Cell };

/** All that is needed to make a game again. */
export interface Saved {
  board: Board;
  moves: Move[];
  ms: number;
  caveat?: string | null;
}

export type State = replies.State & { board: string[] };

export interface Hint extends replies.Hint, Pick<replies.Explanation, "text" | "steps"> {
  /** For a guess that is not the safest cell: why, and how the two are rated. */
  choice?: { reason: string; best: replies.Rating; safest: replies.Rating };
}

/** All that the page shows of a game. */
export interface Table {
  game: string;
  state: State;
  error?: string;
  hint?: Hint;
  odds?: (number | null)[][];
  stats?: replies.Stats;
  review?: replies.Judgement[];
}
