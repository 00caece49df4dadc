// The npm package in real projects, installed and used as its README says.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { ROOT } from "../../../bindings/js/test/transcripts.js";
import { launch } from "./hosts.mjs";

const root = mkdtempSync(join(tmpdir(), "bundled-"));
const write = (name, text) => writeFileSync(join(root, name), text);
write("package.json", '{"type": "module"}');
execFileSync("npm", ["install", "--install-links", "--offline", "--silent", `${ROOT}target/npm`], { cwd: root });
const browser = await launch();
after(() => browser.close().then(() => rmSync(root, { recursive: true })));

const readme = readFileSync(`${ROOT}bindings/js/README.md`, "utf8");
const [imports, start] = readme.match(/## With a bundler.*?```js\n(.*?)```/s)[1].split("\n\n");
const PROGRAM = `${imports}
  import { convert, startFileReaders } from "minewire";
  import readers from "minewire/files.wasm?url";
  (async () => {
    ${start}
    await startFileReaders(readers);
    return engine.restore(await convert(".*")).reveal(0, 0).status;
  })().catch(String).then((text) => (document.title = text));`;

async function titleAt(address) {
  const page = await browser.newPage();
  await page.goto(address);
  await page.waitForFunction(() => document.title);
  return page.title().finally(() => page.close());
}

test("Vite's development server and its build", async (t) => {
  write("index.html", '<script type="module" src="main.js"></script>');
  write("main.js", PROGRAM);
  const local = { host: "127.0.0.1", port: 0 };
  const options = { root, logLevel: "error", server: local, preview: local };
  const development = await (await vite.createServer(options)).listen();
  t.after(() => development.close());
  assert.equal(await titleAt(development.resolvedUrls.local[0]), "won");
  await vite.build(options);
  const built = await vite.preview(options);
  t.after(() => built.close());
  assert.equal(await titleAt(built.resolvedUrls.local[0]), "won");
});

for (const [loader, program, title] of [
  ["file", PROGRAM, /^won$/],
  ["binary", PROGRAM, /^won$/],
  ["file", PROGRAM.replace("start(address)", "start()"), /say where the .wasm file is/],
])
  test(`esbuild with its ${loader} loader gives ${title}`, async (t) => {
    write("index.html", '<script src="bundle.js"></script>');
    write("main.js", program.replaceAll("?url", ""));
    const files = { absWorkingDir: root, entryPoints: ["main.js"], outfile: "bundle.js" };
    const context = await esbuild.context({ ...files, bundle: true, loader: { ".wasm": loader }, logLevel: "error" });
    t.after(() => context.dispose());
    const { port } = await context.serve({ servedir: root, host: "127.0.0.1", port: 0 });
    assert.match(await titleAt(`http://127.0.0.1:${port}/`), title);
  });
