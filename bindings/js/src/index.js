export { Engine } from "./engine.js";
export { CommandError } from "./errors.js";
export { convert, isReplay, readReplay } from "./files.js";

/**
 * @typedef {import("./replies.js").Action} Action
 * @typedef {import("./replies.js").Analysis} Analysis
 * @typedef {import("./replies.js").Cell} Cell
 * @typedef {import("./replies.js").Effort} Effort
 * @typedef {import("./replies.js").Evaluation} Evaluation
 * @typedef {import("./replies.js").First} First
 * @typedef {import("./replies.js").Format} Format
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./replies.js").Hello} Hello
 * @typedef {import("./replies.js").Hint} Hint
 * @typedef {import("./replies.js").Judgement} Judgement
 * @typedef {import("./replies.js").LoadOptions} LoadOptions
 * @typedef {import("./replies.js").NewOptions} NewOptions
 * @typedef {import("./replies.js").NoGuess} NoGuess
 * @typedef {import("./replies.js").Preset} Preset
 * @typedef {import("./replies.js").Rating} Rating
 * @typedef {import("./replies.js").Replay} Replay
 * @typedef {import("./replies.js").ReplayFormat} ReplayFormat
 * @typedef {import("./replies.js").Reply} Reply
 * @typedef {import("./replies.js").Review} Review
 * @typedef {import("./replies.js").State} State
 * @typedef {import("./replies.js").Stats} Stats
 * @typedef {import("./replies.js").Verdict} Verdict
 * @typedef {import("./replies.js").View} View
 */
