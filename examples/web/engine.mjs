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
  async read(file, mines) {
    try {
      const script = await this.#run(["convert", "--moves"], file);
      const review = JSON.parse(await this.#run(["review", "-", "--json", "--effort=fast"], file));
      const { time_ms, move_times_ms, clicks, caveat } = review;
      return { script, time_ms, move_times_ms, clicks, caveat };
    } catch (error) {
      if (/** @type {Error} */ (error).cause !== "not_a_replay") throw error;
      return { script: await this.#run(mines === undefined ? ["convert"] : ["convert", `--mines=${mines}`], file) };
    }
  }

  /** @param {string[]} words @param {Uint8Array} input @returns {Promise<string>} */
  #run(words, input) {
    return new Promise((resolve, reject) => {
      const child = execFile(this.#program, words, { maxBuffer: Infinity }, (error, output, complaint) => {
        // A second line has advice for the command line, and ends with the cause in brackets.
        const [message, advice = ""] = complaint.replace("minewire: standard input: ", "").split("\n");
        if (error) reject(new BadRequest(message, { cause: advice.match(/\[(\w+)\]$/)?.[1] }));
        else resolve(output);
      });
      child.stdin?.on("error", () => {}).end(input);
    });
  }
}
