import { spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass } from "../support/fake-host.ts";

vi.mock("../../src/herdr/socket.ts", () => import("../support/fake-socket.ts"));

/** The sources that send a state or a release in a turn and a quit. */
async function heardFrom(options) {
  const host = await fakeHost(options);
  await host.startRun();
  await host.quit();
  const speaking = host.herdr.requests.filter(({ method }) => method.includes("agent"));
  return [...new Set(speaking.map(({ source, agent = "" }) => `${source} ${agent}`))];
}
const ATOMIC = ["herdr:atomic atomic"];

test.each([
  ["atomic", "herdr:atomic atomic"],
  ["atomic-rpc", "herdr:atomic atomic"],
  ["kimchi", "herdr:kimchi kimchi"],
  ["pi", "herdr:pi pi"],
  ["Tau", "custom:tau tau"],
  ["/opt/my fork", "custom:my-fork my-fork"],
])("a host titled %s reports as %s", async (name, identity) => {
  expect(await heardFrom({ name })).toEqual([identity]);
});

test("a context that only presents is not the root", async () => {
  expect(await heardFrom({ ctx: { isPresentationOnly: true } })).toEqual([]);
});

test.each([
  ["a live agent in this pane", "w1:p1", () => process.ppid, []],
  ["a live agent in another pane", "w1:p2", () => process.ppid, ATOMIC],
  ["an agent that has exited", "w1:p1", () => spawnSync("true").pid, ATOMIC],
])("started by %s", async (_name, pane, pid, heard) => {
  const marker = JSON.stringify({ pane: `/fake.sock ${pane}`, pid: pid() });
  expect(await heardFrom({ env: { HERDR_ATOMIC_OWNER: marker } })).toEqual(heard);
});

const OURS = "/home/me/.atomic/agent/extensions/herdr-atomic-reporter/index.ts";
const INLINE = "<inline:Herdr>";
const settingsFiles = (global, project) => ({
  create: () => ({ getGlobalSettings: () => ({ herdr: global }), getProjectSettings: () => ({ herdr: project }) }),
});

test.each([
  ["0.9.18 has none", { VERSION: "0.9.18" }, ATOMIC],
  ["0.9.20 runs it", { VERSION: "0.9.20", paths: [OURS] }, []],
  ["0.10.4 runs it", { VERSION: "0.10.4" }, []],
  ["a source build lists it", { VERSION: "0.0.0", paths: [INLINE, OURS] }, []],
  ["a source build does not", { VERSION: "0.0.0", paths: [OURS] }, ATOMIC],
  ["it has no Herdr binary", { VERSION: "0.9.20", binPath: "" }, ATOMIC],
  ["it is switched off", { VERSION: "0.9.20", getSettings: () => ({ herdr: { enabled: false } }) }, ATOMIC],
  ["it is off in a file", { VERSION: "0.9.20", SettingsManager: settingsFiles({ enabled: false }) }, ATOMIC],
  [
    "the project turns it on",
    { VERSION: "0.9.20", SettingsManager: settingsFiles({ enabled: false }, { enabled: true }) },
    [],
  ],
  ["0.9.19 stands down for us", { VERSION: "0.9.19", paths: [INLINE, OURS] }, ATOMIC],
  ["0.9.20-alpha.3 stands down", { VERSION: "0.9.20-alpha.3", paths: ["/x/herdr-agent-state.ts"] }, ATOMIC],
  ["0.9.20-alpha.4 does not", { VERSION: "0.9.20-alpha.4", paths: [INLINE, OURS] }, []],
  ["0.9.19 does not know us by another name", { VERSION: "0.9.19", paths: [INLINE, "/x/dot/index.ts"] }, []],
])("Atomic's built-in: %s", async (_name, { paths, getSettings, binPath = "/bin/herdr", ...exports }, heard) => {
  playAtomic(exports);
  const ctx = { getExtensionPaths: paths && (() => paths) };
  expect(await heardFrom({ ctx, api: { getSettings }, env: { HERDR_BIN_PATH: binPath } })).toEqual(heard);
});

test("switching the built-in off takes effect at the next reload", async () => {
  playAtomic({ VERSION: "0.9.20" });
  const herdr = { enabled: true };
  const host = await fakeHost({ api: { getSettings: () => ({ herdr }) }, env: { HERDR_BIN_PATH: "/bin/herdr" } });
  expect(host.herdr.timeline).toEqual([]);
  herdr.enabled = false;
  await host.restart("reload");
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle"]);
});

test("a reload that starts the successor first keeps the row and the work", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", { active: true });
  const old = host.instance;
  host.instance = await host.load();
  await host.send("herdr:busy", { active: true });
  await host.emit("session_start", { reason: "reload" });
  await old.emit("session_shutdown", { reason: "reload" });
  await host.send("herdr:busy", { active: false });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  await host.send("herdr:busy", { active: false });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test("a session that starts twice keeps what was raised in between", async () => {
  const host = await fakeHost();
  await host.restart("new");
  await host.send("herdr:blocked", { active: true });
  const sent = host.herdr.requests.length;
  await host.emit("session_start", { reason: "new" });
  expect(host.herdr.requests).toHaveLength(sent);
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
});
