import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { awkwardHome, copyPlugin, runAction } from "../support/freebuff.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";
import { startStandIn } from "../support/stand-in.ts";

const loaderIn = (home) => join(home, ".agents/herdr-freebuff.mjs");
const filesIn = (home) => readdirSync(home, { recursive: true }).sort();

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
  "someone else's %s is neither overwritten nor removed, and the toast says so",
  async (kind) => {
    const { home } = awkwardHome();
    const theirs = write(kind === "file" ? loaderIn(home) : join(home, ".agents/target"), "theirs");
    if (kind === "link") symlinkSync(theirs, loaderIn(home));
    const herdr = await startStandIn();
    expect(await runAction("setup", home, herdr)).toMatchObject({ status: 1 });
    await runAction("uninstall", home);
    expect(readFileSync(loaderIn(home), "utf8")).toBe("theirs");
    expect(herdr.requests).toMatchObject([
      { method: "notification.show", body: expect.stringContaining("left alone") },
    ]);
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

test("notify names the focused workspace, as text", async () => {
  const herdr = await startStandIn();
  const env = { ...herdr.env, HERDR_PLUGIN_CONTEXT_JSON: JSON.stringify({ workspace_label: '"$(api)"' }) };
  await runAction("notify", scratchDir(), { env });
  expect(herdr.requests).toMatchObject([{ title: "Freebuff", body: '"$(api)" wants your attention.' }]);
});

test("an old Node gets a clear message, as a toast too", async () => {
  const home = scratchDir();
  const preload = write(
    join(home, "old.cjs"),
    'Object.defineProperty(process.versions, "node", { value: "22.18.0" });',
  );
  const herdr = write(join(home, "herdr"), '#!/bin/sh\necho "$@" > "$HOME/toast"', 0o700);
  const result = await runAction("setup", home, {
    env: { NODE_OPTIONS: `--require ${preload}`, HERDR_BIN_PATH: herdr },
  });
  expect(result).toEqual({ status: 1, output: expect.stringMatching(/needs Node 22.19 or later.* 22.18.0/) });
  expect(readFileSync(join(home, "toast"), "utf8")).toMatch(/^notification show .*needs Node/);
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

test("under node_modules, where Node will not run TypeScript, the error comes as a toast", async () => {
  const home = scratchDir();
  const root = copyPlugin(join(home, "node_modules/plugin"));
  const herdr = write(join(home, "herdr"), '#!/bin/sh\necho "$@" > "$HOME/toast"', 0o700);
  expect(await runAction("setup", home, { root, env: { HERDR_BIN_PATH: herdr } })).toMatchObject({ status: 1 });
  expect(readFileSync(join(home, "toast"), "utf8")).toMatch(/did not load: .*node_modules/);
});

test("the setup action says how to set up the other agents, and the check action raises no toast", async () => {
  expect((await runAction("setup", scratchDir())).output).toContain(`Kimchi and Pi, run scripts/setup in ${REPO}`);
  const herdr = await startStandIn();
  expect(await runAction("check", scratchDir(), herdr)).toMatchObject({ status: 0 });
  expect(herdr.requests).toEqual([]);
});
