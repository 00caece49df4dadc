// The package as `build` leaves it, against the program that MINEWIRE names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { CommandError, Engine, convert, isReplay, readReplay } from "../../../target/npm/index.js";
import { ROOT, sessions } from "./transcripts.js";

const REPLAY = "Width: 3\n0*0\n0 lc (0 0)\n0 lr (0 0)\n1 lc (40 0)\n1.5 lr (40 0)";

test("every transcript gives the program's bytes", async () => {
  const all = sessions();
  assert.ok(all.length > 100);
  for (const { lines, replies } of all) {
    const engine = await Engine.start();
    assert.deepEqual(
      lines.map((line) => engine.reply(Uint8Array.from(line))),
      replies,
    );
  }
});

test("the module is small, and has the package's version", async () => {
  assert.ok(gzipSync(readFileSync(`${ROOT}target/npm/wasm/engine_bg.wasm`)).length < 360_000);
  const { version } = JSON.parse(readFileSync(`${ROOT}target/npm/package.json`));
  assert.equal((await Engine.start()).hello().version, version);
});

test("games have typed methods", async () => {
  const engine = await Engine.start();
  const game = engine.load(["....", "...M"], { cascade: false });
  assert.deepEqual(game.reveal(2, 0).board, ["..1.", "...."]);
  assert.deepEqual(game.flag(3, 1, { view: "diff" }).diff, [[3, 1, "F"]]);
  assert.equal(game.chord(2, 0).safe_left, 2);
  assert.equal(game.unflag(3, 1).flags, 0);
  assert.deepEqual(
    [game.hint().kind, game.analyze().mined, game.evaluate([[0, 0]]).moves[0].probability],
    ["safe", [[3, 1]], 0],
  );
  assert.deepEqual([game.sample(1)[0], game.copy({ redeal: 1 }).peek()], [game.peek(), game.peek()]);
  assert.deepEqual([game.undo().moves, game.undo({ to: 1 }).moves], [3, 1]);
  assert.deepEqual(engine.restore(game.save().join("\r\n")).state.board, game.state.board);
  game.auto({ guess: true, effort: "fast" });
  assert.ok(game.isOver && game.review().moves.length > 1 && game.stats({ zini: true }).zini === 2);
  assert.match(game.render("svg"), /^<svg/);
  game.close();
  assert.throws(() => game.show(), { code: "no_game" });

  assert.deepEqual(engine.analyze(".1.", 1).probability, [[0.5, null, 0.5]]);
  assert.equal(engine.hint(["..", "11"], 1).win_chance, engine.evaluate(["..", "11"], 1).moves[0].win_chance);
  assert.deepEqual([engine.sample("1.", 1, 1), engine.render("1.", 1)], [[[".M"]], "   0 1\n0| 1 ."]);
  assert.equal(engine.new(9, 9, 10, { seed: 42, start: [0, 0] }).state.safe_left, 49);
  assert.notEqual(engine.new("expert").seed, (await Engine.start()).new("expert").seed);
});

test("cells are explained, and a fair game moves its mines", async () => {
  const engine = await Engine.start();
  const game = engine.load("M.M/...", { position: ".../121", labels: "a1" });
  assert.deepEqual([game.explain().kind, game.explain(0, 0, { lang: "zh" }).kind], ["safe", "mine"]);
  assert.equal(game.explain({ lang: "en" }).text, engine.explain(".../121", 2, 1, 0, { labels: "a1" }).text);
  assert.throws(() => game.explain(0), TypeError);
  game.reveal(0, 0);
  assert.match(game.review({ explain: true }).moves[0].text, /So a1 is a mine/);
  assert.equal(engine.load("M./..", { position: "../11", fair: true }).reveal(0, 0).status, "won");
});

test("restore keeps any seed, and a failed one leaves no game behind", async () => {
  const engine = await Engine.start();
  const seed = "今日\u3000#1";
  assert.equal(engine.restore(engine.new("beginner", { seed }).save()).seed, seed);
  assert.throws(() => engine.restore(["load .M", "reveal 5 5"]), { code: "out_of_bounds" });
  assert.throws(() => engine.ask("show game=js:2"), { code: "no_game" });
});

test("no argument smuggles in a word or a line", async () => {
  const engine = await Engine.start();
  const game = engine.new("beginner");
  for (const text of ["a b", "a\nquit", "", "a\0"]) {
    const calls = [
      () => engine.new("beginner", { seed: text }),
      () => engine.new("beginner", { [text]: 1 }),
      () => engine.new(text),
      () => engine.load([text]),
      () => engine.analyze(text, 1),
      () => game.reveal(text, 0),
      () => game.reveal(0.5, 0),
    ];
    calls.forEach((call) => assert.throws(call, TypeError));
  }
  assert.throws(
    () => game.reveal(9, 0),
    (error) => error instanceof CommandError && error.code === "out_of_bounds",
  );
});

