// The game in play. Its record is the truth, and the engine is told the moves again whenever the two may differ.
import { rankedTitle } from "./boards.js";
import { MOVES } from "./commands.js";
import { send } from "./connect.js";
import { find, isDeleted, isFinished, save, saveClock, storedCopy } from "./records.js";
import { allTabs } from "./store.js";

/** @import {GameRecord, Table} from "./types.js" */
/** @typedef {{action: string, x?: number, y?: number, odds?: boolean, before?: number}} Request */

export class Game {
  /** When the clock was last read, if it is running. @type {number | undefined} */
  #since;
  /** The engine's name for the game, as long as it surely has the record's moves. @type {string | undefined} */
  #name;

  /** @param {GameRecord} record */
  constructor(record) {
    this.record = find(record.id) ?? record;
  }

  /** Whether another tab has changed the game. */
  get isBehind() {
    return (storedCopy(this.record)?.version ?? 0) > this.record.version;
  }

  /** @param {Request} request @returns {Promise<Table>} */
  async play(request) {
    let table;
    this.takeStoredClock();
    do {
      if (this.isBehind) {
        this.record = find(this.record.id) ?? this.record;
        this.#name = this.#since = undefined;
      }
      table = await this.#ask(request);
    } while (this.isBehind);
    if (request.before === undefined && !isDeleted(this.record)) this.#note(request, table);
    return table;
  }

  /** Brings the clock up to date. @param {boolean} [counts] Whether the time since the last tick was play. */
  tick(counts = true) {
    if (this.#since === undefined) return;
    const now = performance.now();
    if (counts) this.record.ms += now - this.#since;
    this.#since = now;
  }

  /** Another tab may have spent time on the game, without making a move. */
  takeStoredClock() {
    const stored = storedCopy(this.record);
    if (stored?.version === this.record.version) this.record.ms = Math.max(this.record.ms, stored.ms);
  }

  leave() {
    this.tick();
    saveClock(this.record);
  }

  /** @param {Request} request @returns {Promise<Table>} */
  async #ask(request) {
    const { board, moves, isReplay } = this.record;
    const askOf = (/** @type {string} */ game) => send("play", { ...request, game, stats: isReplay });
    // If the reply is lost, the move may or may not have been made. So the name is trusted only after a reply.
    const name = this.#name;
    this.#name = undefined;
    let table = name && (await askOf(name));
    // A server that has restarted does not know the game.
    if (!table || table.game !== name) {
      const opened = await send("open", { board, moves });
      this.record.moves = opened.moves;
      table = await askOf(opened.game);
    }
    this.#name = table.game;
    return table;
  }

  /** Brings the record up to date with a reply. @param {Request} request @param {Table} table */
  #note({ action, x = 0, y = 0 }, { state, hint, explanation, odds, ruling }) {
    this.tick();
    const { record } = this;
    const progress = () => String([record.moves.length, record.clicks, record.aids, record.status]);
    const [before, aids] = [progress(), new Set(record.aids)];
    if (MOVES.includes(action) && !isFinished(record)) record.clicks += 1;
    const ms = Math.round(record.ms);
    if (state.moves > record.moves.length) record.moves.push(ruling ? [action, x, y, ms, ruling] : [action, x, y, ms]);
    if (state.moves < record.moves.length) aids.add("undo");
    if (state.status === "playing" && (hint || explanation)) aids.add("hints");
    if (state.status === "playing" && odds) aids.add("odds");
    record.moves.length = state.moves;
    record.aids = [...aids];
    if (state.status === "won" && record.status !== "won") noteBestTime(record);
    record.status = state.status;
    // A file of a game that is already over is someone's result, and not the player's.
    if (record.version === 0 && record.isUnranked && isFinished(record)) record.isReplay = true;

    const isRunning = state.status === "playing" && state.moves > 0 && !record.isReplay;
    this.#since = isRunning ? performance.now() : undefined;
    const isWorthKeeping = record.version > 0 || state.moves > 0 || aids.size > 0;
    if (isWorthKeeping && progress() !== before) save(record);
  }
}

/** @param {GameRecord} record */
function noteBestTime(record) {
  const [title, best] = [rankedTitle(record), allTabs.get("best") ?? {}];
  if (title && record.ms < (best[title] ?? Infinity)) allTabs.set("best", { ...best, [title]: record.ms });
}
