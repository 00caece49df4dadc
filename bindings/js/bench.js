// Expert games by `strong`, from WebAssembly beside the program, by CPU time. Usage: node bench.js PROGRAM
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Engine } from "../../target/npm/index.js";

const GAMES = 1500;
const lines = Array.from({ length: GAMES }, (_, seed) => [`new expert ${seed}`, "auto guess=on"]).flat();
const engine = await Engine.start();

/** @returns {number} */
function wasm() {
  const before = process.cpuUsage();
  lines.forEach((line) => engine.reply(line));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** @returns {number} */
function native() {
  const timed = 'TIMEFORMAT="%U %S"; { time "$0" >/dev/null; } 2>&1';
  const times = execFileSync("bash", ["-c", timed, process.argv[2]], { input: lines.join("\n"), encoding: "utf8" });
  return times.split(" ").reduce((sum, time) => sum + Number(time), 0);
}

const rounds = [0, 1, 2].map(() => [wasm(), native()]);
const [ours, theirs] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
const size = gzipSync(readFileSync(new URL("../../target/npm/wasm/engine_bg.wasm", import.meta.url))).length;
console.log(`WebAssembly: ${(size / 1000).toFixed(0)} KB gzipped, ${(GAMES / ours).toFixed(0)} games a second,`);
console.log(`${(ours / theirs).toFixed(2)} times the program's CPU time`);
