// What each control does. The rules are all in the engine.
import { LEVELS, fresh, fromFile, fromLink, toLink, today, unplayed } from "./boards.js";
import { send } from "./connect.js";
import { Game } from "./game.js";
import { Grid } from "./grid.js";
import { byId, draw, drawClock, drawOverflow, levelButtons, say } from "./screen.js";
import { allTabs, thisTab } from "./store.js";
import { isMistake } from "./words.js";

/** @import {Cell, Saved, Settings} from "./types.js" */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", h: "hint", o: "odds", n: "new", b: "back", "[": "earlier", "]": "later" };
const GAMES_KEPT = 20;
const FILE_BYTES = 2e7;

const grid = new Grid(byId("board"), (cell, isSecondary) =>
  press(cell, isSecondary !== (byId("flagging").ariaPressed === "true")),
);
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
/** @type {Game} */
let game;
/** @type {import("./screen.js").Showing} */
let showing;
let queue = Promise.resolve();

/** Tasks go one at a time, so that each meets the board as the last one left it.
 * @param {() => Promise<unknown>} task @param {string} [failure] What to say before the cause if it fails. */
function run(task, failure = "That did not work") {
  byId("board").ariaBusy = "true";
  const turn = queue.then(task).catch((error) => say(`${failure}: ${error.message}`));
  const mine = (queue = turn.then(() => void (byId("board").ariaBusy = String(queue !== mine))));
}

/** @param {string} action @param {Cell} [cell] */
async function play(action, cell) {
  const table = await game.play({ action, x: cell?.[0], y: cell?.[1], odds: allTabs.get("odds") });
  const isSameBoard = String(table.state.board) === String(showing?.table.state.board);
  showing = { table, hint: table.hint ?? (isSameBoard ? showing.hint : undefined), moments: [] };
  if (table.stats) {
    const { review = [] } = await game.play({ action: "review" });
    const fatal = table.state.status === "lost" && review.at(-1);
    showing.moments = review.filter((judged) => isMistake(judged) || judged === fatal);
  }
  draw(grid, showing, game.saved);
  if (table.hint) grid.moveCursor([table.hint.x, table.hint.y]);
}

/** Opens a hidden cell, or with `flagging` flags it. Either way a number is chorded.
 * @param {Cell} cell @param {boolean} flagging */
function press(cell, flagging) {
  /** @type {Record<string, string>} */
  const actions = flagging ? { ".": "flag", F: "unflag" } : { ".": "reveal" };
  run(() => play(actions[showing.table.state.board[cell[1]]?.[cell[0]]] ?? "chord", cell));
}

/** Steps through the review, whose last step is the end of the game. @param {number} step */
async function lookBack(step) {
  const index = (showing.past?.index ?? showing.moments.length) + step;
  if (index < 0) return;
  const moment = showing.moments[index];
  showing.past = moment && { index, table: await game.play({ action: "show", before: moment.move }) };
  draw(grid, showing, game.saved);
  // The better move is scrolled into sight too, if both fit.
  if (moment?.best) grid.moveCursor(moment.best);
  if (moment) grid.moveCursor([moment.x, moment.y]);
}

/** Any game that has a move is kept, so that Back can return to it.
 * @param {Saved} saved @param {Saved[]} [earlier] */
async function switchTo(saved, earlier) {
  const next = await Game.open(saved);
  game?.tick();
  const left = game?.saved ?? thisTab.get("game");
  const isWorthKeeping = left?.moves?.length && JSON.stringify(left.board) !== JSON.stringify(saved.board);
  thisTab.set(
    "earlier",
    (earlier ?? [...(thisTab.get("earlier") ?? []), ...(isWorthKeeping ? [left] : [])]).slice(-GAMES_KEPT),
  );
  game = next;
  if (showing) showing.hint = undefined;
  await play("show");
}

/** @param {Partial<Settings>} changes */
async function startNew(changes = {}) {
  const { width, height, mines, noguess } = game?.saved.board.seed
    ? game.saved.board
    : (allTabs.get("settings") ?? { ...LEVELS.beginner, noguess: true });
  const settings = { width, height, mines, noguess, ...changes };
  await switchTo(fresh(settings));
  allTabs.set("settings", settings);
}

