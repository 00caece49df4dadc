// The engine as a child process. It ends by itself when this process does, as its input closes.
import { execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { BadRequest } from "./commands.js";

/** @import {FileContent, Reply} from "./types.js" */

export class Engine {
  /** Replies come in the order of the commands. @type {((reply: Reply) => void)[]} */
  #waiting = [];
  #input;
  #program;

  /** @param {string} program @param {(reason: string) => void} onDeath */
  constructor(program, onDeath) {
    const child = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
    child.on("error", () => onDeath(`cannot start '${program}': install it, or set MINEWIRE to its path`));
    child.on("exit", () => onDeath("the engine has stopped"));
    child.stdin.on("error", () => {}); // One of those two follows, and says more.
    createInterface({ input: child.stdout }).on("line", (line) => this.#waiting.shift()?.(JSON.parse(line)));
    this.#input = child.stdin;
    this.#program = program;
  }

  /** @param {string} command @returns {Promise<Reply>} */
  ask(command) {
    this.#input.write(`${command}\n`);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {Uint8Array} file @param {number} [mines] @returns {Promise<FileContent>} */
  read(file, mines) {
    const words = ["convert", "--json", ...(mines === undefined ? [] : [`--mines=${mines}`])];
    return new Promise((resolve, reject) => {
      const child = execFile(this.#program, words, { maxBuffer: Infinity }, (error, output) => {
        if (error) return reject(error);
        const content = JSON.parse(output);
        if (content.error) reject(new BadRequest(content.message, { cause: content.cause }));
        else resolve(content);
      });
      child.stdin?.on("error", () => {}).end(file);
    });
  }
}
