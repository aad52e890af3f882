import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass } from "../support/fake-host.ts";
import { write } from "../support/scratch.ts";
import { withoutWork } from "../support/stand-in-pane.ts";

/** The sources that send a state or a release in a turn and a quit. */
async function heardFrom(options) {
  const host = await fakeHost(options);
  await host.startRun();
  await host.quit();
  const speaking = host.herdr.requests.filter(({ method }) => method.includes("_agent"));
  return [...new Set(speaking.map(({ source, agent = "" }) => `${source} ${agent}`))];
}
const ATOMIC = ["herdr:atomic atomic"];

test.each([
  ["atomic", "herdr:atomic atomic"],
  ["atomic-rpc", "herdr:atomic atomic"],
  ["kimchi", "herdr:kimchi kimchi"],
  ["pi", "herdr:pi pi"],
  ["Unlisted", "custom:unlisted unlisted"],
  ["/opt/my fork", "custom:my-fork my-fork"],
])("a host titled %s reports as %s", async (name, identity) => {
  expect(await heardFrom({ name })).toEqual([identity]);
});

test("a context that only presents is not the root", async () => {
  expect(await heardFrom({ ctx: { isPresentationOnly: true } })).toEqual([]);
});

test("a subagent's instance does not watch Atomic's tasks, which would make Atomic poll for it", async () => {
  const getAgentTaskHost = vi.fn();
  const host = await fakeHost({ ctx: { mode: "print", getAgentTaskHost } });
  await host.startRun();
  await host.emit("tool_execution_end");
  await host.endRun();
  await pass(10_000);
  expect(getAgentTaskHost).not.toHaveBeenCalled();
  expect(host.herdr.requests).toEqual([]);
});

test.each([
  ["a live agent in this pane", "w1:p1", () => process.ppid, []],
  ["a live agent in another pane", "w1:p2", () => process.ppid, ATOMIC],
  ["an agent that has exited", "w1:p1", () => spawnSync("true").pid, ATOMIC],
])("started by %s", async (_name, pane, pid, heard) => {
  const marker = JSON.stringify({ pane: `/fake.sock ${pane}`, pid: pid() });
  expect(await heardFrom({ env: { HERDR_ATOMIC_OWNER: marker } })).toEqual(heard);
});

test.each([
  ["does not exist here", () => spawnSync("true").pid],
  ["is also ours", () => process.pid],
])("started in a sandbox by an agent outside it, whose pid %s, we are silent", async (_name, pid) => {
  const marker = JSON.stringify({ pane: "/fake.sock w1:p1", pid: pid(), namespace: "pid:[1]" });
  expect(await heardFrom({ env: { HERDR_ATOMIC_OWNER: marker } })).toEqual([]);
});

test("an agent that gets the pane when its parent exits brings nothing from the time before", async () => {
  const markerOf = (pid) => JSON.stringify({ pane: "/fake.sock w1:p1", pid });
  const host = await fakeHost({ env: { HERDR_ATOMIC_OWNER: markerOf(process.ppid) } });
  // This compaction fails with no event, and only an owner sees its call return.
  await host.emit("session_before_compact", { signal: new AbortController().signal });
  vi.stubEnv("HERDR_ATOMIC_OWNER", markerOf(spawnSync("true").pid));
  await host.emit("ui_prompt_start", { kind: "select" });
  await pass(2000);
  await host.emit("ui_prompt_end");
  await pass(2000);
  expect(withoutWork(host.herdr.timeline)).toEqual(["blocked", "done"]);
});

test("the marker that silences a tool's agent goes at a quit, since an agent can then start itself again", async () => {
  const host = await fakeHost();
  expect(JSON.parse(process.env.HERDR_ATOMIC_OWNER).pid).toBe(process.pid);
  await host.quit();
  expect(process.env.HERDR_ATOMIC_OWNER).toBeUndefined();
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

test("switching the built-in off takes effect after a reload, although that still reads the old settings", async () => {
  playAtomic({ VERSION: "0.9.20" });
  const herdr = { enabled: true };
  const host = await fakeHost({ api: { getSettings: () => ({ herdr }) }, env: { HERDR_BIN_PATH: "/bin/herdr" } });
  await host.restart("reload");
  expect(host.herdr.timeline).toEqual([]);
  herdr.enabled = false;
  await pass(1500);
  expect(host.herdr.timeline).toEqual(["idle"]);
});

test("each run decides again whether the built-in has the pane, both ways", async () => {
  playAtomic({ VERSION: "0.9.20" });
  const herdr = { enabled: true };
  const host = await fakeHost({ api: { getSettings: () => ({ herdr }) }, env: { HERDR_BIN_PATH: "/bin/herdr" } });
  for (const enabled of [true, false, true]) {
    herdr.enabled = enabled;
    await host.startRun();
    await host.endRun();
    await pass(5000);
  }
  expect(host.herdr.timeline).toEqual(["working", "done"]);
});

test("after a reload that Atomic rolls back, the old instance reports from the next prompt, with its work", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", { active: true });
  for (let time = 0; time < 2; time++) {
    const candidate = await host.load();
    await candidate.emit("session_start", { reason: "reload" });
    await pass(500);
    await candidate.emit("session_shutdown", { reason: "reload" });
    await host.startRun();
    await host.endRun();
    await pass(2000);
  }
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  await host.send("herdr:busy", { active: false });
  await pass(1000);
  await host.quit();
  expect(host.herdr.timeline).toEqual(["idle", "working", "done", "none"]);
  expect(host.bus.listenerCount("herdr:busy")).toBe(0);
});

test.each(["senpi", "prime-agent"])("in %s, which reports by itself, we are silent and say why", async (name) => {
  const host = await fakeHost({ name });
  await host.startRun();
  expect(await host.command()).toContain(`${name} has a reporter of its own`);
  await host.quit();
  expect(host.herdr.requests).toEqual([]);
});

test.each([
  [{}, ".omp/agent"],
  [{ PI_CONFIG_DIR: ".other" }, ".other/agent"],
  [{ PI_CODING_AGENT_DIR: "~/agent" }, "agent"],
])("in oh-my-pi with %j we are silent if Herdr's own reporter is installed, and say why", async (env, folder) => {
  const file = write(join(process.env.HOME, folder, "extensions/herdr-omp-agent-state.ts"), "");
  const host = await fakeHost({ name: "omp", env });
  await host.startRun();
  expect(await host.command()).toBe(`Not reporting: Herdr's own reporter is installed, as ${file}.`);
  await host.quit({ reason: undefined });
  expect(host.herdr.requests).toEqual([]);
});

test("alone in oh-my-pi we report, recommend Herdr's reporter, and release at a shutdown with no reason", async () => {
  const host = await fakeHost({ name: "omp" });
  await host.startRun();
  expect(await host.command()).toContain("herdr integration install omp");
  await host.quit({ reason: undefined });
  expect(host.herdr.timeline).toEqual(["idle", "working", "none"]);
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
