// The page's requests as engine commands. Each is built here from whole numbers and fixed words, so
// nothing that the page sends reaches the engine as text, and nothing hidden reaches the page.
import { randomUUID } from "node:crypto";

/** @typedef {import("./engine.mjs").Reply} Reply */

const LEVELS = ["beginner", "intermediate", "expert"];
const MOVES = ["reveal", "flag", "unflag", "chord"];
/** Past this many games, the one played longest ago is closed. */
const GAMES_KEPT = 1000;

export class BadRequest extends Error {}

export class Tables {
  /** Each game's title by its name, the last played last. @type {Map<string, string>} */
  #titles = new Map();
  #engine;

  /** @param {import("./engine.mjs").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * Does what the page asks, and returns all that it should show.
   * @param {Record<string, unknown>} request
   * @returns {Promise<object>}
   */
  async serve(request) {
    const known = [...this.#titles.keys()].find((name) => name === request.game);
    const game = known ?? randomUUID();
    const { command, title } =
      known && request.action !== "new"
        ? { command: commandFor(request), title: this.#titles.get(known) }
        : deal(request);
    const ask = (/** @type {string} */ line) => this.#engine.ask(`${line} game=${game}`);
    this.#keep(game, title ?? "");

    const reply = await ask(command);
    const state = await ask("show");
    const isOver = state.status === "won" || state.status === "lost";
    return {
      game,
      title,
      state,
      hint: reply.type === "hint" ? reply : undefined,
      odds: request.odds && !isOver ? (await ask("analyze")).probability : undefined,
      stats: isOver ? await ask("stats") : undefined,
    };
  }

  /** @param {string} game @param {string} title */
  #keep(game, title) {
    this.#titles.delete(game);
    this.#titles.set(game, title);
    if (this.#titles.size > GAMES_KEPT) {
      const [oldest] = this.#titles.keys();
      this.#titles.delete(oldest);
      this.#engine.ask(`close game=${oldest}`);
    }
  }
}

/** @param {Record<string, unknown>} request @returns {{command: string, title: string}} */
function deal({ level = "beginner", noguess }) {
  if (level === "daily") {
    const day = new Date().toISOString().slice(0, 10);
    return { command: `new intermediate ${day} noguess=hard start=8,8`, title: `daily ${day}` };
  }
  const preset = oneOf(LEVELS, level);
  return { command: `new ${preset} first=zero noguess=${noguess ? "on" : "off"}`, title: preset };
}

/** @param {Record<string, unknown>} request @returns {string} */
function commandFor({ action, x, y }) {
  const name = oneOf([...MOVES, "undo", "hint", "show"], action);
  if (!MOVES.includes(name)) return name;
  if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y)) throw new BadRequest("x and y must be whole numbers");
  return `${name} ${x} ${y}`;
}

/** @param {string[]} words @param {unknown} given @returns {string} */
function oneOf(words, given) {
  const word = words.find((word) => word === given);
  if (!word) throw new BadRequest(`expected one of: ${words.join(", ")}`);
  return word;
}
