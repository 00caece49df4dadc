// Steps through a reviewed game. It holds no rules: `page.rs` has worked everything out.

/**
 * @typedef {[x: number, y: number]} Cell
 * @typedef {{clues: Cell[], safe: Cell[], mined: Cell[], text: string}} Step
 * @typedef {object} Move
 * @property {string} action
 * @property {Cell} cell
 * @property {string} name The cell, as the sentences name it.
 * @property {[x: number, y: number, symbol: string][]} changes
 * @property {string} [verdict] A flag has none of these.
 * @property {boolean} [mistake]
 * @property {Cell | null} [best]
 * @property {string | null} [text]
 * @property {Step[]} [steps]
 * @property {number[] | null} [odds] Before the move, in percent, row by row.
 * @typedef {{board: string[], columns: string[], rows: string[], key: string, moves: Move[], opens_at: number}} Game
 * @typedef {{cells: Cell[], colour: string, name: string}} Mark
 */

/** Of a larger board, only this much around the marked cells is drawn. */
const MOST_CELLS_A_SIDE = 100;
const NUMBER_COLOURS = ["", "#1d4ed8", "#15803d", "#dc2626", "#312e81", "#7f1d1d", "#0f766e", "#111827", "#64748b"];
/** @type {Record<string, string>} */
const PICTURES = { F: "⚑", M: "✹", X: "✹", W: "✗" };
/** @type {Record<string, string>} */
const TITLES = {
  opening: "the first click",
  safe: "provably safe",
  good_guess: "a good guess",
  poor_guess: "a poor guess",
  needless_guess: "a needless guess",
  blunder: "a blunder",
};

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {Game} */
const { board, moves, opens_at, ...labels } = JSON.parse(byId("game").textContent ?? "");
const [width, height] = [board[0].length, board.length];
/** The move that is about to be made, from 0, and the step of its proof, from 1. Step 0 is the verdict. */
let [at, step] = [opens_at, 0];

/** @param {number} move @param {number} [proofStep] */
function go(move, proofStep = 0) {
  at = Math.max(0, Math.min(move, moves.length));
  step = Math.max(0, Math.min(proofStep, moves[at]?.steps?.length ?? 0));
  draw();
}

/** @param {1 | -1} direction @returns {number | undefined} */
function nextMistake(direction) {
  for (let index = at + direction; moves[index]; index += direction) if (moves[index].mistake) return index;
}