test("an argument of the wrong shape is refused, and not dropped", async () => {
  const engine = await Engine.start();
  const game = engine.new("beginner", { start: [0, 0] });
  for (const [call, message] of [
    [() => engine.new("beginner", 42), /options go in an object.* 42$/],
    [() => engine.new({ width: 9, height: 9, mines: 10 }), /"width":9.* is not a whole number/],
    [() => engine.hint("1.", 1, "deep"), /options go in an object/],
    [() => game.auto(true), /options go in an object/],
    [() => game.reveal(8, 8, 7, 7), /options go in an object/],
    [() => game.render({ odds: true }), /expected text/],
    [() => game.evaluate([3, 4]), /list of pairs/],
    [() => new Engine(), /Engine.start/],
  ])
    assert.throws(call, { name: "TypeError", message });
  await assert.rejects(convert(".*", "mbf"), /options go in an object/);
  await assert.rejects(convert(".*", { into: "mbf" }), /from, to and mines/);
  assert.deepEqual([game.state.moves, "game" in game.state, String(game)], [0, false, game.render()]);
});

test("board files and replays are read", async () => {
  assert.equal(await convert(await convert(".*..\n...*", { to: "mbf" })), "load .M../...M\n");
  assert.equal(await convert("#1#", { mines: 1 }), "analyze position=.1. mines=1\n");
  await assert.rejects(convert(".*\n."), { code: "bad_argument", message: /line 2/ });
  assert.deepEqual([await isReplay(REPLAY), await isReplay(".*")], [true, false]);
  const { layout, moves, clicks } = await readReplay(REPLAY);
  assert.deepEqual([layout, moves[1], clicks.left], [[".M."], { action: "reveal", x: 2, y: 0, time_ms: 1500 }, 2]);
  // This format's bits are shuffled by sines, which each platform works out in its own way.
  assert.equal((await readReplay(readFileSync(`${ROOT}tests/fuzz/inputs/replays/mvf-2007`))).time_ms, 4560);
});

/** Each script needs a process of its own, since a module is loaded only once. */
function runModule(script, ...flags) {
  const start = `import { Engine } from "./index.js"; import { readFileSync } from "node:fs";`;
  const words = [...flags, "--input-type=module", "-e", start + script];
  return execFileSync(process.execPath, words, { cwd: `${ROOT}target/npm`, encoding: "utf8" });
}

test("the module may be given as a path, as bytes, or compiled", () => {
  const path = '"wasm/engine_bg.wasm"';
  for (const source of [path, `readFileSync(${path})`, `new WebAssembly.Module(readFileSync(${path}))`])
    assert.equal(runModule(`console.log((await Engine.start(${source})).hello().name)`), "minewire\n");
  assert.match(runModule('await Engine.start("README.md").catch(console.log)'), /README.md is not WebAssembly/);
});

test("an engine that has run out of memory says that it is dead, and a new one works", () => {
  const script = `
    const [engine, other] = [await Engine.start(), await Engine.start()];
    for (const job of [() => engine.new(4096, 4096, 1), () => engine.hello(), () => other.hello()])
      try { job(); } catch (error) { console.log(error.message); }
    console.log((await Engine.start()).new("expert").state.status);`;
  assert.match(runModule(script, "--wasm-max-mem-pages=200"), /^(the engine is dead.*\n){3}ready\n$/);
});

test("the tarball, installed elsewhere, runs the README's example and passes tsc", (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "minewire-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const run = (program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" });
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--silent", run("npm", "pack", "--silent", `${ROOT}target/npm`).trim());
  const example = readFileSync(`${ROOT}bindings/js/README.md`, "utf8").match(/```js\n(.*?)```/s)[1];
  const misuse =
    '// @ts-expect-error\ngame.reveal("4", 4);\nexport const state: import("minewire").State = game.state;';
  writeFileSync(join(cwd, "bot.js"), example);
  writeFileSync(join(cwd, "typed.ts"), example + misuse);
  assert.match(run(process.execPath, "bot.js"), /"seed":"seed".*\nwon /);
  const tsc = `${ROOT}bindings/js/node_modules/typescript/bin/tsc`;
  run(process.execPath, tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts");
});
