/** The engine refused a command or a file, and nothing changed. `code` is the protocol's error code. */
export class CommandError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "CommandError";
    this.code = code;
  }
}
