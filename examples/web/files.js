// Games as files. A saved game is the engine's commands, and a comment with what only the page knows.
import { begin, script } from "./commands.js";
import { recordFor, recordForSave } from "./records.js";

/** @import {Cell, FileContent, GameRecord, Move} from "./types.js" */

const COMMENT = "# page: ";
const AIDS = ["undo", "hints", "odds"];

/** @param {GameRecord} record @returns {string} */
export function toFile({ board, moves, ms, clicks, aids, isReplay, isUntimed, caveat }) {
  const kept = { board, ms, clicks, aids, isReplay, isUntimed, caveat, times: moves.map((move) => move[3]) };
  return [...script({ ...board }, moves), COMMENT + JSON.stringify(kept), ""].join("\n");
}

/** @param {string} fileName @param {string} text
 * @param {FileContent} content What the engine read in it. @returns {GameRecord} */
export function fromFile(fileName, text, { script, layout, time_ms, move_times_ms, clicks, caveat }) {
  // These words say nothing about the game itself.
  const matters = (/** @type {string} */ word) => !/^(view=|labels=|cascade=on$)/.test(word);
  const lines = script.split("\n").filter((line) => line && line !== "show");
  const [first, ...rest] = lines.map((line) => line.split(" ").filter(matters));
  if (layout) {
    const caveat = "The file does not say where the mines are, so they were laid to fit its numbers.";
    return recordFor({ setup: `load ${layout} ${first[1]}` }, { fileName, caveat });
  }
  const saved = commentIn(text);
  const times = saved?.times ?? move_times_ms;
  const moves = rest.map(([action, x, y, ruling], index) => {
    return /** @type {Move} */ ([action, +x, +y, times?.[index], ruling?.slice("ruling=".length)]);
  });
  if (saved) return recordForSave(saved.board, { ...saved.progress, moves, ...(saved.isFile && { fileName }) });

  const options = first.slice(2);
  const start = /** @type {Cell | undefined} */ (options[0]?.slice("start=".length).split(",").map(Number));
  const isPlain = first[0] === "load" && options.every((word) => word.startsWith("start="));
  const board = isPlain ? { layout: first[1], start } : { setup: first.join(" ") };
  if (!clicks) return recordFor(board, { fileName, moves, isUntimed: moves.length > 0 });
  const allClicks = clicks.left + clicks.right + clicks.double;
  return recordFor(board, { fileName, moves, ms: time_ms, clicks: allClicks, caveat, isReplay: true });
}

/** What `toFile` wrote, unless the comment is missing or damaged, or is about another board. @param {string} text */
function commentIn(text) {
  try {
    const kept = JSON.parse(text.split(COMMENT)[1].split("\n")[0]);
    const { board, ms, clicks, caveat } = kept;
    const isSound = text.split(/\r?\n/).includes(begin(board)) && [ms, clicks].every(Number.isFinite);
    const progress = {
      ms,
      clicks,
      aids: AIDS.filter((aid) => kept.aids.includes(aid)),
      isReplay: Boolean(kept.isReplay),
      isUntimed: Boolean(kept.isUntimed),
      caveat: caveat && String(caveat),
    };
    const times = kept.times.map((/** @type {unknown} */ time) => (Number.isFinite(time) ? time : undefined));
    return isSound ? { board, progress, times, isFile: !board.day && !board.seed } : undefined;
  } catch {
    return undefined;
  }
}
