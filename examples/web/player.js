// What the player can do with the game on the screen: play it, ask about it, and look back at it.
import { LEVELS, fresh } from "./boards.js";
import { byId, isOn, turn } from "./elements.js";
import { Game } from "./game.js";
import { Grid } from "./grid.js";
import { marksOf, reasonsForMove, reasonsIn } from "./reasons.js";
import { find, isDeleted, isFinished } from "./records.js";
import { draw, say } from "./screen.js";
import { allTabs, thisTab } from "./store.js";
import { complaint, isMistake } from "./words.js";

/** @import {Gesture} from "./pointer.js" */
/** @import {Cell, GameRecord, Settings, Showing} from "./types.js" */

/** A click that had to wait this long was made without seeing the board that it would meet. Only a flag is then harmless. */
const STALE_CLICK_MS = 400;
/** The time between moves, when a game has no recorded times. */
const USUAL_MOVE_MS = 400;
/** A playback that waited longer would look hung. */
const LONGEST_PAUSE_MS = 2000;

export const grid = new Grid(byId("board"), press);
/** @type {Game} */
export let game;
/** @type {Showing} */
export let showing;
let queue = Promise.resolve();
/** The timer for the next move of a playback. @type {number | undefined} */
let playback;

/** Tasks go one at a time, so that each meets the board as the last one left it.
 * @param {() => unknown} task @param {string} [failure] What to say before the cause if it fails. */
export function run(task, failure = "That did not work") {
  byId("board").ariaBusy = "true";
  const turn = queue.then(task).catch((error) => say(complaint(failure, error), true));
  const mine = (queue = turn.then(() => void (byId("board").ariaBusy = String(queue !== mine))));
}

/** If the game cannot be opened, the one before stays. @param {GameRecord} record */
export async function switchTo(record) {
  game?.leave();
  await play("show", undefined, new Game(record));
  turn("flagging", false);
}

/** @param {Partial<Settings>} changes */
export async function startNew(changes = {}) {
  const { width, height, mines, noguess, fair } = game?.record.board.seed
    ? game.record.board
    : (allTabs.get("settings") ?? { ...LEVELS.beginner, noguess: true });
  const settings = { width, height, mines, noguess, fair, ...changes };
  await switchTo(fresh(settings));
  allTabs.set("settings", settings);
}

/** Goes on to the game that has been begun on the same board since, or else to a new one. @param {GameRecord} record */
async function leaveDeleted({ id }) {
  const successor = find(id);
  await (successor ? switchTo(successor) : startNew());
  say("The game that was here has been deleted.");
}

/** @param {string} action @param {Cell} [cell] @param {Game} [next] @returns {Promise<void>} */
export async function play(action, cell, next = game) {
  stopPlayback();
  turn("why", false);
  if (isDeleted(next.record)) return leaveDeleted(next.record);
  const table = await next.play({ action, x: cell?.[0], y: cell?.[1], odds: allTabs.get("odds") });
  const { review } = isFinished(next.record) ? await next.play({ action: "review" }) : {};
  // An explanation rests only on flags that are right, so it stays true whatever is flagged.
  const isSamePosition =
    next === game && !review && !showing.review && table.state.safe_left === showing.table.state.safe_left;
  const reasons = reasonsIn(table);
  [game, showing] = [next, { table, review, reasons: reasons ?? (isSamePosition ? showing.reasons : undefined) }];
  thisTab.set("current", game.record);
  redraw(Boolean(reasons));
  if (table.hint) grid.moveCursor([table.hint.x, table.hint.y]);
  if (table.cause) throw new Error(table.error, { cause: table.cause });
}

/** @param {boolean} showsMarks Whether to scroll to the marked cells. */
function redraw(showsMarks) {
  draw(grid, showing, game.record);
  const { hinted, subject, clue } = marksOf(showing.reasons);
  if (showsMarks) grid.bringIntoSight([...hinted, ...subject, ...clue]);
}

/** A gesture that flags never opens a cell. Any other chords a number. @param {Cell} cell @param {Gesture} gesture */
export function press(cell, gesture) {
  const [pressed, pressedGame] = [performance.now(), game];
  /** @type {Record<Gesture, Record<string, string>>} */
  const actions = { open: { ".": "reveal" }, flag: { ".": "flag", F: "unflag" }, chord: {} };
  const meant = gesture === "open" && isOn("flagging") ? "flag" : gesture;
  run(() => {
    const action = actions[meant][showing.table.state.board[cell[1]]?.[cell[0]]];
    const isFlag = meant === "flag" && action && game === pressedGame;
    if (performance.now() - pressed > STALE_CLICK_MS && !isFlag) return;
    if (isOn("why")) return explain(cell);
    if (!showing.review && (action || gesture !== "flag")) return play(action ?? "chord", cell);
  });
}

/** @param {Cell} cell */
export async function explain([x, y]) {
  const { table, past, review } = showing;
  turn("why", false);
  if (review && !past) return;
  if (/\d/.test((past?.table ?? table).state.board[y][x])) throw new Error("that cell is open. Ask about a hidden one");
  if (!past) return play("explain", [x, y]);
  showing.reasons = reasonsIn(await game.play({ action: "explain", x, y, before: past.moves + 1 }));
  redraw(true);
}

/** @param {number} step */
export function turnPage(step) {
  const { reasons } = showing;
  if (reasons?.pages[reasons.page + step]) reasons.page += step;
  redraw(true);
}

/** How many moves had been made in the position that is showing. @returns {number} */
export function movesShown() {
  return showing.past?.moves ?? showing.table.state.moves;
}

/** Shows the game after this many moves, with the verdict on the next. @param {number} moves */
export async function lookAt(moves) {
  const next = game.record.moves[moves];
  if (moves < 0 || !showing.review) return;
  const odds = !isOn("playback");
  showing.past = next && { moves, table: await game.play({ action: "show", before: moves + 1, odds }) };
  showing.reasons = next && reasonsForMove(next, moves + 1, showing.review);
  redraw(true);
}

/** After the last mistake comes the end of the game. @param {1 | -1} direction */
export function lookAtMistake(direction) {
  const places = (showing.review ?? []).filter(isMistake).map((judged) => judged.move - 1);
  const ahead = places.filter((place) => direction * (place - movesShown()) > 0);
  return lookAt(direction > 0 ? (ahead[0] ?? showing.table.state.moves) : (ahead.at(-1) ?? -1));
}

/** Plays the game back at its recorded speed, but for long pauses, from the position that is showing or else from the start. */
export async function startPlayback() {
  const { moves } = game.record;
  const timeOf = (/** @type {number} */ index) => moves[index]?.[3] ?? Math.max(index, 0) * USUAL_MOVE_MS;
  const first = showing.past?.moves ?? 0;
  let began = performance.now() - timeOf(first - 1);
  const step = async (/** @type {number} */ count) => {
    if (!isOn("playback")) return;
    await lookAt(count);
    if (count >= moves.length) return stopPlayback();
    began = Math.min(began, performance.now() + LONGEST_PAUSE_MS - timeOf(count));
    playback = window.setTimeout(() => run(() => step(count + 1)), began + timeOf(count) - performance.now());
  };
  turn("playback", true);
  await step(first);
}

export function stopPlayback() {
  window.clearTimeout(playback);
  turn("playback", false);
}
