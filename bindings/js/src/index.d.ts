export { Engine } from "./engine.js";
export { CommandError } from "./errors.js";
export { convert, isReplay, readReplay, startFileReaders } from "./files.js";
export type { Game } from "./game.js";
export type * from "./options.js";
export type * from "./replies.js";
