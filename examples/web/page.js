// What each control does. The rules are all in the engine.
import { LEVELS, fromLink, today } from "./boards.js";
import { send } from "./connect.js";
import { askForSize, download, listGames, share } from "./dialogs.js";
import { byId, isOn, levelButtons, turn } from "./elements.js";
import { fromFile } from "./files.js";
import * as player from "./player.js";
import { game, grid, play, run, showing, startNew, switchTo } from "./player.js";
import { branch, importOldGames, isDeleted, recent, recordFor, recordForLink } from "./records.js";
import { drawClock, drawOverflow, say } from "./screen.js";
import { allTabs, thisTab } from "./store.js";
import { complaint } from "./words.js";

/** @import {Cell} from "./types.js" */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FILE_BYTES = 2e7;

/** @param {string} level */
function choose(level) {
  if (level === "daily") return switchTo(recordFor({ day: today() }));
  if (level !== "custom") return startNew(LEVELS[level]);
  askForSize(
    showing.table.state,
    (size) => new Promise((done, refuse) => run(() => startNew(size).then(done, refuse))),
  );
}

function openLink() {
  const { hash } = location;
  // After another game has been chosen, a reload must not return to the link's.
  history.replaceState(null, "", location.pathname + location.search);
  run(() => switchTo(recordForLink(fromLink(hash))), "That link has no board");
}

/** @param {File} file */
async function openFile(file) {
  if (file.size > FILE_BYTES) throw new Error("it is too large to be a board or a replay");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = await send("read", bytes).catch((error) => {
    const answer =
      error.cause === "needs_mine_count" && prompt("This is a game in progress. How many mines does it have in all?");
    if (!answer) throw error;
    return send("read", bytes, Number(answer));
  });
  await switchTo(fromFile(file.name, await file.text(), content));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]") || !showing) return;
  const key = event.key.toUpperCase();
  const button = [...document.querySelectorAll("button[aria-keyshortcuts]")].find(
    (button) => button.ariaKeyShortcuts === key,
  );
  if (event.key in ARROWS && event.target !== byId("slider"))
    grid.moveCursor([grid.cursor[0] + ARROWS[event.key][0], grid.cursor[1] + ARROWS[event.key][1]]);
  else if (key === "F") player.press(grid.cursor, "flag");
  else if (key === "ESCAPE" && isOn("why")) byId("why").click();
  else if (key === "W") run(() => player.explain(grid.cursor));
  else if (button instanceof HTMLElement && !button.closest("[hidden]")) button.click();
  else return;
  event.preventDefault();
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  new: startNew,
  games: () => listGames((record) => run(() => switchTo(record)), followStore),
  share: () => share(game.record, showing.table.state),
  save() {
    game.tick();
    download(game.record);
  },
  undo: () => play("undo"),
  "take-back": () => play("undo"),
  hint: () => play("hint"),
  flagging: () => turn("flagging", !isOn("flagging")),
  why() {
    turn("why", !isOn("why"));
    say(isOn("why") ? "Pick a hidden cell, to learn why it is safe, a mine or a guess." : "");
  },
  odds() {
    allTabs.set("odds", !allTabs.get("odds"));
    return play("show");
  },
  "earlier-step": () => player.turnPage(-1),
  "later-step": () => player.turnPage(1),
  "earlier-mistake": () => player.lookAtMistake(-1),
  "later-mistake": () => player.lookAtMistake(1),
  earlier: () => player.lookAt(player.movesShown() - 1),
  later: () => player.lookAt(player.movesShown() + 1),
  branch: () => switchTo(branch(game.record, player.movesShown())),
};

/** Whatever the player does stops a playback. @param {() => unknown} task */
function act(task) {
  run(() => {
    player.stopPlayback();
    // Without a first game there is nothing to act on, and the message says why.
    return showing && task();
  });
}

Object.entries(BUTTONS).forEach(([id, task]) => (byId(id).onclick = () => act(task)));
levelButtons.forEach((button) => (button.onclick = () => act(() => choose(button.dataset.level ?? ""))));
byId("playback").onclick = () => run(isOn("playback") ? player.stopPlayback : player.startPlayback);
/** A drag passes many moves, and only the latest is worth drawing. */
let sliderWanted = 0;
byId("slider").oninput = () => {
  const moves = (sliderWanted = byId("slider").valueAsNumber);
  act(() => moves === sliderWanted && player.lookAt(moves));
};
// A board that needs no guess has no use for fair guesses, so each box clears the other.
for (const rule of ["noguess", "fair"]) {
  byId(rule).onclick = (event) => {
    const changes = { noguess: false, fair: false, [rule]: byId(rule).checked };
    event.preventDefault();
    act(() => startNew(changes));
  };
}

/** @param {FileList | null | undefined} files */
function onFiles(files) {
  const file = files?.[0];
  if (file) run(() => openFile(file), `Cannot open ${file.name}`);
}
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => {
  onFiles(byId("file").files);
  byId("file").value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  onFiles(event.dataTransfer?.files);
};
document.onkeydown = onKey;
window.onhashchange = () => location.hash && openLink();
window.onresize = byId("scroller").onscroll = drawOverflow;

/** Another tab may have changed the game, or the player may have deleted it. */
function followStore() {
  if (game && (game.isBehind || isDeleted(game.record)) && !document.hidden) run(() => play("show"));
}
window.onstorage = followStore;
// The clock stops while the tab is out of sight.
document.onvisibilitychange = () => {
  if (document.hidden) game?.leave();
  else game?.tick(false);
  game?.takeStoredClock();
  followStore();
};
window.onpagehide = () => document.hidden || game?.leave();
setInterval(() => {
  game?.tick(!document.hidden);
  if (game) drawClock(showing, game.record);
}, 250);

const current = thisTab.get("current");
const last = importOldGames() ?? (current && !isDeleted(current) ? current : recent()[0]);
run(async () => {
  if (!last) return startNew();
  await switchTo(last).catch(async (error) => {
    await startNew();
    say(complaint("Your last game is still under Games, but could not be opened now", error), true);
  });
}, "The game cannot start, so please reload the page");
if (location.hash) openLink();
