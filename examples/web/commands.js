// Requests as engine commands. Each is built from whole numbers, fixed words and strings of a fixed
// alphabet, so nothing that a page or a link says can become a command of its own.

/** @typedef {Record<string, unknown>} Request */

export const MOVES = ["reveal", "flag", "unflag", "chord"];
/** A page has a button for each cell. */
const LONGEST_SIDE = 100;
/** The first line of a saved game. No value can hold a space or a line break. */
const SETUP =
  /^(?:new (\d+) (\d+) \d+|load ([.M/]+))(?: (?:first|cascade|noguess|fair|start|position|seed|seed_json)=[^\0- ]+)*$/;

export class BadRequest extends Error {}

/** The game on a `Board`. @param {Request} board @returns {string} */
export function begin(board) {
  return `${beginning(board)} labels=a1`;
}

/** @param {Request} board @returns {string} */
function beginning({ day, setup, layout, width, height, mines, seed, noguess, fair, start }) {
  if (day !== undefined) return `new intermediate ${matching(/^\d{4}-\d\d-\d\d$/, day, "day")} noguess=hard start=8,8`;
  const click = Array.isArray(start) ? ` start=${whole(start[0])},${whole(start[1])}` : "";
  if (setup !== undefined) {
    const [line, columns, rows, laid] = SETUP.exec(matching(SETUP, setup, "setup")) ?? [];
    if (laid) checkLayout(laid);
    else checkSize(Number(columns), Number(rows));
    return line + click;
  }
  if (layout !== undefined) return `load ${checkLayout(matching(/^[.M/]+$/, layout, "layout"))}${click}`;
  checkSize(whole(width), whole(height));
  const rules = `first=zero noguess=${noguess ? "on" : "off"}${fair ? " fair=on" : ""}${click}`;
  return `new ${width} ${height} ${whole(mines)} seed=${matching(/^[\w-]{1,64}$/, seed, "seed")} ${rules}`;
}

/** The commands that make a game again. @param {Request} board @param {unknown[][]} moves @returns {string[]} */
export function script(board, moves) {
  return [begin(board), ...moves.map(move)];
}

/** @param {unknown[]} made @returns {string} */
function move([action, x, y, , ruling]) {
  const option = ruling ? ` ruling=${matching(/^[\w,]+$/, ruling, "ruling")}` : "";
  return `${oneOf(MOVES, action)} ${whole(x)} ${whole(y)}${option}`;
}

/** @param {Request} request @returns {string} */
export function commandFor({ action, x, y }) {
  const name = oneOf([...MOVES, "undo", "hint", "explain", "show", "review"], action);
  if (name === "explain") return `explain ${whole(x)} ${whole(y)} flags=on`;
  if (MOVES.includes(name)) return `${name} ${whole(x)} ${whole(y)}`;
  return { hint: "explain flags=on", review: "review explain=on" }[name] ?? name;
}

/** @param {unknown} given @returns {number} */
export function whole(given) {
  if (typeof given !== "number" || !Number.isSafeInteger(given)) throw new BadRequest("expected a whole number");
  return given;
}

/** @param {string} layout @returns {string} */
export function checkLayout(layout) {
  const rows = layout.split("/");
  checkSize(rows[0].length, rows.length);
  return layout;
}

/** @param {number} width @param {number} height */
function checkSize(width, height) {
  if (Math.max(width, height) > LONGEST_SIDE) throw new BadRequest(`a side may have up to ${LONGEST_SIDE} cells here`);
}

/** @param {RegExp} pattern @param {unknown} given @param {string} name @returns {string} */
function matching(pattern, given, name) {
  if (typeof given !== "string" || !pattern.test(given)) throw new BadRequest(`its ${name} is malformed`);
  return given;
}

/** @param {string[]} words @param {unknown} given @returns {string} */
function oneOf(words, given) {
  const word = words.find((word) => word === given);
  if (!word) throw new BadRequest(`expected one of: ${words.join(", ")}`);
  return word;
}
