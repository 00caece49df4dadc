// All that the page says. It is only ever set as text.

/** @import {Hint, Judgement, Saved, State, Table} from "./types.js" */

/** A hint names up to this many numbers. */
const CLUES_NAMED = 4;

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

/** @param {Hint} hint @param {State} state @returns {string} */
export function explain(hint, state) {
  const { kind, probability, flagged, clues = [], needs_count, win_chance } = hint;
  const flag = flagged ? " Take its flag off first." : "";
  if (kind === "opening") return `The blue cell is a good place to start.${flag}`;
  if (kind === "guess") {
    const outlook = win_chance ? ` Best play from here wins ${percent(win_chance)}% of games.` : "";
    const risk = `with a ${percent(probability)}% chance of a mine`;
    return `Nothing is certain. The blue cell is the best guess, ${risk}.${whyNotTheSafest(hint) || outlook}${flag}`;
  }
  const named = new Intl.ListFormat("en").format(clues.map(([x, y]) => state.board[y][x]));
  const numbers =
    clues.length > CLUES_NAMED ? `the ${clues.length} outlined numbers` : named && `the outlined ${named}`;
  const reasons = [numbers, needs_count && "the number of mines left"];
  return `The blue cell is safe: a mine there would not fit ${reasons.filter(Boolean).join(" and ")}.${flag}`;
}

/** @param {Hint} hint @returns {string} */
function whyNotTheSafest({ choice, probability }) {
  if (!choice || percent(choice.safest.probability) === percent(probability)) return "";
  const { reason, best, safest } = choice;
  const lead = (ours = 0, theirs = 1) =>
    ours > theirs && percent(ours) !== percent(theirs) && [ours, theirs].map(percent);
  const [wins, progress] = [lead(best.win_chance, safest.win_chance), lead(best.progress, safest.progress)];
  let why = "this one leaves easier guesses for later";
  if (reason === "forced") why = "nothing can ever resolve this 50/50, and its number may help";
  else if (wins) why = `this one wins ${wins[0]}% of games, and that one ${wins[1]}%`;
  else if (reason === "endgame") why = "nothing elsewhere can help with this part";
  else if (progress) why = `this one leads to a safe cell ${progress[0]}% of the time, and that one ${progress[1]}%`;
  return ` Another has ${percent(safest.probability)}%, but ${why}.`;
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

/** @param {Judgement} judged @returns {string} */
export function describe(judged) {
  const { move, action, verdict, probability, exact, loss } = judged;
  const risk = `a risk of ${exact ? "" : "about "}${percent(probability)}%`;
  /** @type {Partial<Record<Judgement["verdict"], string>>} */
  const mistakes = {
    blunder: "opened a provable mine. The blue cell was better.",
    needless_guess: `took ${risk} while the blue cell was provably safe.`,
    poor_guess: `had ${risk}, and the blue cell was a clearly better guess.`,
  };
  const what = mistakes[verdict] ?? `had ${risk}, and no move was clearly better.`;
  const cost =
    loss && isMistake(judged)
      ? ` The mistake cost ${plural(+percent(loss), "percentage point")} of the chance of winning.`
      : "";
  return `Move ${move}, ${action === "chord" ? "a chord " : ""}ringed in red, ${what}${cost}`;
}
