// The engine's explanations, cut into pages: one for each step of a proof.
import { isMistake } from "./words.js";

/** @import {Cell, Judgement, Move, ProofStep, Reasons, Table} from "./types.js" */

/** @param {Table} table @returns {Reasons | undefined} */
export function reasonsIn({ hint, explanation }) {
  if (hint) return { ...paged(hint), best: [hint.x, hint.y] };
  return explanation && { ...paged(explanation), subject: [explanation.x, explanation.y] };
}

/** @param {Move} move @param {number} number From 1. @param {Judgement[]} review @returns {Reasons} */
export function reasonsForMove([action, x, y], number, review) {
  const judged = review.find((judged) => judged.move === number);
  const plain = judged?.verdict === "safe" ? "was safe" : judged ? "was the first click" : `was to ${action} a cell`;
  const best = judged && isMistake(judged) ? judged.best : undefined;
  const { text = `Move ${number} ${plain}.`, steps = [] } = judged ?? {};
  // The verdict comes alone, with the move and the odds, before its proof marks any cell.
  const verdict = { text: steps.length > 0 ? text.split(steps[0].text)[0].trim() : text };
  return { pages: [verdict, ...steps], page: 0, subject: [x, y], best };
}

/** The text has the steps' sentences at its end. The conclusion before them shares the first step's page.
 * @param {{text: string, steps?: ProofStep[]}} explanation @returns {Reasons} */
function paged({ text, steps: [first, ...later] = [] }) {
  return { pages: [{ ...first, text: first ? text.split(first.text)[0] + first.text : text }, ...later], page: 0 };
}

/** Moves the end of the current page to the next, until what is left fits. A step's cells are marked
 * as proved only on its last page. @param {Reasons} reasons @param {(text: string) => boolean} fits */
export function fitPage({ pages, page }, fits) {
  const { text, clues } = pages[page];
  const ends = (/** @type {RegExp} */ pattern) => [...text.matchAll(pattern)].map(({ index }) => index).reverse();
  const end = [text.length, ...ends(/(?<=[.?]) /g), ...ends(/ /g)].find((end) => fits(text.slice(0, end)));
  if (end && end < text.length)
    pages.splice(page, 1, { clues, text: text.slice(0, end) }, { ...pages[page], text: text.slice(end + 1) });
}

/** The cells to mark, by their class. What earlier steps proved stays marked.
 * @param {Reasons} [reasons] @returns {Record<string, Cell[]>} */
export function marksOf({ pages, page, subject, best } = { pages: [], page: 0 }) {
  const shown = pages.slice(0, page + 1);
  return {
    clue: pages[page]?.clues ?? [],
    safe: shown.flatMap((step) => step.safe ?? []),
    mined: shown.flatMap((step) => step.mined ?? []),
    subject: subject ? [subject] : [],
    hinted: best ? [best] : [],
  };
}
