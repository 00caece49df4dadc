// What passes between the page and the tables.

export type Cell = [x: number, y: number];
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
export type Board = Partial<Settings> & { day?: string; layout?: string; seed?: string; start?: Cell };

/** All that is needed to make a game again. */
export interface Saved {
  board: Board;
  moves: Move[];
  ms: number;
  caveat?: string | null;
}

export interface State {
  status: string;
  width: number;
  height: number;
  mines: number;
  flags: number;
  safe_left: number;
  moves: number;
  board: string[];
}

export interface Rating {
  probability: number;
  progress: number;
  win_chance?: number;
}

export interface Hint {
  x: number;
  y: number;
  kind: string;
  probability: number;
  flagged: boolean;
  clues?: Cell[];
  needs_count?: boolean;
  win_chance?: number;
  /** For a guess that is not the safest cell: why, and how the two are rated. */
  choice?: { reason: string; best: Rating; safest: Rating };
}

export interface Judgement {
  move: number;
  action: string;
  x: number;
  y: number;
  probability: number;
  exact: boolean;
  verdict: string;
  best?: Cell;
  loss?: number;
}

/** All that the page shows of a game. */
export interface Table {
  game: string;
  state: State;
  error?: string;
  hint?: Hint;
  odds?: (number | null)[][];
  stats?: { bbbv: number; solved_bbbv: number };
  review?: Judgement[];
}
