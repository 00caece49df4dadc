// This tab's game. The page keeps its board and moves, so the engine can always be told them again.
import { send } from "./connect.js";
import { allTabs, thisTab } from "./store.js";

/** @import {Saved, Table} from "./types.js" */

export class Game {
  /** When the clock was last read, if it is running. @type {number | undefined} */
  #since;
  #name;

  /** @param {Saved} saved @param {string} name */
  constructor(saved, name) {
    this.saved = saved;
    this.#name = name;
  }

  /** @param {Saved} saved @returns {Promise<Game>} */
  static async open(saved) {
    return new Game(saved, (await send("open", saved)).game);
  }

  /** @param {{action: string, x?: number, y?: number, odds?: boolean, before?: number}} request
   * @returns {Promise<Table>} */
  async play(request) {
    /** @type {Table} */
    let table = await send("play", { ...request, game: this.#name });
    // A server that has restarted does not know the game.
    if (table.game !== this.#name) {
      this.#name = (await send("open", this.saved)).game;
      table = await send("play", { ...request, game: this.#name });
    }
    if (request.before !== undefined) return table;

    const { moves } = this.saved;
    if (table.state.moves > moves.length) moves.push([request.action, request.x ?? 0, request.y ?? 0]);
    moves.length = table.state.moves;
    this.tick();
    this.#since = table.state.status === "playing" && moves.length > 0 ? performance.now() : undefined;
    this.store();
    return table;
  }

  /** Brings the clock up to date. @param {boolean} [counts] Whether the time since the last tick was play. */
  tick(counts = true) {
    if (this.#since === undefined) return;
    const now = performance.now();
    if (counts) this.saved.ms += now - this.#since;
    this.#since = now;
  }

  /** A new tab starts with a copy of the latest game, and from then on has its own. */
  store() {
    thisTab.set("game", this.saved);
    allTabs.set("game", this.saved);
    const { day } = this.saved.board;
    if (day && day >= (allTabs.get("daily")?.board?.day ?? "")) allTabs.set("daily", this.saved);
  }
}
