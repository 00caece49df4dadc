// The stored games. Each has one record, which all tabs share, and which only moves forwards.
import { MOVES } from "./commands.js";
import { allTabs, thisTab } from "./store.js";

/** @import {Board, GameRecord, Move} from "./types.js" */

const PREFIX = "record:";
/** An unfinished game is never dropped. */
const FINISHED_GAMES_KEPT = 200;

/** @param {GameRecord} record @returns {boolean} */
export function isFinished({ status, isReplay }) {
  return Boolean(isReplay) || status === "won" || status === "lost";
}

/** @param {string} id @returns {GameRecord | undefined} */
export function find(id) {
  return allTabs.get(PREFIX + id);
}

/** The stored copy of a game, unless it was deleted. Its board may have been begun again since.
 * @param {GameRecord} record @returns {GameRecord | undefined} */
export function storedCopy({ id, version, attempt }) {
  const stored = find(id);
  return version === 0 || stored?.attempt === attempt ? stored : undefined;
}

/** @param {GameRecord} record @returns {boolean} */
export function isDeleted(record) {
  return record.version > 0 && !storedCopy(record);
}

/** Notes that the player may know a board's mines from another game. @param {Board} board */
export function markSeen(board) {
  allTabs.set(`seen:${idOf(board)}`, true);
}

/** @param {Board} board @returns {boolean} */
export function isSeen(board) {
  return Boolean(allTabs.get(`seen:${idOf(board)}`));
}

/** The latest first. @returns {GameRecord[]} */
export function recent() {
  const keys = allTabs.keys().filter((key) => key.startsWith(PREFIX));
  return keys.flatMap((key) => allTabs.get(key) ?? []).sort((a, b) => b.changed - a.changed);
}

/** Stores a change. The caller has checked that no other tab has changed the game. @param {GameRecord} record */
export function save(record) {
  if (record.version === 0) {
    record.attempt = Math.random();
    for (const old of recent().filter(isFinished).slice(FINISHED_GAMES_KEPT)) remove(old);
  }
  record.version += 1;
  record.changed = Date.now();
  allTabs.set(PREFIX + record.id, record);
}

/** @param {GameRecord} record */
export function remove({ id, board }) {
  allTabs.remove(PREFIX + id);
  // Any other board comes back only by a link or a file, and those mark it themselves.
  if (board.day) markSeen(board);
}

/** The clock is stored only when the player leaves, so that an idle tab writes nothing. @param {GameRecord} record */
export function saveClock(record) {
  const [stored, { id, version, ms }] = [storedCopy(record), record];
  if (stored?.version === version && stored.ms < ms) allTabs.set(PREFIX + id, { ...stored, ms });
}

/** The same board always has the same id, so that opening it again goes on with its game.
 * @param {Board} board @param {Move[]} [moves] Those that it came with. @returns {string} */
function idOf({ day, layout, setup, width, height, mines, noguess, fair, seed, start }, moves = []) {
  const rules = day ?? layout ?? setup ?? [width, height, mines, Boolean(noguess), Boolean(fair), seed];
  return [rules, start, ...moves.map((move) => move.slice(0, 3))].join(" ");
}

/** The game on a board, as far as it has been played.
 * @param {Board} board @param {Partial<GameRecord>} [progress] What a file holds besides the board. @returns {GameRecord} */
export function recordFor(board, { moves = [], ...progress } = {}) {
  const id = idOf(board, moves);
  const unplayed = { version: 0, board, moves, ms: 0, clicks: moves.length, aids: [], isUnranked: moves.length > 0 };
  return find(id) ?? { ...unplayed, ...progress, id };
}

/** A link has the first click as its start. In the game that it was made from, that click is a move.
 * @param {Board} board @returns {GameRecord} */
export function recordForLink(board) {
  const own = find(idOf({ ...board, start: undefined }));
  if (board.seed && !own) markSeen(board);
  return own && String(firstClick(own)) === String(board.start) ? own : recordFor(board);
}

/** A game that this page saved goes on as itself, if it is still stored just as it was then.
 * @param {Board} board @param {Partial<GameRecord> & {moves: Move[]}} progress @returns {GameRecord} */
export function recordForSave(board, progress) {
  const own = find(idOf(board));
  if (own?.moves.length === progress.moves.length && beginsWith(own.moves, progress.moves)) return own;
  if (board.seed || progress.moves.length > 0) markSeen(board);
  return recordFor(board, progress);
}

/** @param {GameRecord} record @returns {[number, number] | undefined} */
export function firstClick({ moves }) {
  const [, x, y] = moves.find(([action]) => action === "reveal") ?? [];
  return x === undefined || y === undefined ? undefined : [x, y];
}

/** A new game that begins with some moves of another. @param {GameRecord} record @param {number} count @returns {GameRecord} */
export function branch({ id, board, moves, aids, isUntimed, caveat }, count) {
  const kept = moves.slice(0, count);
  const progress = { moves: kept, ms: kept.at(-1)?.[3] ?? 0, clicks: count, aids: [...new Set([...aids, "undo"])] };
  return { id: `${id} ${Date.now()}`, version: 0, board, isUntimed, caveat, ...progress };
}

/** The page's first format of stored games has several copies of a game. Each becomes a record, unless another copy has all its moves.
 * @returns {GameRecord | undefined} The game that this tab was showing. */
export function importOldGames() {
  const [own, latest] = [thisTab.get("game"), allTabs.get("game")];
  const copies = [...(thisTab.get("earlier") ?? []), allTabs.get("daily"), latest, own].filter((old) => old?.board);
  let last;
  for (const { board, moves: all, ms, caveat } of copies) {
    // After a lost reply, it could store something that is no move.
    const moves = /** @type {Move[]} */ (all ?? []).filter((move) => MOVES.includes(move?.[0]));
    const copy = { ...recordFor(board), moves, ms, caveat, clicks: moves.length, isUnranked: true, status: undefined };
    const known = find(copy.id);
    if (known && beginsWith(known.moves, moves)) {
      last = known;
      if (known.moves.length === moves.length) saveClock({ ...known, ms });
    } else {
      last = !known || beginsWith(moves, known.moves) ? copy : { ...copy, id: idOf(board, moves) };
      if (moves.length > 0) save(last);
    }
  }
  if (!allTabs.isBlocked)
    for (const store of [thisTab, allTabs]) ["game", "daily", "earlier"].forEach((key) => store.remove(key));
  return (own ?? latest) && last;
}

/** @param {Move[]} moves @param {Move[]} first @returns {boolean} */
function beginsWith(moves, first) {
  return first.every((move, index) => String(move.slice(0, 3)) === String(moves[index]?.slice(0, 3)));
}