function draw() {
  const move = moves[at];
  const steps = move?.steps ?? [];
  const what = move && (TITLES[move.verdict ?? ""] ?? move.action);
  const title = move ? `Move ${at + 1} of ${moves.length}: ${what}` : "How it ended";
  byId("title").textContent = step ? `Why: step ${step} of ${steps.length}` : title;
  const text = steps[step - 1]?.text ?? move?.text ?? (move ? `${move.action} ${move.name}` : "");
  // A no-break space keeps the two numbers of a cell on one line.
  byId("text").textContent = text.replaceAll(/(\(\d+,) /g, "$1\u00a0");
  byId("slider").max = String(moves.length);
  byId("slider").value = String(at);
  byId("earlier").disabled = at === 0;
  byId("later").disabled = !move;
  byId("earlier-mistake").disabled = nextMistake(-1) === undefined;
  byId("later-mistake").disabled = nextMistake(1) === undefined;
  byId("earlier-step").hidden = step === 0;
  byId("later-step").hidden = steps.length === 0;
  byId("later-step").disabled = step === steps.length;
  byId("later-step").textContent = step ? "Next step ›" : "Show why ›";

  const marks = currentMarks().filter(({ cells }) => cells.length);
  const key = marks.map(({ colour, name }) => `<span style="--colour: ${colour}">${name}</span>`).join(" ");
  byId("legend").innerHTML =
    `${key} ${labels.key}${!step && move?.odds ? " Small numbers are each cell's chance of a mine, in percent." : ""}`;
  drawBoard(marks);
}

/** The most important comes first. @returns {Mark[]} */
function currentMarks() {
  const { cell, best, steps = [] } = moves[at] ?? moves[at - 1] ?? {};
  if (step) {
    const { clues, safe, mined } = steps[step - 1];
    return [
      { cells: safe, colour: "#047857", name: "safe" },
      { cells: mined, colour: "#dc2626", name: "mine" },
      { cells: clues, colour: "#2563eb", name: "numbers used" },
    ];
  }
  return [
    { cells: cell ? [cell] : [], colour: "#9333ea", name: moves[at] ? "the move" : "the last move" },
    { cells: best && moves[at] ? [best] : [], colour: "#047857", name: "a better move" },
  ];
}

/** Each cell's symbol before the move. In a proof, cells that are proved so far are `M` or `✓`. @returns {string[][]} */
function symbols() {
  const rows = board.map((row) => [...row]);
  for (const { changes } of moves.slice(0, at)) for (const [x, y, symbol] of changes) rows[y][x] = symbol;
  for (const { safe, mined } of moves[at]?.steps?.slice(0, step) ?? []) {
    for (const [x, y] of safe) rows[y][x] = "✓";
    for (const [x, y] of mined) rows[y][x] = "M";
  }
  return rows;
}

/** The columns or rows to draw. @param {number} middle @param {number} side @returns {number[]} */
function span(middle, side) {
  const first = Math.max(0, Math.min(middle - MOST_CELLS_A_SIDE / 2, side - MOST_CELLS_A_SIDE));
  return Array.from({ length: Math.min(side, MOST_CELLS_A_SIDE) }, (_, index) => first + index);
}

/** @param {Mark[]} marks */
function drawBoard(marks) {
  const table = /** @type {HTMLTableElement} */ (document.querySelector("table"));
  const [middleX, middleY] = marks[0]?.cells[0] ?? [0, 0];
  const [columns, rows] = [span(middleX, width), span(middleY, height)];
  const [shown, odds] = [symbols(), step ? undefined : moves[at]?.odds];
  const heading = columns.map((x) => `<th>${labels.columns[x]}`).join("");
  const cells = (/** @type {number} */ y) => columns.map((x) => tile(shown[y][x], odds?.[y * width + x])).join("");
  table.style.cssText = `--columns: ${columns.length + 1}; --rows: ${rows.length + 1}`;
  table.innerHTML = `<tr><th>${heading}${rows.map((y) => `<tr><th>${labels.rows[y]}${cells(y)}`).join("")}`;
  // The most important come last, so they end up in sight.
  for (const { cells, colour } of marks.reverse()) {
    for (const [x, y] of cells) {
      const cell = table.rows[rows.indexOf(y) + 1].cells[columns.indexOf(x) + 1];
      if (cell.tagName === "TH") continue;
      cell.classList.add("mark");
      cell.style.boxShadow = `inset 0 0 0 3px ${colour}`;
      byId("board").scrollBy(overhang(cell));
    }
  }
}

/** How far the board must scroll to show a cell with its neighbours. The page itself must not scroll.
 * @param {HTMLElement} cell @returns {ScrollToOptions} */
function overhang(cell) {
  const [box, frame] = [cell.getBoundingClientRect(), byId("board").getBoundingClientRect()];
  const left = Math.min(0, box.left - 2 * box.width - frame.left) || Math.max(0, box.right + box.width - frame.right);
  const top = Math.min(0, box.top - 2 * box.height - frame.top) || Math.max(0, box.bottom + box.height - frame.bottom);
  return { left, top };
}

/** @param {string} symbol @param {number | undefined} percent @returns {string} */
function tile(symbol, percent) {
  const picture = PICTURES[symbol] ?? symbol.replace(/[.0]/, "");
  if (/\d/.test(symbol)) return `<td style="background: #fff; color: ${NUMBER_COLOURS[+symbol]}">${picture}`;
  if (symbol === "X") return `<td style="background: #dc2626; color: #fff">${picture}`;
  if (percent === undefined) return `<td style="background: ${symbol === "W" ? "#fde047" : "#b6c2d2"}">${picture}`;
  const fill = percent ? `hsl(${45 - 0.7 * percent} 85% ${88 - 0.55 * percent}%)` : "#bbf7d0";
  return `<td class="small" style="background: ${fill}; color: ${percent > 65 ? "#fff" : "inherit"}">${picture}${percent}`;
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  earlier: () => go(at - 1),
  later: () => go(at + 1),
  "earlier-mistake": () => go(nextMistake(-1) ?? at),
  "later-mistake": () => go(nextMistake(1) ?? at),
  "earlier-step": () => go(at, step - 1),
  "later-step": () => go(at, step + 1),
};
/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "earlier",
  ArrowRight: "later",
  "[": "earlier-mistake",
  "]": "later-mistake",
  ArrowUp: "earlier-step",
  ArrowDown: "later-step",
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = action;
byId("slider").oninput = () => go(byId("slider").valueAsNumber);
document.onkeydown = (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  BUTTONS[KEYS[event.key]]();
};
draw();
