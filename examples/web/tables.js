// The games in play, and all that a page should show of each. It runs in the server or in a worker.
import { BadRequest, MOVES, checkLayout, commandFor, script, whole } from "./commands.js";

/** @import {Engine, FileContent, Reply} from "./types.js" */
/** @typedef {(command: string) => Promise<Reply>} Ask */

/** Past this many games, the one played longest ago is closed. */
const GAMES_KEPT = 1000;

export class Tables {
  /** The games' names, the last played last. @type {Set<unknown>} */
  #names = new Set();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * Does what the page asks. If the game is not known, the answer is empty.
   * With `before`, it shows the game as it stood before that move, and changes nothing.
   * @param {Record<string, unknown>} request @returns {Promise<object>}
   */
  async play(request) {
    if (!this.#names.has(request.game)) return {};
    const [game, command] = [String(request.game), commandFor(request)];
    const ask = this.#seat(game);
    if (request.before !== undefined) return { game, ...(await this.#lookBack(game, request)) };

    const { rules } = await ask("show view=none");
    const mines = async () => (rules.fair ? (await ask("peek")).layout?.join() : undefined);
    const minesBefore = await mines();
    const reply = await ask(command);
    const isRefused = ["generation_failed", "limit_exceeded"].includes(reply.error);
    const shown = await show(ask, Boolean(request.odds), Boolean(request.stats));
    return {
      game,
      ...shown,
      ruling: reply.changed > 0 && shown.state.rules.fair ? await lastRuling(ask) : undefined,
      wasSaved: MOVES.includes(String(request.action)) && Boolean(minesBefore) && minesBefore !== (await mines()),
      error: isRefused ? reply.message : undefined,
      cause: isRefused ? reply.error : undefined,
      [request.action === "hint" ? "hint" : "explanation"]: reply.type === "explanation" ? reply : undefined,
      review: reply.type === "review" ? reply.moves : undefined,
    };
  }

  /** Makes a stored game again. The answer leaves out any move that changed nothing, or came after the end.
   * @param {Record<string, unknown>} request @returns {Promise<{game: string, moves: unknown[]}>} */
  async open({ board, moves }) {
    if (!Array.isArray(moves) || !moves.every(Array.isArray)) throw new BadRequest("expected a list of moves");
    const lines = script({ ...Object(board) }, moves);
    const game = freshName();
    const ask = this.#seat(game);
    const replies = await Promise.all(lines.map((line) => ask(`${line} view=none`)));
    const failure = replies.find((reply) => !reply.ok && reply.error !== "game_over");
    if (failure) throw new BadRequest(failure.message, { cause: failure.error });
    return { game, moves: moves.filter((_, index) => replies[index + 1].changed > 0) };
  }

  /** A position does not say where its mines are, so it also gets a `layout` that fits.
   * @param {Uint8Array} file @param {number} [mines] For a position that has no count. @returns {Promise<FileContent>} */
  async read(file, mines) {
    const content = await this.#engine.read(file, mines === undefined ? undefined : whole(mines));
    const [, position, count] = /^analyze position=(\S+) mines=(\d+)/.exec(content.script) ?? [];
    if (!position) return content;
    const reply = await this.#engine.ask(`sample 1 position=${checkLayout(position)} mines=${count}`);
    if (!reply.ok) throw new BadRequest(reply.message, { cause: reply.error });
    return { ...content, layout: reply.layouts[0].join("/") };
  }

  /** @param {string} game @param {Record<string, unknown>} request @returns {Promise<object>} */
  async #lookBack(game, request) {
    const [copy, number] = [freshName(), whole(request.before)];
    const question = request.action === "explain" && commandFor(request);
    const ask = (/** @type {string} */ line) => this.#engine.ask(`${line} game=${copy}`);
    await this.#engine.ask(`copy ${copy} game=${game}`);
    await ask(`undo to=${number - 1}`);
    const reply = question ? await ask(question) : undefined;
    const shown = await show(ask, request.odds !== false, false);
    await ask("close");
    return { ...shown, explanation: reply?.ok ? reply : undefined };
  }

  /** @param {string} game @returns {Ask} */
  #seat(game) {
    this.#names.delete(game);
    this.#names.add(game);
    if (this.#names.size > GAMES_KEPT) {
      const [oldest] = this.#names;
      this.#names.delete(oldest);
      this.#engine.ask(`close game=${oldest}`);
    }
    return (line) => this.#engine.ask(`${line} game=${game}`);
  }
}

/** `randomUUID` would need HTTPS. @returns {string} */
function freshName() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {Ask} ask @param {boolean} wantsOdds @param {boolean} wantsStats @returns {Promise<{state: Reply} & Record<string, unknown>>} */
async function show(ask, wantsOdds, wantsStats) {
  const state = await ask("show view=board");
  if (wantsStats || state.status === "won" || state.status === "lost") return { state, stats: await ask("stats") };
  if (!wantsOdds) return { state };
  const { probability, safe, exact } = await ask("analyze");
  // The mines are laid around the first click, and in a fair game they move away from a forced guess.
  const isProtected = state.status === "ready" && state.rules.first !== "any";
  const isForced = Boolean(state.rules.fair) && exact && safe.length === 0;
  const risk = (/** @type {number | null} */ chance) =>
    chance && chance < 1 && (isProtected || isForced) ? 0 : chance;
  return { state, isForced, odds: probability.map((/** @type {number[]} */ row) => row.map(risk)) };
}

/** A move of a fair game may need this to be made again. @param {Ask} ask @returns {Promise<string | undefined>} */
async function lastRuling(ask) {
  return (await ask("save")).script.at(-2).match(/^(?:reveal|chord) .* ruling=(\S+)/)?.[1];
}
