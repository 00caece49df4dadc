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
  return { ...paged({ text: `Move ${number} ${plain}.`, ...judged }), subject: [x, y], best };
}

/** The text has the steps' sentences at its end. What comes before them gets a page of its own.
 * @param {{text: string, steps?: ProofStep[]}} explanation @returns {Reasons} */
function paged({ text, steps = [] }) {
  const lead = steps.length > 0 ? text.split(steps[0].text)[0].trim() : text;
  return { pages: lead ? [{ text: lead }, ...steps] : steps, page: 0 };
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
