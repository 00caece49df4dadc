// The engine as a child process. It ends by itself when this process does, as its input closes.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** @typedef {{ok: boolean} & Record<string, any>} Reply */

export class Engine {
  /** Replies come in the order of the commands. @type {((reply: Reply) => void)[]} */
  #waiting = [];
  #input;

  /** @param {string} program @param {(reason: string) => void} onDeath */
  constructor(program, onDeath) {
    const child = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
    child.on("error", () => onDeath(`cannot start '${program}': install it, or set MINEWIRE to its path`));
    child.on("exit", () => onDeath("the engine has stopped"));
    child.stdin.on("error", () => {}); // One of those two follows, and says more.
    createInterface({ input: child.stdout }).on("line", (line) => this.#waiting.shift()?.(JSON.parse(line)));
    this.#input = child.stdin;
  }

  /** @param {string} command @returns {Promise<Reply>} */
  ask(command) {
    this.#input.write(`${command}\n`);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
