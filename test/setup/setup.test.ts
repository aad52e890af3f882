import { existsSync, mkdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runAction } from "../support/freebuff.ts";
import { freshClone, LINKS, LOADER, newMachine } from "../support/machine.ts";
import { REPO, write } from "../support/scratch.ts";

const EVERYTHING = { atomic: "0.9.15", kimchi: "1", pi: "1", freebuff: "1", herdr: "0.9.5" };

test("it sets up every agent, can run twice, passes its own check, and remove leaves the home as it was", () => {
  const { home, clone, registry, setup, tree, put } = newMachine(EVERYTHING);
  put(".pi/agent/settings.json", { theme: "dark" });
  put(".config/other/file", "theirs");
  const before = tree();

  const first = setup();
  expect(first.status).toBe(0);
  expect(first.output).toMatch(
    /^ok +Atomic: .*\nok +Kimchi: .*\nok +Pi: .*\nok +Freebuff: .*\nok +Freebuff: .*\nnext /,
  );
  for (const link of Object.values(LINKS)) expect(readlinkSync(join(home, link))).toBe(clone);
  expect(readFileSync(join(home, LOADER), "utf8")).toContain(JSON.stringify(clone));
  expect(readFileSync(registry, "utf8")).toContain(clone);
  const after = tree();
  expect(after).toEqual(expect.arrayContaining(before));

  expect([setup().status, setup("check").status]).toEqual([0, 0]);
  expect(tree()).toEqual(after);
  expect(setup("remove").status).toBe(0);
  expect(tree()).toEqual(before);
  expect(existsSync(registry)).toBe(false);
  expect(setup("remove")).toEqual({ status: 0, output: "next   There was nothing to remove.\n" });
});

