// Where boards come from: settings, the date, a link or a file. `commands.js` checks every value.

/** @import {Board, Cell, FileContent, Move, Saved, Settings} from "./types.js" */

/** @type {Record<string, Omit<Settings, "noguess">>} */
export const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};

/** @param {Board} board @returns {Saved} */
export function unplayed(board) {
  return { board, moves: [], ms: 0 };
}

/** @param {Settings} settings @returns {Saved} */
export function fresh(settings) {
  const seed = [...crypto.getRandomValues(new Uint32Array(2))].map((bits) => bits.toString(36)).join("");
  return unplayed({ ...settings, seed });
}

/** The day is UTC's, so that everyone has the same puzzle. @returns {string} */
export function today() {
  return new Date().toISOString().slice(0, 10);
}

/** @param {Board} board @returns {string} */
export function levelOf({ day, layout, width, height, mines }) {
  if (day || layout) return day ? "daily" : "file";
  const isIt = (/** @type {string} */ name) => String(Object.values(LEVELS[name])) === String([width, height, mines]);
  return Object.keys(LEVELS).find(isIt) ?? "custom";
}

/** A seed's board depends on the first click, so until that is made there is no link.
 * @param {Saved} saved @returns {string | undefined} */
export function toLink({ board, moves }) {
  const start = board.start ?? (board.seed && moves.find(([action]) => action === "reveal")?.slice(1));
  if (board.seed && !start) return undefined;
  const values = Object.entries({ ...board, noguess: board.noguess && "on", start }).filter(
    ([, value]) => value || value === 0,
  );
  return new URL(`#${values.map((pair) => pair.join("=")).join("&")}`, location.href).href;
}

/** @param {string} hash @returns {Board} */
export function fromLink(hash) {
  const { day, layout, seed, start, noguess, ...size } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const click = /** @type {Cell | undefined} */ (start?.split(",").map(Number));
  if (day) return { day };
  if (layout) return { layout, start: click };
  const [width, height, mines] = [size.width, size.height, size.mines].map(Number);
  return { width, height, mines, noguess: (noguess ?? "off") !== "off", seed, start: click };
}

/** @param {FileContent} content @returns {Saved} */
export function fromFile({ script, time_ms = 0, caveat }) {
  const [[command, layout, start], ...moves] = script
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  if (command !== "load") throw new Error("it is a position, and does not say where the mines are");
  const board = {
    layout,
    start: /** @type {Cell | undefined} */ (start?.slice("start=".length).split(",").map(Number)),
  };
  return { board, moves: moves.map(([action, x, y]) => /** @type {Move} */ ([action, +x, +y])), ms: time_ms, caveat };
}
