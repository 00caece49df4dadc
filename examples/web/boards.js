// Where boards come from: settings, the date or a link. `commands.js` checks every value.
import { firstClick, isSeen, recordFor } from "./records.js";

/** @import {Board, Cell, GameRecord, Settings} from "./types.js" */

/** @type {Record<string, Omit<Settings, "noguess">>} */
export const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};

/** @param {Settings} settings @returns {GameRecord} */
export function fresh(settings) {
  const seed = [...crypto.getRandomValues(new Uint32Array(2))].map((bits) => bits.toString(36)).join("");
  return recordFor({ ...settings, seed });
}

/** The day is UTC's, so that everyone has the same puzzle. @returns {string} */
export function today() {
  return new Date().toISOString().slice(0, 10);
}

/** @param {Board} board @returns {string} */
export function levelOf({ day, seed, width, height, mines }) {
  if (day || !seed) return day ? "daily" : "file";
  const isIt = (/** @type {string} */ name) => String(Object.values(LEVELS[name])) === String([width, height, mines]);
  return Object.keys(LEVELS).find(isIt) ?? "custom";
}

/** @param {Board} board @returns {string} */
export function titleOf(board) {
  const [level, { day, width, height, mines, noguess, fair }] = [levelOf(board), board];
  if (level === "daily" || level === "file") return day ? `daily ${day}` : "a board from a file or a link";
  const size = level === "custom" ? `${width}x${height} with ${mines} mines` : level;
  return size + (noguess ? ", no guessing" : "") + (fair ? ", fair guesses" : "");
}

/** The name of the best time that a win would count for, if any. @param {GameRecord} record @returns {string | undefined} */
export function rankedTitle({ board, aids, isUnranked, isReplay }) {
  // Whoever sent a link, or made a file, may know the mines.
  const mayBeKnown = board.start || levelOf(board) === "file" || isSeen(board);
  if (aids.length > 0 || isUnranked || isReplay || mayBeKnown) return undefined;
  return board.day ? "daily" : titleOf(board);
}

/** A link has the first click too. A seed's mines depend on it, so such a board has no link before it.
 * @param {GameRecord} record @returns {string | undefined} */
export function toLink(record) {
  const { board } = record;
  const isStarted = board.day || board.start || / (start|position)=/.test(board.setup ?? "");
  const start = isStarted ? board.start : firstClick(record);
  if (!isStarted && !start && (board.seed || board.setup?.startsWith("new"))) return undefined;
  const isFatal = start && !isStarted && board.layout?.split("/")[start[1]][start[0]] === "M";
  const values = { ...board, noguess: board.noguess && "on", fair: board.fair && "on", start: !isFatal && start };
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  const encode = (/** @type {unknown} */ value) =>
    encodeURIComponent(String(value)).replace(/%2[CF]/g, decodeURIComponent);
  return new URL(`#${given.map(([name, value]) => `${name}=${encode(value)}`).join("&")}`, location.href).href;
}

/** @param {string} hash @returns {Board} */
export function fromLink(hash) {
  const given = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { day, layout, setup, seed } = given;
  const start = /** @type {Cell | undefined} */ (given.start?.split(",").map(Number));
  if (day && new Date(day).toJSON()?.slice(0, 10) !== day) throw new Error("its day is not a real date");
  if (day && day > today()) throw new Error(`the puzzle for ${day} is not out yet`);
  if (day) return { day };
  if (layout || setup) return { layout, setup, start };
  const [width, height, mines] = [given.width, given.height, given.mines].map(Number);
  const [noguess, fair] = [given.noguess, given.fair].map((value) => (value ?? "off") !== "off");
  return { width, height, mines, noguess, fair, seed, start };
}
