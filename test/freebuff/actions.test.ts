import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { awkwardHome, copyPlugin, runAction } from "../support/freebuff.ts";
import { startRealHerdr } from "../support/real-herdr.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";
import { until } from "../support/until.ts";

const { HERDR_BIN } = process.env;
const loaderIn = (home) => join(home, ".agents/herdr-freebuff.mjs");
const filesIn = (home) => readdirSync(home, { recursive: true }).sort();

/** Plays Herdr's program. `args()` is what it was last called with. */
function fakeHerdr(ending = `echo '{"result":{"shown":true,"reason":"shown"}}'`) {
  const program = write(join(scratchDir(), "herdr"), `#!/bin/sh\nprintf '%s\\0' "$@" > "$0.args"\n${ending}`, 0o700);
  const args = () =>
    existsSync(`${program}.args`) ? readFileSync(`${program}.args`, "utf8").split("\0").slice(0, -1) : [];
  return { env: { HERDR_BIN_PATH: program }, args };
}

test("setup can run twice, and uninstall leaves only an empty folder", async () => {
  const home = scratchDir();
  expect(await runAction("setup", home)).toMatchObject({ status: 0 });
  const loader = readFileSync(loaderIn(home), "utf8");
  expect(await runAction("setup", home)).toMatchObject({ status: 0 });
  expect(readFileSync(loaderIn(home), "utf8")).toBe(loader);
  await runAction("uninstall", home);
  expect(filesIn(home)).toEqual([".agents"]);
  expect(await runAction("uninstall", home)).toEqual({ status: 0, output: "Nothing to remove.\n" });
});

test("uninstall keeps a folder that the user has put agents in", async () => {
  const { home } = awkwardHome();
  await runAction("setup", home);
  write(join(home, ".agents/mine.ts"), "");
  await runAction("uninstall", home);
  expect(filesIn(join(home, ".agents"))).toEqual(["mine.ts"]);
});

test.each(["file", "link"])(
  "someone else's %s is neither overwritten nor removed, and the alert says so",
  async (kind) => {
    const { home } = awkwardHome();
    const theirs = write(kind === "file" ? loaderIn(home) : join(home, ".agents/target"), "theirs");
    if (kind === "link") symlinkSync(theirs, loaderIn(home));
    const herdr = fakeHerdr();
    expect(await runAction("setup", home, herdr)).toMatchObject({ status: 1 });
    await runAction("uninstall", home);
    expect(readFileSync(loaderIn(home), "utf8")).toBe("theirs");
    expect(herdr.args()).toContainEqual(expect.stringContaining("left alone"));
  },
);

test("Herdr's start points the loader at a moved plugin, and never installs one", async () => {
  const { home } = awkwardHome();
  const root = copyPlugin();
  await runAction("refresh", home, { root });
  expect(existsSync(loaderIn(home))).toBe(false);
  await runAction("setup", home);
  await runAction("refresh", home, { root });
  expect(readFileSync(loaderIn(home), "utf8")).toContain(JSON.stringify(root));
});

test.each(['"$(api)"', "-x", "--session=other"])("notify names the workspace %s, as text", async (workspace_label) => {
  const herdr = fakeHerdr();
  const env = { ...herdr.env, HERDR_PLUGIN_CONTEXT_JSON: JSON.stringify({ workspace_label }) };
  const text = `${workspace_label} wants your attention.`;
  expect(await runAction("notify", scratchDir(), { env })).toEqual({ status: 0, output: `${text}\n` });
  expect(herdr.args()).toEqual(["notification", "show", "Freebuff", "--body", ` ${text}`, "--sound", "request"]);
});

test.skipIf(!HERDR_BIN).each(["-x", "--session=other"])(
  "a real Herdr shows the workspace %s in the alert",
  async (label) => {
    const herdr = await startRealHerdr(HERDR_BIN);
    const alerts = [];
    herdr.client.terminal.parser.registerOscHandler(9, (text) => alerts.push(text) > 0);
    await herdr.request("workspace.create", { label, focus: true });
    execFileSync(HERDR_BIN, ["plugin", "link", copyPlugin()], { env: herdr.env });
    execFileSync(HERDR_BIN, ["plugin", "action", "invoke", "freebuff.integration.notify"], { env: herdr.env });
    await until(() => alerts.length > 0);
    expect(alerts).toEqual([`Freebuff: ${label} wants your attention.`]);
  },
);

test.each([
  ["alerts are off", () => fakeHerdr(`echo '{"result":{"shown":false,"reason":"disabled"}}'`), "(disabled)"],
  ["Herdr's program fails", () => fakeHerdr("echo no server >&2; exit 1"), "(no server)"],
  ["Herdr's program is gone", () => ({ env: { HERDR_BIN_PATH: join(scratchDir(), "gone") } }), "ENOENT"],
])("when %s, an action succeeds and logs why there was no alert", async (_case, herdr, reason) => {
  expect(await runAction("setup", scratchDir(), herdr())).toEqual({
    status: 0,
    output: expect.stringContaining(reason),
  });
});

test("an old Node gets a clear message, as an alert too", async () => {
  const home = scratchDir();
  const preload = write(
    join(home, "old.cjs"),
    'Object.defineProperty(process.versions, "node", { value: "22.18.0" });',
  );
  const herdr = fakeHerdr();
  const result = await runAction("setup", home, {
    env: { NODE_OPTIONS: `--require ${preload}`, ...herdr.env },
  });
  expect(result).toEqual({ status: 1, output: expect.stringMatching(/needs Node 22.19 or later.* 22.18.0/) });
  expect(herdr.args().join(" ")).toMatch(/^notification show .*needs Node/);
});

test("a write that fails leaves the loader as it was, and no draft", async () => {
  const { home } = awkwardHome();
  await runAction("setup", home);
  const loader = readFileSync(loaderIn(home), "utf8");
  const fullDisk = `const fs = require("node:fs");
    const { writeFileSync } = fs;
    fs.writeFileSync = (path, text) => { writeFileSync(path, text.slice(0, 400)); throw new Error("ENOSPC"); };
    require("node:module").syncBuiltinESMExports();`;
  const env = { NODE_OPTIONS: `--require ${write(join(scratchDir(), "full-disk.cjs"), fullDisk)}` };
  expect(await runAction("setup", home, { env })).toEqual({ status: 1, output: "ENOSPC\n" });
  expect(readFileSync(loaderIn(home), "utf8")).toBe(loader);
  expect(filesIn(join(home, ".agents"))).toEqual(["herdr-freebuff.mjs"]);
});

test("the setup action works under node_modules, where Node itself will not run TypeScript", async () => {
  const home = scratchDir();
  const root = copyPlugin(join(home, "node_modules/plugin"));
  const herdr = fakeHerdr();
  expect(await runAction("setup", home, { root, env: herdr.env })).toMatchObject({ status: 0 });
  expect(filesIn(join(home, ".agents"))).toEqual(["herdr-freebuff.mjs"]);
});

test("the setup action says how to set up the other agents, and the check action raises no alert", async () => {
  expect((await runAction("setup", scratchDir())).output).toContain(`Kimchi and Pi, run scripts/setup in ${REPO}`);
  const herdr = fakeHerdr();
  expect(await runAction("check", scratchDir(), herdr)).toMatchObject({ status: 0 });
  expect(herdr.args()).toEqual([]);
});
