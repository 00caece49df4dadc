// What passes between the page and the tables.

import type * as replies from "../../bindings/js/src/index.js";

export type { Cell, Judgement, ProofStep } from "../../bindings/js/src/index.js";
/** `ms` is what the clock showed, if that is known. `ruling` is the option that `save` gives the move. */
export type Move = [action: string, x: number, y: number, ms?: number, ruling?: string];
export type Reply = { ok: boolean } & Record<string, any>;

/** The engine, as a child process or as WebAssembly. */
export interface Engine {
  ask(command: string): Promise<Reply>;
  read(file: Uint8Array, mines?: number): Promise<FileContent>;
}

/** A file as commands. A position also has a `layout` that fits it, and a replay has all the rest. */
export interface FileContent extends Partial<Pick<replies.Replay, "time_ms" | "clicks" | "caveat">> {
  script: string;
  layout?: string;
  move_times_ms?: number[];
}

export interface Settings {
  width: number;
  height: number;
  mines: number;
  noguess: boolean;
  fair?: boolean;
}

/** A board is the daily puzzle of a `day`, or a `layout`, or the `setup` line of a saved game, or has settings and a `seed`. */
export interface Board extends Partial<Settings> {
  day?: string;
  layout?: string;
  setup?: string;
  seed?: string;
  start?: replies.Cell;
}

/** All that is stored of one game. */
export interface GameRecord {
  id: string;
  /** It grows with each change, so that an older copy is never saved over a newer one. */
  version: number;
  /** Tells it from an earlier game on the same board, which was deleted. */
  attempt?: number;
  board: Board;
  moves: Move[];
  ms: number;
  clicks: number;
  /** The help that was used: "undo", "hints" or "odds". */
  aids: string[];
  /** Someone else played it. */
  isReplay?: boolean;
  /** Some of it was played elsewhere, so it sets no best time. */
  isUnranked?: boolean;
  /** It came with moves but without their time, so its clock shows only a part of the game. */
  isUntimed?: boolean;
  caveat?: string | null;
  fileName?: string;
  status?: State["status"];
  /** When it was last changed, as `Date.now` gives it. */
  changed?: number;
}

/** An explanation in pages, which are shown one at a time. */
export interface Reasons {
  pages: (Partial<replies.ProofStep> & { text: string })[];
  page: number;
  /** The cell that was played or asked about, and the cell to open. */
  subject?: replies.Cell;
  best?: replies.Cell;
}

export interface Showing {
  table: Table;
  reasons?: Reasons;
  /** There is one for a finished game, and for a replay. */
  review?: replies.Judgement[];
  /** In a review, the game after fewer `moves` than it has. */
  past?: { moves: number; table: Table };
}

export type State = replies.State & { board: string[] };

/** All that the page shows of a game. */
export interface Table {
  game: string;
  state: State;
  error?: string;
  cause?: string;
  ruling?: string;
  /** In a fair game: whether the move's mine was moved away, and whether the next move must be a guess. */
  wasSaved?: boolean;
  isForced?: boolean;
  hint?: replies.Explanation;
  explanation?: replies.Explanation;
  odds?: (number | null)[][];
  stats?: replies.Stats;
  review?: replies.Judgement[];
}