/** @param {string} day */
function openDaily(day) {
  const kept = [game?.saved, allTabs.get("daily")].find((saved) => saved?.board?.day === day);
  return switchTo(kept ?? unplayed({ day }));
}

/** The game that is left goes to the far end, so that going back again and again loses nothing. */
function goBack() {
  const earlier = thisTab.get("earlier");
  const last = earlier.pop();
  return switchTo(last, game.saved.moves.length ? [game.saved, ...earlier] : earlier);
}

function openLink() {
  const board = fromLink(location.hash);
  // A reload must go on with the game, and not begin the link's again.
  history.replaceState(null, "", location.pathname + location.search);
  run(() => (board.day ? openDaily(board.day) : switchTo(unplayed(board))), "That link has no board");
}

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  run(async () => {
    if (file.size > FILE_BYTES) throw new Error("it is too large to be a board or a replay");
    await switchTo(fromFile(await send("read", new Uint8Array(await file.arrayBuffer()))));
  }, `Cannot open ${file.name}`);
}

async function share() {
  const link = toLink(game.saved);
  if (!link) return say("Open a cell first, since the mines are laid around it.");
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  say(`${isCopied ? "Copied. " : ""}This link gives the same board: ${link}`);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || dialog.open || !showing) return;
  if (event.key in ARROWS)
    grid.moveCursor([grid.cursor[0] + ARROWS[event.key][0], grid.cursor[1] + ARROWS[event.key][1]]);
  else if (key === "f") press(grid.cursor, true);
  else if (key in SHORTCUTS) byId(SHORTCUTS[key]).click();
  else return;
  event.preventDefault();
}

/** @param {string} level */
function choose(level) {
  if (level !== "custom") return run(() => (level === "daily" ? openDaily(today()) : startNew(LEVELS[level])));
  for (const name of /** @type {const} */ (["width", "height", "mines"]))
    byId(name).valueAsNumber = showing.table.state[name];
  dialog.showModal();
}

/** @type {Record<string, () => Promise<unknown>>} */
const BUTTONS = {
  new: startNew,
  back: goBack,
  share,
  undo: () => play("undo"),
  hint: () => play("hint"),
  earlier: () => lookBack(-1),
  moment: () => lookBack(showing.past ? 0 : -showing.moments.length),
  later: () => lookBack(1),
  odds() {
    allTabs.set("odds", !allTabs.get("odds"));
    return play("show");
  },
};
Object.entries(BUTTONS).forEach(([id, task]) => (byId(id).onclick = () => run(() => task())));
levelButtons.forEach((button) => (button.onclick = () => choose(button.dataset.level ?? "")));
byId("flagging").onclick = () => (byId("flagging").ariaPressed = String(byId("flagging").ariaPressed !== "true"));
byId("noguess").onclick = (event) => {
  const noguess = byId("noguess").checked;
  event.preventDefault();
  run(() => startNew({ noguess }));
};
byId("size").onsubmit = () => {
  const [width, height, mines] = ["width", "height", "mines"].map((name) => byId(name).valueAsNumber);
  run(() => startNew({ width, height, mines }), "That board cannot be made");
};
byId("cancel").onclick = () => dialog.close();
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => {
  openFile(byId("file").files?.[0]);
  byId("file").value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
};
document.onkeydown = onKey;
window.onhashchange = () => location.hash && openLink();
window.onresize = byId("scroller").onscroll = drawOverflow;

// The clock stops while the tab is out of sight.
document.onvisibilitychange = () => {
  game?.tick(document.hidden);
  if (document.hidden && game) thisTab.set("game", game.saved);
};
setInterval(() => {
  game?.tick(!document.hidden);
  if (game) drawClock(game.saved);
}, 250);

const last = thisTab.get("game") ?? allTabs.get("game");
run(() => (last ? switchTo(last).catch(() => startNew()) : startNew()), "The game cannot start");
if (location.hash) openLink();
