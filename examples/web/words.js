// What the page says, apart from the engine's explanations. It is only ever set as text.

/** @import {GameRecord, Judgement, Table} from "./types.js" */

/** The engine's own messages for these causes speak of its options. @type {Record<string, string>} */
const CAUSES = {
  generation_failed:
    "no board that needs no guess was found from there. Try another cell, use fewer mines, or turn off No guessing",
  limit_exceeded: "it is too large or too hard for the engine",
  needs_mine_count: "it is a game in progress, and does not say how many mines it has",
  ambiguous_grid:
    "it can be read in more than one way. Write . for a hidden or a safe cell, 0 for a zero, and * for a board's mine",
  ambiguous_format: "it could be in more than one format",
};

/** @param {string} failure What went wrong. @param {{message?: string, cause?: unknown}} error @returns {string} */
export function complaint(failure, { message, cause }) {
  return `${failure}: ${CAUSES[String(cause)] ?? message}`;
}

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

/** @param {number} ms @returns {string} */
export function exactTime(ms) {
  return `${(ms / 1000).toFixed(2)} s`;
}

/** @param {Table} table @param {GameRecord} record @param {string} today @returns {string} */
export function comment({ state, wasSaved, isForced }, { board, caveat }, today) {
  if (wasSaved) return "That cell had a mine. But you had to guess, so the fair rule moved it away.";
  if (isForced && state.status === "playing") return "You must guess, so the fair rule makes every cell at 0 safe.";
  if (board.day && board.day < today) return `This is the puzzle for ${board.day}. Daily has a newer one.`;
  if (board.day) return `The puzzle for ${board.day} is the same for everyone, and needs no guess.`;
  if (state.status !== "ready") return state.moves === 0 ? (caveat ?? "") : "";
  return state.rules?.first === "any" && !state.rules.fair
    ? "The mines are already laid, so even the first cell may be one."
    : "Open any cell. The first is always safe.";
}

/** @param {Table} table @param {GameRecord} record @param {Judgement[]} review @param {boolean} isBestTime @returns {string} */
export function result({ state, stats }, { ms, clicks, aids, isReplay, isUntimed, caveat }, review, isBestTime) {
  const blame = review.slice(-1).some(isMistake) ? "and another move was better" : "by bad luck";
  /** @type {Record<string, string>} */
  const outcomes = isReplay
    ? { won: "This replay is a win.", lost: `This replay is a loss: it ends on a mine, ${blame}.` }
    : { won: isBestTime ? "You win, in your best time!" : "You win!", lost: `You lose: that was a mine, ${blame}.` };
  const [solved, mistakes] = [stats?.solved_bbbv ?? 0, review.filter(isMistake).length];
  const unforced =
    review.at(-1)?.verdict === "blunder" ? "that mine was certain" : "another cell was certain to be safe";
  const sentences = [
    outcomes[state.status] ?? "This replay is unfinished.",
    state.status === "lost" && state.rules?.fair && `The fair rule saves only a forced guess, and ${unforced}.`,
    aids.length > 0 && `It was played with ${new Intl.ListFormat("en").format(aids)}.`,
    mistakes ? `The review has ${plural(mistakes, "mistake")}.` : "There were no mistakes.",
    caveat,
  ];
  const figures = [
    !isUntimed && (ms > 0 || !isReplay) && `Time: ${exactTime(ms)}.`,
    `3BV solved: ${solved} of ${stats?.bbbv}.`,
    !isUntimed && ms > 0 && `3BV/s: ${((1000 * solved) / ms).toFixed(2)}.`,
    `Clicks: ${clicks}.`,
    clicks > 0 && `Efficiency: ${Math.round((100 * solved) / clicks)}%.`,
  ];
  return [sentences, figures].map((parts) => parts.filter(Boolean).join(" ")).join("\n");
}

/** @param {Judgement} judged @returns {boolean} */
export function isMistake({ verdict }) {
  return ["poor_guess", "needless_guess", "blunder"].includes(verdict);
}
