/** The engine refused a command or a file, and nothing changed. `code` is the protocol's error code.
 * For a file, `cause` may be a more exact word, such as `needs_mine_count`. */
export class CommandError extends Error {
  /** @param {string} code @param {string} message @param {string} [cause] */
  constructor(code, message, cause) {
    super(message, cause ? { cause } : {});
    this.name = "CommandError";
    this.code = code;
  }
}

/** @type {Record<string, string>} */
const ADVICE = {
  needs_mine_count: ". If this is a game in progress, give the option mines",
  ambiguous_grid: '. To take a board at face value, give the option from: "grid"',
  ambiguous_format: ". Say which with the option from",
};

/** Calls a function of a WebAssembly module, which throws its errors as text.
 * @template T @param {() => T} call @returns {T} */
export function withErrors(call) {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const [code, cause, ...words] = thrown.split(" ");
    if (cause === "not_a_save") throw new TypeError(words.join(" "));
    throw new CommandError(code, words.join(" ") + (ADVICE[cause] ?? ""), cause);
  }
}
