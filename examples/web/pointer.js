// How a mouse or a finger picks a cell.

/** @import {Cell} from "./types.js" */
/** @typedef {"open" | "flag" | "chord"} Gesture */
/**
 * @typedef {object} Surface
 * @property {(event: PointerEvent) => Cell | undefined} cellAt
 * @property {(cell?: Cell, gesture?: Gesture) => void} hold Shows which cells a release would act on.
 * @property {(cell: Cell, gesture: Gesture) => void} press
 */

/** By the number of a mouse's button. @type {Gesture[]} */
const GESTURES = ["open", "chord", "flag"];
const LONG_PRESS_MS = 400;
/** A finger that moves further than this is scrolling. */
const SLOP_PIXELS = 10;

/** @param {HTMLElement} element @param {Surface} surface */
export function watchPointer(element, { cellAt, hold, press }) {
  /** @type {{began: PointerEvent, gesture: Gesture, timer?: number} | undefined} */
  let held;

  function cancel() {
    window.clearTimeout(held?.timer);
    held = undefined;
    hold();
  }

  /** @param {PointerEvent} event @param {Gesture} gesture */
  function finish(event, gesture) {
    cancel();
    const cell = cellAt(event);
    if (cell) press(cell, gesture);
  }

  element.onpointerdown = (event) => {
    cancel();
    // On a Mac, a click with Control is the right button.
    const gesture = event.ctrlKey ? "flag" : GESTURES[event.button];
    if (!gesture || !event.isPrimary) return;
    if (gesture === "flag") return finish(event, gesture);
    held = { began: event, gesture };
    element.setPointerCapture(event.pointerId);
    hold(cellAt(event), gesture);
    if (event.pointerType !== "mouse") held.timer = window.setTimeout(() => finish(event, "flag"), LONG_PRESS_MS);
  };
  element.onpointermove = (event) => {
    if (!held) return;
    const distance = Math.hypot(event.clientX - held.began.clientX, event.clientY - held.began.clientY);
    if (event.pointerType === "mouse") hold(cellAt(event), held.gesture);
    else if (distance > SLOP_PIXELS) cancel();
  };
  // A mouse acts where it is released. A finger rolls a little, so it acts where it came down.
  element.onpointerup = (event) => held && finish(event.pointerType === "mouse" ? event : held.began, held.gesture);
  element.onpointercancel = cancel;
  // Left alone, the browser would open its menu, scroll with the middle button, or move the focus.
  element.oncontextmenu = element.onmousedown = (event) => event.preventDefault();
}
