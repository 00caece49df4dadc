// Finding and making elements.

export const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
export const levelButtons = [...document.querySelectorAll("button")].filter((button) => button.dataset.level);

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @returns {HTMLElementTagNameMap[Tag]} */
export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** @param {string} id @returns {boolean} */
export function isOn(id) {
  return byId(id).ariaPressed === "true";
}

/** @param {string} id @param {boolean} on */
export function turn(id, on) {
  byId(id).ariaPressed = String(on);
}
