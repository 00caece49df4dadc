// Draws the page from what it is showing.
import { levelOf, today } from "./boards.js";
import { allTabs, thisTab } from "./store.js";
import { clock, comment, isMistake, plural, verdict } from "./words.js";

/** @import {Grid} from "./grid.js" */
/** @import {Hint, Judgement, Saved, Table} from "./types.js" */
/**
 * @typedef {object} Showing
 * @property {Table} table
 * @property {Hint} [hint]
 * @property {Judgement[]} moments After the end: the mistakes, and a fatal move.
 * @property {{index: number, table: Table}} [past] The moment that is being looked at.
 */

export const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
export const levelButtons = [...document.querySelectorAll("button")].filter((button) => button.dataset.level);

/** @param {string} text */
export function say(text) {
  byId("message").textContent = text;
}

/** @param {Grid} grid @param {Showing} showing @param {Saved} saved */
export function draw(grid, { table, hint, moments, past }, saved) {
  const moment = past && moments[past.index];
  if (moment) {
    grid.draw(past.table, { played: [moment.x, moment.y], best: isMistake(moment) ? moment.best : undefined });
    say(moment.text ?? `Move ${moment.move} was the first click, which nothing protected.`);
  } else {
    grid.draw(table, hint ? { best: [hint.x, hint.y], clues: hint.steps.flatMap((step) => step.clues) } : {});
    if (table.stats) say(verdict(table, saved, moments));
    else say(hint?.text ?? comment(table, saved, today()));
  }

  const { state, odds } = past?.table ?? table;
  byId("counts").textContent = `${plural(state.mines - state.flags, "mine")} · ${state.safe_left} to open`;
  byId("legend").hidden = !odds;
  byId("review").hidden = moments.length === 0;
  byId("earlier").disabled = past?.index === 0;
  byId("later").disabled = !past;
  byId("moment").textContent = past ? `${past.index + 1} of ${moments.length}` : "Review";
  drawControls(table, saved);
  drawClock(saved);
  drawOverflow();
}

/** @param {Table} table @param {Saved} saved */
function drawControls({ state, stats }, { board }) {
  levelButtons.forEach((button) => (button.ariaPressed = String(levelOf(board) === button.dataset.level)));
  // The box tells of the board that is in play, and not only of the next.
  byId("noguess").checked = Boolean(board.noguess || board.day);
  byId("noguess").disabled = !board.seed;
  byId("odds").ariaPressed = String(Boolean(allTabs.get("odds")));
  byId("undo").disabled = state.moves === 0;
  byId("hint").disabled = Boolean(stats);
  byId("back").disabled = !thisTab.get("earlier")?.length;
  byId("blocked").hidden = !thisTab.isBlocked;
}

/** @param {Saved} saved */
export function drawClock({ ms }) {
  byId("clock").textContent = clock(ms);
}

/** Shades each edge that has more of the board beyond it. */
export function drawOverflow() {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = byId("scroller");
  const beyond = {
    left: scrollLeft,
    top: scrollTop,
    right: scrollWidth - clientWidth - scrollLeft,
    bottom: scrollHeight - clientHeight - scrollTop,
  };
  const edges = Object.entries(beyond).flatMap(([edge, pixels]) => (pixels > 2 ? [edge] : []));
  byId("frame").dataset.more = edges.join(" ");
  byId("scrolls").hidden = edges.length === 0;
}
