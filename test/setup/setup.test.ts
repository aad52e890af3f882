import { existsSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { areAlertsOff } from "../../src/herdr/config.ts";
import { runAction } from "../support/freebuff.ts";
import { freshClone, LINKS, LOADER, newMachine } from "../support/machine.ts";
import { startRealHerdr } from "../support/real-herdr.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";
import { FOLDER_NOTE, LOADER_VERSIONS, storedLoader } from "../support/stored-loaders.ts";

const EVERYTHING = { atomic: "0.9.15", kimchi: "1", pi: "1", freebuff: "1", herdr: "0.9.5" };
const { HERDR_BIN } = process.env;
const filesIn = (tree) => tree.filter((entry) => entry.includes(": "));

test("it sets up every agent, can run twice, passes its own check, and remove takes out every file", () => {
  const { home, clone, herdr, setup, tree, put } = newMachine(EVERYTHING);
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
  expect(herdr().root).toBe(clone);
  const after = tree();
  expect(after).toEqual(expect.arrayContaining(before));

  expect([setup().status, setup("check").status]).toEqual([0, 0]);
  expect(tree()).toEqual(after);
  expect(setup("remove").status).toBe(0);
  expect(filesIn(tree())).toEqual(filesIn(before));
  expect(herdr().root).toBeUndefined();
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
  link(LINKS.kimchi, home);
  put(LOADER, "theirs");
  const before = tree();
  const { status, output } = setup();
  expect(status).toBe(1);
  expect(output.match(/^fault/gm)).toHaveLength(3);
  expect(existsSync(join(home, LINKS.pi))).toBe(true);
  setup("remove");
  expect(filesIn(tree())).toEqual(filesIn(before));
});

test("another copy is left as it is, also where Atomic gets it from Pi's folder", async () => {
  const { home, setup, tree, link, put } = newMachine({ atomic: "0.9.15", kimchi: "1", pi: "1", freebuff: "1" });
  const other = freshClone();
  link(LINKS.pi, other);
  put(".config/kimchi/harness/settings.json", { packages: ["git:example.com/someone/herdr-atomic-reporter"] });
  await runAction("setup", home, { root: other });
  const before = tree();
  expect(setup().output.match(/left alone/g)).toHaveLength(4);
  expect(setup("remove").output).toMatch(/Atomic: still has .*\.pi\/agent/);
  expect(tree()).toEqual(before);
});

test("links that were made by hand, the released way, pass the check, and Pi's alone serves Atomic", () => {
  const { clone, setup, link } = newMachine({ atomic: "0.9.15", pi: "1" });
  link(LINKS.pi, clone);
  expect(setup("check")).toMatchObject({ status: 0 });
});

const PI_FILE = ".pi/agent/extensions/herdr-agent-state.ts";
const removing = ({ home }, path) => rmSync(join(home, path), { recursive: true });
const putting = (text) => (machine, path) => {
  rmSync(join(machine.home, path), { force: true });
  machine.put(path, text);
};
function linkingNowhere(machine, path) {
  unlinkSync(join(machine.home, path));
  machine.link(path, "/nowhere");
}
const runningSetup = (machine) => machine.setup();
const movingAndRunningSetup = (machine, path) => [removing(machine, path), machine.setup()];

/** Each has the file that is to be named, how the fault comes about, the fix that is to be named, and doing that fix. */
const FAULTS = {
  "a missing link": [
    LINKS.kimchi,
    ({ home }, path) => unlinkSync(join(home, path)),
    "missing. Run scripts/setup.",
    runningSetup,
  ],
  "a dangling link": [LINKS.kimchi, linkingNowhere, "is a broken link. Run scripts/setup.", runningSetup],
  "a dangling link beside another copy": [
    LINKS.kimchi,
    (machine, path) => [linkingNowhere(machine, path), machine.link(`${path}-2`, freshClone())],
    "is a broken link. Run scripts/setup.",
    runningSetup,
  ],
  "something else in the link's place": [
    LINKS.kimchi,
    ({ home, put }, path) => [unlinkSync(join(home, path)), put(path, "theirs")],
    "Move it, and run scripts/setup.",
    movingAndRunningSetup,
  ],
  "a second copy in Pi's folder": [
    ".pi/agent/extensions/old",
    ({ link }, path) => link(path, freshClone()),
    "Remove all but one",
    ({ home }, path) => unlinkSync(join(home, path)),
  ],
  "a second copy as a package, in a file with a byte order mark": [
    ".atomic/agent/settings.json",
    ({ put }, path) => put(path, `\ufeff${JSON.stringify({ packages: [{ source: freshClone() }] })}\r\n`),
    "Remove all but one",
    putting({ packages: [] }),
  ],
  "Kimchi's bridge": [
    ".config/kimchi/harness/extensions/herdr-agent-state.ts",
    putting('"herdr:pi"'),
    "bridge",
    removing,
  ],
  "Herdr's own Pi reporter": [PI_FILE, putting('"herdr:pi"'), "Run: herdr integration uninstall pi", removing],
  "that reporter under another name": [".pi/agent/extensions/mine.ts", putting('"herdr:pi"'), "Remove it.", removing],
  "the fallback file": [
    ".atomic/extensions/renamed.ts",
    putting(readFileSync(join(REPO, "reference/legacy-prototype.ts"), "utf8")),
    "fallback file",
    removing,
  ],
  "a missing loader": [LOADER, removing, "missing. Run scripts/setup.", runningSetup],
  "a dangling link in the loader's place": [LOADER, linkingNowhere, "missing. Run scripts/setup.", runningSetup],
  "someone else's loader": [LOADER, putting("theirs"), "Move it, and run scripts/setup.", movingAndRunningSetup],
  "a plugin whose folder is gone": [
    LOADER,
    ({ herdr }) => herdr({ root: "/gone" }),
    "gone. Run scripts/setup.",
    runningSetup,
  ],
  "a config that Herdr drops": [
    ".config/herdr/config.toml",
    ({ herdr }) => herdr({ broken: true }),
    "herdr config check",
    ({ herdr }) => herdr({ broken: false }),
  ],
};

test.each(Object.entries(FAULTS))(
  "check fails on %s, changes nothing, and names the file and a fix that cures it",
  (_name, [path, cause, fix, cure]) => {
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
    cure(machine, path);
    expect(machine.setup("check")).toMatchObject({ status: 0 });
  },
);

test("check says that it has found a link, and not that the agent loads it", () => {
  const { setup } = newMachine({ pi: "1", freebuff: "1" });
  setup();
  expect(setup("check").output).toMatch(/^ok +Pi: found .*type \/herdr-reporter/);
  expect(setup("check").output).not.toMatch(/Pi:? loads/);
});

test("setup itself fails on Herdr's own Pi reporter", () => {
  const { setup, put } = newMachine({ pi: "1" });
  put(PI_FILE, '"herdr:pi"');
  expect(setup()).toEqual({ status: 1, output: expect.stringContaining("herdr integration uninstall pi") });
});

test("check fails when Herdr's server cannot run the plugin", () => {
  const { setup, herdr } = newMachine(EVERYTHING);
  setup();
  herdr({ action: { status: "failed", error: "No such file or directory" } });
  expect(setup("check")).toEqual({ status: 1, output: expect.stringMatching(/fault .*No such file.*PATH needs Node/) });
});

test.each([
  ["setup", [], 4],
  ["remove", ["remove"], 0],
])("after the clone has moved, %s deals with all that leads nowhere", (_name, args, filesLeft) => {
  const machine = newMachine({ ...EVERYTHING, herdr: HERDR_BIN ?? "0.9.5" });
  machine.setup();
  machine.moveClone();
  expect(machine.setup(...args).status).toBe(0);
  const ours = filesIn(machine.tree()).filter((entry) => /^[^:]*herdr-(atomic-reporter|freebuff)/.test(entry));
  expect(ours.map((entry) => entry.includes(machine.clone))).toEqual(Array(filesLeft).fill(true));
  const { plugins } = JSON.parse(machine.run(join(machine.bin, "herdr"), "plugin", "list", "--json").output).result;
  expect(plugins.map(({ plugin_root }) => plugin_root)).toEqual(filesLeft ? [machine.clone] : []);
});

test("remove leaves a copy that Herdr has installed, which uninstalling would delete", () => {
  const { setup, herdr, clone } = newMachine(EVERYTHING);
  herdr({ root: clone, source: "github" });
  expect(setup("remove").output).toContain("left Herdr's own copy");
  expect(herdr().root).toBe(clone);
});

const KIMCHI_FOLDER = ".config/kimchi/harness";
const inKimchisShell = (home) => ({
  PI_CODING_AGENT_DIR: join(home, KIMCHI_FOLDER),
  KIMCHI_CODING_AGENT_DIR: join(home, KIMCHI_FOLDER),
});

test.each([
  ["a quoted ~", () => ({ ATOMIC_CODING_AGENT_DIR: "~/a", PI_CODING_AGENT_DIR: "~/p" }), ["a", KIMCHI_FOLDER, "p"]],
  ["Pi's variable, which Atomic takes too", () => ({ PI_CODING_AGENT_DIR: "~/p" }), ["p", KIMCHI_FOLDER, "p"]],
  [
    "Kimchi's, which it ignores",
    () => ({ KIMCHI_CODING_AGENT_DIR: "/k" }),
    [".atomic/agent", KIMCHI_FOLDER, ".pi/agent"],
  ],
  ["Kimchi's shell", inKimchisShell, [".atomic/agent", KIMCHI_FOLDER, ".pi/agent"]],
  [
    "Kimchi's shell, started with Pi's variable",
    (home) => ({ ...inKimchisShell(home), KIMCHI_ORIGINAL_PI_CODING_AGENT_DIR: "~/p" }),
    ["p", KIMCHI_FOLDER, "p"],
  ],
])("with %s, each agent's folder is the one that it uses", (_name, variables, folders) => {
  const env = {};
  const { home, setup } = newMachine({ atomic: "0.9.15", kimchi: "1", pi: "1" }, env);
  Object.assign(env, variables(home));
  const links = [...setup().output.matchAll(/linked(?:, at)? (.*)/g)].map(([, link]) => link);
  expect(links).toEqual(folders.map((folder) => join(home, folder, "extensions/herdr-atomic-reporter")));
});

test("it runs through a link on the PATH, and with no sh", () => {
  const { bin, clone, home, run } = newMachine({ pi: "1" });
  symlinkSync(join(clone, "scripts/setup"), join(bin, "reporter-setup"));
  expect(run("reporter-setup").status).toBe(0);
  expect(readlinkSync(join(home, LINKS.pi))).toBe(clone);
  expect(run("node", join(clone, "scripts/setup.cjs"), "check").status).toBe(0);
  expect(run("reporter-setup", "--help")).toEqual({
    status: 0,
    output: expect.stringContaining("Usage: scripts/setup"),
  });
});

test.each([
  ["", true],
  ['[ui.toast]\n# delivery = "system"\ndelay_seconds = 2', true],
  ["[ui.toast]\r\ndelivery='off'\r\n", true],
  ["[ui.sound]\nenabled = true", true],
  ['[ui.toast] # not "off"\ndelivery = "system" # was delivery = "off"', false],
  ['[ui]\ntoast = { delivery = "terminal" }', false],
  ['ui = { accent = "#fff", alert = { delivery = "terminal" } }', false],
  ['ui.toast.delivery = "herdr"', false],
  ["[ui.toast]\nenabled = true", false],
  ['[ui.toast]\n"delivery" = """system"""', false],
])("with the config %j, alerts are called off: %s", (config, isOff) => {
  expect(areAlertsOff({ HERDR_CONFIG_PATH: write(join(scratchDir(), "config.toml"), config) })).toBe(isOff);
});

test.skipIf(!HERDR_BIN)("on a real Herdr, check finds three faults, and each fix cures its own", async () => {
  const env = {};
  const { home, bin, setup, run, put } = newMachine({ pi: "1", freebuff: "1", herdr: HERDR_BIN }, env);
  const faults = () => setup("check").output.match(/^fault.*/gm) ?? [];
  setup();
  const withoutNode = await startRealHerdr(HERDR_BIN, { home, client: false, env: { PATH: scratchDir() } });
  env.HERDR_SOCKET_PATH = withoutNode.socketPath;
  run("herdr", "integration", "install", "pi");
  put(".config/herdr/config.toml", "[ui.toast]\n[ui.toast]\n");
  expect(faults()).toEqual(
    [/PATH needs Node/, /uninstall pi/, /config check/].map((text) => expect.stringMatching(text)),
  );

  run("herdr", "integration", "uninstall", "pi");
  run("herdr", "server", "stop");
  // This writes the config anew, with a key that Herdr does not know.
  const restarted = await startRealHerdr(HERDR_BIN, { home, client: false, env: { PATH: bin }, config: "odd = 1" });
  env.HERDR_SOCKET_PATH = restarted.socketPath;
  expect(setup("check")).toEqual({ status: 0, output: expect.stringContaining("Herdr's server ran the plugin") });
});

test("an old Herdr, alerts that are off and Atomic's built-in are advice, which goes when they do", () => {
  const adviceOf = ({ setup }) => {
    setup();
    const { status, output } = setup("check");
    expect(status).toBe(0);
    return output.match(/^advice.*/gm) ?? [];
  };
  expect(adviceOf(newMachine({ atomic: "0.10.4", herdr: "0.8.2" }))).toEqual(
    [/built-in reporter sets the state/, /upgrade to 0\.9\.2/, /alerts are off/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  const configured = newMachine({ atomic: "0.10.4", herdr: "0.9.5" });
  configured.put(".atomic/agent/settings.json", { herdr: { enabled: false } });
  configured.put(".config/herdr/config.toml", '[ui.toast]\ndelivery = "terminal"\n');
  expect(adviceOf(configured)).toEqual([]);
});

test("setup itself says that Atomic's built-in sets the state, and how to switch", () => {
  expect(newMachine({ atomic: "0.10.4" }).setup().output).toMatch(/advice Atomic: .*built-in.*"enabled": false/);
});

test("an old Node, or none, gets a clear message and another way in", () => {
  const preload = write(
    join(scratchDir(), "old.cjs"),
    'Object.defineProperty(process.versions, "node", { value: "20.1.0" });',
  );
  const { bin, clone, setup, tree } = newMachine(EVERYTHING, { NODE_OPTIONS: `--require ${preload}` });
  const { status, output } = setup();
  expect(status).toBe(1);
  expect(output).toContain("needs Node 22.19 or later, and found 20.1.0");
  expect(output).toContain(`atomic install '${clone}'`);
  rmSync(join(bin, "node"));
  expect(setup()).toEqual({ status: 1, output: expect.stringContaining("found none") });
  expect(tree()).toEqual([]);
});

test("a word that is no command changes nothing", () => {
  const { setup, tree } = newMachine(EVERYTHING);
  expect(setup("chek")).toEqual({ status: 2, output: expect.stringContaining("Usage:") });
  expect(tree()).toEqual([]);
});

test("in a terminal of hc, check says what applies there", () => {
  const { setup } = newMachine(EVERYTHING, { HC_TERMINAL_ID: "t1" });
  setup();
  expect(setup("check")).toEqual({ status: 0, output: expect.stringMatching(/OSC 7501.*\n.*Atomic .* from 0\.9\.28/) });
});

test.each(LOADER_VERSIONS)("a stored loader of version %i is no fault, and is renewed and removed", (version) => {
  const { home, setup, put, clone } = newMachine({ freebuff: "1" });
  setup();
  const current = readFileSync(join(home, LOADER), "utf8");
  const stored = storedLoader(version, clone);
  put(LOADER, stored + FOLDER_NOTE);
  const verdict = stored === current ? /ok +Freebuff: found/ : /advice .*by another version/;
  expect(setup("check")).toEqual({ status: 0, output: expect.stringMatching(verdict) });
  setup();
  expect(readFileSync(join(home, LOADER), "utf8")).toBe(current);
  put(LOADER, stored + FOLDER_NOTE);
  setup("remove");
  expect(existsSync(join(home, LOADER))).toBe(false);
});
