// The boxes that open over the page: the recent games, a link to share, and a custom size.
import { titleOf, toLink } from "./boards.js";
import { byId, create } from "./elements.js";
import { toFile } from "./files.js";
import { recent, remove } from "./records.js";
import { allTabs } from "./store.js";
import { clock, complaint, exactTime, plural } from "./words.js";

/** @import {GameRecord, State} from "./types.js" */

const SIZES = /** @type {const} */ (["width", "height", "mines"]);
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (byId(id).closest("dialog"));

/** @param {(record: GameRecord) => void} onChoice @param {() => void} onDelete */
export function listGames(onChoice, onDelete) {
  byId("recent").replaceChildren(...recent().map((record) => rowFor(record, onChoice, onDelete)));
  const best = Object.entries(allTabs.get("best") ?? {}).sort();
  byId("best").replaceChildren(
    ...best.map(([title, ms]) => create("li", { textContent: `${title}: ${exactTime(ms)}` })),
  );
  dialog("recent").showModal();
}

/** @param {GameRecord} record @param {(record: GameRecord) => void} onChoice @param {() => void} onDelete
 * @returns {HTMLElement} */
function rowFor(record, onChoice, onDelete) {
  const { board, fileName, status, isReplay, moves, ms, changed = 0 } = record;
  const outcome = isReplay ? "replay" : status?.replace(/ready|playing/, "unfinished");
  const facts = [outcome, plural(moves.length, "move"), clock(ms), new Date(changed).toLocaleString()];
  const opener = create("button", { textContent: fileName ?? titleOf(board), onclick: () => onChoice(record) });
  opener.append(create("small", { textContent: facts.filter(Boolean).join(" · ") }));
  const remover = create("input", { type: "button", value: "Delete" });
  const row = create("div", {});
  row.append(opener, remover);
  remover.onclick = () => {
    if (!confirm("Delete this game for good?")) return;
    remove(record);
    row.remove();
    onDelete();
  };
  return row;
}

/** @param {GameRecord} record @param {State} state */
export async function share(record, state) {
  const link = toLink(record);
  if (!link) throw new Error("open a cell first, since the mines are laid around it");
  byId("promise").textContent = state.rules?.fair
    ? "This link starts as your game did. In a fair game a guess can move the mines, so they may end up elsewhere."
    : "This link gives the same board.";
  byId("link").textContent = link;
  byId("copied").hidden = true;
  dialog("link").showModal();
  // A browser may refuse, and the player can then copy the link by hand.
  await navigator.clipboard?.writeText(link).then(
    () => (byId("copied").hidden = false),
    () => {},
  );
}

/** @param {GameRecord} record */
export function download(record) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(toFile(record))}`;
  create("a", { href, download: "minewire-save.txt" }).click();
}

/** The form stays open until `start` has succeeded. @param {State} state @param {(size: object) => Promise<void>} start */
export function askForSize(state, start) {
  for (const name of SIZES) byId(name).valueAsNumber = state[name];
  byId("refusal").textContent = "";
  byId("cancel").onclick = () => dialog("size").close();
  byId("size").onsubmit = (event) => {
    event.preventDefault();
    start(Object.fromEntries(SIZES.map((name) => [name, byId(name).valueAsNumber]))).then(
      () => dialog("size").close(),
      (error) => (byId("refusal").textContent = complaint("That board cannot be made", error)),
    );
  };
  dialog("size").showModal();
}