test("an agent is found by its folder too, and one that is not installed gets nothing", () => {
  const { home, setup } = newMachine();
  for (const folder of [".config/kimchi", ".config/manicode"]) mkdirSync(join(home, folder), { recursive: true });
  const { status, output } = setup();
  expect(status).toBe(0);
  expect(output).toMatch(/Atomic: not installed[\s\S]*Herdr was not found/);
  expect([LINKS.kimchi, LOADER, ".atomic", ".pi"].map((path) => existsSync(join(home, path)))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("neither setup nor remove touches what is in the way, and the other agents are still set up", () => {
  const { home, setup, tree, put, link } = newMachine(EVERYTHING);
  put(`${LINKS.atomic}/notes.txt`, "theirs");
  link(LINKS.kimchi, "/nowhere");
  put(LOADER, "theirs");
  const before = tree();
  const { status, output } = setup();
  expect(status).toBe(1);
  expect(output.match(/^fault/gm)).toHaveLength(3);
  expect(existsSync(join(home, LINKS.pi))).toBe(true);
  setup("remove");
  expect(tree()).toEqual(before);
});

test("another copy is left as it is, also where Atomic gets it from Pi's folder", async () => {
  const { home, setup, tree, link, put } = newMachine({ atomic: "0.9.15", kimchi: "1", pi: "1", freebuff: "1" });
  const other = freshClone();
  link(LINKS.pi, other);
  put(".config/kimchi/harness/settings.json", { packages: ["git:example.com/someone/herdr-atomic-reporter"] });
  await runAction("setup", home, { root: other });
  const before = tree();
  expect(setup().output.match(/left alone/g)).toHaveLength(4);
  expect(setup("remove").output).toMatch(/Atomic: still loads .*\.pi\/agent/);
  expect(tree()).toEqual(before);
});

test("links that were made by hand, the released way, pass the check, and Pi's alone serves Atomic", () => {
  const { clone, setup, link } = newMachine({ atomic: "0.9.15", pi: "1" });
  link(LINKS.pi, clone);
  expect(setup("check")).toMatchObject({ status: 0 });
});

const FAULTS = {
  "a missing link": [LINKS.kimchi, "Run scripts/setup", ({ home }, path) => rmSync(join(home, path))],
  "a dangling link": [
    LINKS.kimchi,
    "leads nowhere. Remove it",
    ({ home, link }, path) => {
      rmSync(join(home, path));
      link(path, "/nowhere");
    },
  ],
  "a second copy in Pi's folder": [
    ".pi/agent/extensions/old",
    "Remove all but one",
    ({ link }, path) => link(path, freshClone()),
  ],
  "a second copy as a package": [
    ".atomic/agent/settings.json",
    "Remove all but one",
    ({ put }, path) => put(path, { packages: [{ source: freshClone() }] }),
  ],
  "Kimchi's bridge": [
    ".config/kimchi/harness/extensions/herdr-agent-state.ts",
    "bridge",
    ({ put }, path) => put(path, 'const source = "herdr:pi";'),
  ],
  "the fallback file": [
    ".atomic/extensions/renamed.ts",
    "fallback file",
    ({ put }, path) => put(path, readFileSync("reference/legacy-prototype.ts", "utf8")),
  ],
  "the old wrapper": [
    ".local/bin/freebuff",
    "wrapper",
    ({ put }, path) => put(path, "#!/bin/sh\nherdr pane report-agent"),
  ],
  "a missing loader": [LOADER, "Run scripts/setup", ({ home }, path) => rmSync(join(home, path))],
};

test.each(Object.entries(FAULTS))(
  "check fails on %s, names the file and the fix, and changes nothing",
  (_name, [path, fix, cause]) => {
    const machine = newMachine(EVERYTHING);
    machine.setup();
    cause(machine, path);
    const before = machine.tree();
    const { status, output } = machine.setup("check");
    expect(status).toBe(1);
    const [line] = output.match(/^fault.*/m);
    expect(line).toContain(join(machine.home, path));
    expect(line).toContain(fix);
    expect(machine.tree()).toEqual(before);
  },
);

test("an old Herdr, toasts that are off and Atomic's built-in are advice, which goes when they do", () => {
  const adviceOf = ({ setup }) => {
    setup();
    const { status, output } = setup("check");
    expect(status).toBe(0);
    return output.match(/^advice.*/gm) ?? [];
  };
  expect(adviceOf(newMachine({ atomic: "0.10.4", herdr: "0.8.2" }))).toEqual(
    [/built-in reporter has the pane/, /does not restore/, /toasts are off/].map((text) => expect.stringMatching(text)),
  );
  const configured = newMachine({ atomic: "0.10.4", herdr: "0.9.5" });
  configured.put(".atomic/agent/settings.json", { herdr: { enabled: false } });
  configured.put(".config/herdr/config.toml", '[ui.toast]\ndelivery = "system"\n');
  expect(adviceOf(configured)).toEqual([]);
});

test("setup itself says that Atomic's built-in has the dot, and how to switch", () => {
  expect(newMachine({ atomic: "0.10.4" }).setup().output).toMatch(/advice Atomic: .*built-in.*"enabled": false/);
});

test("an old Node gets a clear message and the line to run by hand", () => {
  const { bin, clone, setup, tree } = newMachine(EVERYTHING);
  rmSync(join(bin, "node"));
  write(join(bin, "node"), '#!/bin/sh\n[ "$1" = --version ] && echo v20.1.0', 0o700);
  const { status, output } = setup();
  expect(status).toBe(1);
  expect(output).toContain("needs Node 22.19 or later, and found v20.1.0");
  expect(output).toContain(`ln -sn '${clone}' ~/.atomic/agent/extensions/herdr-atomic-reporter`);
  expect(tree()).toEqual([]);
});

test("a word that is no command changes nothing", () => {
  const { setup, tree } = newMachine(EVERYTHING);
  expect(setup("chek")).toEqual({ status: 2, output: expect.stringContaining("Usage:") });
  expect(tree()).toEqual([]);
});

test("in a terminal of hc, check says what applies there, and that a loader of version 1 does nothing", () => {
  const { setup, put, clone } = newMachine(EVERYTHING, { HC_TERMINAL_ID: "t1" });
  setup();
  expect(setup("check")).toEqual({ status: 0, output: expect.stringMatching(/OSC 7501.*\n.*Atomic .* from 0\.9\.28/) });
  const released = readFileSync(join(REPO, "test/fixtures/freebuff-loader-v1.mjs"), "utf8");
  put(LOADER, released.replace('PLUGIN_ROOT = ""', `PLUGIN_ROOT = ${JSON.stringify(clone)}`));
  expect(setup("check")).toEqual({ status: 1, output: expect.stringMatching(/fault .*from another version/) });
});
