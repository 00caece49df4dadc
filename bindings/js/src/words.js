// Values as the words of a command. No value can become two words, or two lines.

/** @import {Cell} from "./options.js" */

/** @param {unknown} value @returns {string} */
function quote(value) {
  return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** @param {unknown} value @returns {string} */
export function number(value) {
  if (!Number.isSafeInteger(value)) throw new TypeError(`${quote(value)} is not a whole number`);
  return String(value);
}

/** @param {unknown} value @returns {string} */
export function word(value) {
  const text = typeof value === "string" || typeof value === "bigint" ? String(value) : number(value);
  if (!/^[^ \t\r\n\0]+$/.test(text)) throw new TypeError(`${JSON.stringify(text)} is not one word`);
  return text;
}

/** A word that stands alone, and so must not look like an option or a comment.
 * @param {string | string[]} value Rows are joined. @returns {string} */
export function bare(value) {
  if (typeof value !== "string" && !Array.isArray(value)) throw new TypeError(`expected text, and not ${quote(value)}`);
  const text = word(Array.isArray(value) ? value.join("/") : value);
  if (/[#=]/.test(text)) throw new TypeError(`${JSON.stringify(text)} has a # or an =`);
  return text;
}

/** @param {Cell[]} cells @returns {string} */
export function points(cells) {
  if (!Array.isArray(cells) || !cells.every((cell) => cell?.length === 2))
    throw new TypeError(`cells go in a list of pairs, such as [[3, 4]], and not as ${quote(cells)}`);
  return cells.map(([x, y]) => ` ${number(x)},${number(y)}`).join("");
}

/** ` key=value` for each value that is given. @param {object} values @returns {string} */
export function settings(values) {
  if (typeof values !== "object" || values === null || Array.isArray(values))
    throw new TypeError(`options go in an object, such as {view: "diff"}, and not as ${quote(values)}`);
  const spell = (/** @type {[string, any]} */ [key, value]) => {
    if (typeof value === "boolean") return value ? "on" : "off";
    if (key === "start") return points([value]).trim();
    return key === "position" ? bare(value) : word(value);
  };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.map((entry) => ` ${bare(entry[0])}=${spell(entry)}`).join("");
}

/** The arguments `x, y, options`, of which the cell and the options may each be left out.
 * @param {any[]} given @returns {string} */
export function cellAndSettings(given) {
  const [x, y, options = {}] = given;
  return given.length > 1 || typeof x === "number" ? points([[x, y]]) + settings(options) : settings(x ?? {});
}
