// The games in play, and all that a page should show of each. It runs in the server or in a worker.
import { BadRequest, begin, commandFor, deal, move, whole } from "./commands.js";

/** @import {Engine, FileContent, Reply} from "./types.js" */
/** @typedef {(command: string) => Promise<Reply>} Ask */

/** Past this many games, the one played longest ago is closed. */
const GAMES_KEPT = 1000;

export class Tables {
  /** Each game's title by its name, the last played last. @type {Map<string, string>} */
  #titles = new Map();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * Does what the page asks. A game that is not known is dealt afresh, under another name.
   * With `before`, it shows the game as it stood before that move.
   * @param {Record<string, unknown>} request @returns {Promise<object>}
   */
  async play(request) {
    const known = [...this.#titles.keys()].find((name) => name === request.game);
    const game = known ?? freshName();
    const { command, title = "" } =
      known && request.action !== "new"
        ? { command: commandFor(request), title: this.#titles.get(known) }
        : deal(request);
    const ask = this.#seat(game, title);
    if (known && request.before !== undefined)
      return { game, title, ...(await this.#lookBack(game, whole(request.before))) };

    const reply = await ask(command);
    return {
      game,
      title,
      ...(await show(ask, Boolean(request.odds))),
      error: reply.error === "generation_failed" ? reply.message : undefined,
      hint: reply.type === "hint" ? await withReasons(ask, reply) : undefined,
      review: reply.type === "review" ? reply.moves : undefined,
    };
  }

  /** Makes a `Saved` game again. @param {Record<string, unknown>} request @returns {Promise<{game: string}>} */
  async open({ board, moves }) {
    if (!Array.isArray(moves) || !moves.every(Array.isArray)) throw new BadRequest("expected a list of moves");
    const lines = [begin({ ...Object(board) }), ...moves.map(([action, x, y]) => move(action, x, y))];
    const game = freshName();
    const ask = this.#seat(game, "");
    const failure = (await Promise.all(lines.map((line) => ask(`${line} view=none`)))).find((reply) => !reply.ok);
    if (failure) throw new BadRequest(failure.message);
    return { game };
  }

  /** @param {Uint8Array} file @returns {Promise<FileContent>} */
  read(file) {
    return this.#engine.read(file);
  }

  /** @param {string} game @param {number} number @returns {Promise<object>} */
  async #lookBack(game, number) {
    const copy = freshName();
    const ask = (/** @type {string} */ line) => this.#engine.ask(`${line} game=${copy}`);
    await this.#engine.ask(`copy ${copy} game=${game}`);
    await ask(`undo to=${number - 1}`);
    return show(ask, true).finally(() => ask("close"));
  }

  /** @param {string} game @param {string} title @returns {Ask} */
  #seat(game, title) {
    this.#titles.delete(game);
    this.#titles.set(game, title);
    if (this.#titles.size > GAMES_KEPT) {
      const [oldest] = this.#titles.keys();
      this.#titles.delete(oldest);
      this.#engine.ask(`close game=${oldest}`);
    }
    return (line) => this.#engine.ask(`${line} game=${game}`);
  }
}

/** `randomUUID` would need HTTPS. @returns {string} */
function freshName() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {Ask} ask @param {boolean} wantsOdds @returns {Promise<object>} */
async function show(ask, wantsOdds) {
  const state = await ask("show view=board");
  if (state.status === "won" || state.status === "lost") return { state, stats: await ask("stats") };
  if (!wantsOdds) return { state };
  const { probability } = await ask("analyze");
  // The mines are laid around the first click, wherever it falls.
  const isProtected = state.status === "ready" && state.rules.first !== "any";
  return { state, odds: isProtected ? probability.map((/** @type {number[]} */ row) => row.fill(0)) : probability };
}

/** @param {Ask} ask @param {Reply} hint @returns {Promise<object>} */
async function withReasons(ask, hint) {
  const { text, steps } = await ask(`explain ${hint.x} ${hint.y}`);
  return { ...hint, text, steps, choice: await explainChoice(ask, hint) };
}

/** For a guess that is not the safest cell, the ratings of both. Other pages may build on them.
 * @param {Ask} ask @param {Reply} hint @returns {Promise<object | undefined>} */
async function explainChoice(ask, hint) {
  if (hint.kind !== "guess" || !hint.exact) return undefined;
  /** @type {(number | null)[][]} */
  const odds = (await ask("analyze")).probability;
  const cells = odds.flatMap((row, y) => row.map((risk, x) => ({ x, y, risk: risk ?? 1 })));
  const { x, y, risk } = cells.reduce((safest, cell) => (cell.risk < safest.risk ? cell : safest));
  if (risk >= hint.probability) return undefined;
  const [{ reason, moves }, other] = [await ask("evaluate"), await ask(`evaluate ${x} ${y}`)];
  return { reason, best: moves[0], safest: other.moves[0] };
}
