// Draws what the server sends, and sends what the player does. The rules are all in the engine.

/**
 * @typedef {{status: string, width: number, height: number, mines: number, flags: number,
 *   safe_left: number, moves: number, board: string[]}} State
 * @typedef {{x: number, y: number, kind: string, probability: number, flagged: boolean,
 *   clues?: [number, number][], needs_count?: boolean, win_chance?: number}} Hint
 * @typedef {{game: string, title: string, state: State, hint?: Hint, odds?: (number | null)[][],
 *   stats?: {bbbv: number, solved_bbbv: number}}} Table
 */

/** @type {Record<string, string>} */
const NAMES = { ".": "hidden", F: "flag", M: "mine", X: "exploded mine", W: "wrong flag" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", h: "hint", o: "odds", n: "new" };

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const board = byId("board");
const levels = [...document.querySelectorAll("button")].filter((button) => button.dataset.level);

/** @type {HTMLButtonElement[]} */
let cells = [];
/** @type {Table} */
let table;
let cursor = 0;
let queue = Promise.resolve();

/**
 * Requests go one at a time, and each is made up only when its turn comes, from the board as it is then.
 * @param {() => object} request
 */
function send(request) {
  board.ariaBusy = "true";
  const turn = queue.then(async () => {
    const body = { game: localStorage.game, odds: localStorage.odds === "true", noguess: byId("noguess").checked };
    const headers = { "content-type": "application/json" };
    const response = await fetch("play", { method: "POST", headers, body: JSON.stringify({ ...body, ...request() }) });
    table = await response.json();
    localStorage.game = table.game;
    draw();
  });
  const mine = (queue = turn
    .catch(() => void (byId("message").textContent = "The server does not answer. Is it running?"))
    .then(() => void (board.ariaBusy = String(queue !== mine))));
}

/** Opens a hidden cell, or with `flagging` flags it. Either way a number is chorded.
 * @param {number} index @param {boolean} flagging */
function press(index, flagging) {
  moveCursor(index);
  send(() => {
    const [x, y] = [index % table.state.width, Math.floor(index / table.state.width)];
    /** @type {Record<string, string>} */
    const actions = flagging ? { ".": "flag", F: "unflag" } : { ".": "reveal" };
    return { action: actions[table.state.board[y][x]] ?? "chord", x, y };
  });
}

/** @param {number} index */
function moveCursor(index) {
  cells[cursor].tabIndex = -1;
  cursor = index;
  cells[cursor].tabIndex = 0;
  cells[cursor].focus();
}

function draw() {
  const { state, title, hint } = table;
  if (cells.length !== state.width * state.height) layOut(state);
  if (hint) moveCursor(hint.y * state.width + hint.x);
  cells.forEach((cell, index) => drawCell(cell, index % state.width, Math.floor(index / state.width)));
  board.dataset.status = state.status;
  levels.forEach((button) => (button.ariaPressed = String(title.split(" ")[0] === button.dataset.level)));
  byId("odds").ariaPressed = String(localStorage.odds === "true");
  byId("undo").disabled = state.moves === 0;
  byId("hint").disabled = Boolean(table.stats);
  byId("counts").textContent = `${state.mines - state.flags} mines unflagged · ${state.safe_left} cells to open`;
  byId("message").textContent = hint ? explain(hint) : comment(table);
}

/** @param {State} state */
function layOut({ width, height }) {
  board.style.setProperty("--width", String(width));
  board.style.setProperty("--height", String(height));
  cursor = 0;
  cells = Array.from({ length: width * height }, (_, index) => {
    const cell = document.createElement("button");
    cell.tabIndex = index === cursor ? 0 : -1;
    cell.onclick = () => press(index, false);
    cell.oncontextmenu = () => press(index, true);
    return cell;
  });
  board.replaceChildren(...cells);
}

/** @param {HTMLElement} cell @param {number} x @param {number} y */
function drawCell(cell, x, y) {
  const { state, hint, odds } = table;
  const symbol = state.board[y][x];
  const risk = symbol === "." ? (odds?.[y][x] ?? null) : null;
  cell.dataset.symbol = symbol;
  cell.textContent = risk === null ? symbol.replace(/[^1-8]/, "") : percent(risk);
  cell.ariaLabel = `row ${y + 1}, column ${x + 1}: ${NAMES[symbol] ?? symbol}${risk === null ? "" : `, ${percent(risk)}%`}`;
  cell.style.setProperty("--risk", `${100 * (risk ?? 0)}%`);
  cell.classList.toggle("odds", risk !== null);
  cell.classList.toggle("dark", (risk ?? 0) > 0.55);
  cell.classList.toggle("hinted", hint?.x === x && hint.y === y);
  cell.classList.toggle("clue", hint?.clues?.some((clue) => clue[0] === x && clue[1] === y) ?? false);
}

/** Only a proof shows as 0 or 100. @param {number} chance @returns {string} */
function percent(chance) {
  return String(Number.isInteger(chance) ? 100 * chance : Math.min(99, Math.max(1, Math.round(100 * chance))));
}

/** @param {Hint} hint @returns {string} */
function explain({ kind, probability, flagged, clues = [], needs_count, win_chance }) {
  const flag = flagged ? " Take its flag off first." : "";
  if (kind === "opening") return `The blue cell is a good place to start.${flag}`;
  if (kind === "guess") {
    const outlook = win_chance ? ` Best play from here wins ${percent(win_chance)}% of games.` : "";
    return `Nothing is certain. The blue cell is the best guess, with a ${percent(probability)}% chance of a mine.${outlook}${flag}`;
  }
  const numbers = new Intl.ListFormat("en").format(clues.map(([x, y]) => table.state.board[y][x]));
  const reasons = [numbers && `the outlined ${numbers}`, needs_count && "the number of mines left"];
  return `The blue cell is safe: a mine there would not fit ${reasons.filter(Boolean).join(" and ")}.${flag}`;
}

/** @param {Table} table @returns {string} */
function comment({ state, stats, title }) {
  if (state.status === "won") return `You win, in ${state.moves} moves. The board's 3BV is ${stats?.bbbv}.`;
  if (state.status === "lost") return "That was a mine. Undo it, or start a new game.";
  const [level, day] = title.split(" ");
  if (level === "daily") return `The puzzle for ${day} is the same for everyone, and needs no guess.`;
  return state.status === "ready" ? "Open any cell. The first is always safe." : "";
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || !table) return;
  if (event.key in ARROWS) {
    const { width, height } = table.state;
    const [dx, dy] = ARROWS[event.key];
    const [x, y] = [(cursor % width) + dx, Math.floor(cursor / width) + dy];
    moveCursor(x >= 0 && x < width && y >= 0 && y < height ? y * width + x : cursor);
  } else if (key === "f") press(cursor, true);
  else if (key in SHORTCUTS) byId(SHORTCUTS[key]).click();
  else return;
  event.preventDefault();
}

document.onkeydown = onKey;
board.addEventListener("contextmenu", (event) => event.preventDefault());
levels.forEach((button) => (button.onclick = () => send(() => ({ action: "new", level: button.dataset.level }))));
byId("new").onclick = () => send(() => ({ action: "new", level: table?.title.split(" ")[0] }));
byId("undo").onclick = () => send(() => ({ action: "undo" }));
byId("hint").onclick = () => send(() => ({ action: "hint" }));
byId("odds").onclick = () => {
  localStorage.odds = localStorage.odds !== "true";
  send(() => ({ action: "show" }));
};
byId("noguess").checked = localStorage.noguess !== "false";
byId("noguess").onchange = () => {
  localStorage.noguess = byId("noguess").checked;
  if (table?.state.status === "ready") byId("new").click();
};
send(() => ({ action: "show" }));
