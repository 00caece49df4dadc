// A bot with no dependencies. Rate it with:
// minewire arena --game beginner --seeds 0..1000 --bot 'node examples/bot.mjs'
import { createInterface } from "node:readline";

const replies = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** @param {string} command @returns {Promise<{status: string, board: string[]}>} */
async function ask(command) {
  console.log(command);
  const { value, done } = await replies.next();
  return done ? process.exit() : JSON.parse(value); // Input ends when no board is left.
}

/** The cells that one number shows to be safe, or else the first that is no sure mine.
 * @param {string[]} board @returns {string[]} */
function choose(board) {
  const cells = board.flatMap((row, y) => [...row].map((symbol, x) => ({ x, y, symbol })));
  const hidden = cells.filter(({ symbol }) => symbol === ".").sort((a, b) => a.x - b.x);
  const numbers = cells
    .filter(({ symbol }) => symbol !== ".")
    .map(({ x, y, symbol }) => ({
      count: Number(symbol),
      near: hidden.filter((cell) => Math.abs(cell.x - x) <= 1 && Math.abs(cell.y - y) <= 1),
    }));
  const mines = new Set(numbers.flatMap(({ count, near }) => (near.length === count ? near : [])));
  const satisfied = numbers.filter(({ count, near }) => near.filter((cell) => mines.has(cell)).length === count);
  const safe = [...new Set(satisfied.flatMap(({ near }) => near))].filter((cell) => !mines.has(cell));
  const chosen = safe.length > 0 ? safe : hidden.filter((cell) => !mines.has(cell)).slice(0, 1);
  return chosen.map(({ x, y }) => `${x},${y}`);
}

for (;;) {
  let state = await ask("new beginner");
  while (state.status === "ready" || state.status === "playing") {
    state = await ask(`reveal ${choose(state.board).join(" ")}`);
  }
}
