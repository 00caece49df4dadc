// What the page says, apart from the engine's explanations. It is only ever set as text.

/** @import {Judgement, Saved, Table} from "./types.js" */

/** @param {number} count @param {string} noun @returns {string} */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Only a proof shows as 0 or 100. @param {number} chance @returns {string} */
export function percent(chance) {
  return String(Number.isInteger(chance) ? 100 * chance : Math.min(99, Math.max(1, Math.round(100 * chance))));
}

/** @param {number} ms @returns {string} */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Table} table @param {Saved} saved @param {string} today @returns {string} */
export function comment({ state, error }, { board }, today) {
  if (error) return "No board that needs no guess was found from there. Try another cell, or fewer mines.";
  if (board.day && board.day < today) return `This is the puzzle for ${board.day}. Daily has a newer one.`;
  if (board.day) return `The puzzle for ${board.day} is the same for everyone, and needs no guess.`;
  if (state.status !== "ready") return "";
  return board.layout
    ? "The mines are already laid, so even the first cell may be one."
    : "Open any cell. The first is always safe.";
}

/** @param {Table} table @param {Saved} saved @param {Judgement[]} moments @returns {string} */
export function verdict({ state, stats }, { ms, caveat }, moments) {
  const mistakes = moments.filter(isMistake).length;
  const count = mistakes ? `The review has ${plural(mistakes, "mistake")}.` : "There were no mistakes.";
  const time = `${(ms / 1000).toFixed(1)} s and ${plural(state.moves, "move")}`;
  const won = `You win, in ${time}. Without chords the board takes at least ${plural(stats?.bbbv ?? 0, "click")}: its 3BV.`;
  const lost = `That was a mine, ${moments.slice(-1).some(isMistake) ? "and another move was better" : "by bad luck"}.`;
  return [state.status === "won" ? won : lost, count, caveat].filter(Boolean).join(" ");
}

/** @param {Judgement} judged @returns {boolean} */
export function isMistake({ verdict }) {
  return ["poor_guess", "needless_guess", "blunder"].includes(verdict);
}
