// Every command in the project's transcripts, with the program's reply to it.
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

/** A list of sessions. Each has `lines` as bytes, since some are no text, and `replies`. */
export function sessions() {
  const files = [
    "tests/transcripts/",
    "tests/transcripts/suite/",
    "tests/release-1.0/transcripts/",
    "tests/release-1.1/transcripts/",
  ].flatMap((folder) =>
    readdirSync(ROOT + folder)
      .filter((name) => name.endsWith(".txt"))
      .map((name) => ROOT + folder + name),
  );
  const cases = files.flatMap((file) => readFileSync(file, "latin1").split(/^## /m));
  const commands = cases.map((text) => text.split("\n").filter((line) => line.startsWith(">")));
  return commands
    .filter((lines) => lines.length)
    .map((lines) => {
      const bytes = lines.map((line) => Buffer.from(`${line.replace(/^> ?/, "")}\n`, "latin1"));
      const { stdout } = spawnSync(process.env.MINEWIRE ?? "minewire", { input: Buffer.concat(bytes), maxBuffer: 1e9 });
      const replies = String(stdout).trimEnd().split("\n");
      // The program stops at `quit`.
      return { lines: bytes.slice(0, replies.length).map((line) => [...line]), replies };
    });
}
