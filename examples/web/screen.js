// Draws the page from what it is showing.
import { levelOf, rankedTitle, today } from "./boards.js";
import { byId, levelButtons, turn } from "./elements.js";
import { fitPage, marksOf } from "./reasons.js";
import { allTabs } from "./store.js";
import { clock, comment, isMistake, result } from "./words.js";

/** @import {Grid} from "./grid.js" */
/** @import {GameRecord, Reasons, Showing} from "./types.js" */

/** @param {string} text @param {boolean} [isError] */
export function say(text, isError = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("error", isError);
}

/** @param {Grid} grid @param {Showing} showing @param {GameRecord} record */
export function draw(grid, showing, record) {
  const { table, reasons, review, past } = showing;
  const { state, odds } = past?.table ?? table;
  byId("take-back").hidden = state.status !== "lost" || Boolean(record.isReplay);
  if (reasons) sayReason(reasons);
  else if (review) say(result(table, record, review, allTabs.get("best")?.[rankedTitle(record) ?? ""] === record.ms));
  else say(comment(table, record, today()));
  byId("counter").textContent = String(state.status === "won" ? 0 : state.mines - state.flags);
  byId("legend").hidden = !odds;
  drawSteps(showing);
  drawReview(showing);
  drawControls(showing, record);
  drawClock(showing, record);
  grid.draw(past?.table ?? table, marksOf(reasons));
  drawOverflow();
}

/** No part of it is out of sight, even beside the buttons that turn the page. @param {Reasons} reasons */
function sayReason(reasons) {
  byId("steps").hidden = false;
  fitPage(reasons, (text) => {
    say(text);
    return byId("message").scrollHeight <= byId("message").clientHeight + 1;
  });
}

/** @param {Showing} showing */
function drawSteps({ reasons }) {
  const [count, page] = [reasons?.pages.length ?? 0, reasons?.page ?? 0];
  byId("steps").hidden = count < 2;
  byId("step").textContent = `${page + 1} of ${count}`;
  byId("earlier-step").disabled = page === 0;
  byId("later-step").disabled = page >= count - 1;
}

/** @param {Showing} showing */
function drawReview({ table, review, past }) {
  const moves = past?.moves ?? table.state.moves;
  byId("review").hidden = !review;
  byId("help").hidden = Boolean(review);
  Object.assign(byId("slider"), { max: table.state.moves, value: moves });
  byId("earlier-mistake").disabled = !review?.some((judged) => isMistake(judged) && judged.move <= moves);
  byId("earlier").disabled = moves === 0;
  byId("later").disabled = byId("later-mistake").disabled = !past;
  byId("branch").disabled = !past && ["won", "lost"].includes(table.state.status);
}

/** @param {Showing} showing @param {GameRecord} record */
function drawControls({ table: { state }, review, past }, { board, isReplay }) {
  levelButtons.forEach((button) => (button.ariaPressed = String(levelOf(board) === button.dataset.level)));
  // The boxes tell of the board that is in play, and not only of the next.
  byId("noguess").checked = (state.rules?.noguess ?? "off") !== "off";
  byId("fair").checked = Boolean(state.rules?.fair);
  byId("noguess").disabled = byId("fair").disabled = !board.seed;
  turn("odds", Boolean(allTabs.get("odds")));
  // A win and a replay stay as they are. "Play from here" makes a new game of them.
  byId("undo").disabled = state.moves === 0 || state.status === "won" || Boolean(isReplay || past);
  byId("hint").disabled = byId("odds").disabled = Boolean(review);
  byId("why").disabled = Boolean(review && !past);
  byId("blocked").hidden = !allTabs.isBlocked;
}

/** @param {Showing} showing @param {GameRecord} record */
export function drawClock({ past }, { ms, moves }) {
  byId("clock").textContent = clock(past ? (moves[past.moves - 1]?.[3] ?? 0) : ms);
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
