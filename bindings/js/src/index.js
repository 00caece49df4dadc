export { Engine } from "./engine.js";
export { CommandError } from "./errors.js";
export { convert, isReplay, readReplay, startFileReaders } from "./files.js";
