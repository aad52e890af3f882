// Herdr 0.9 is modelled from its documentation: see support/herdr-rules.ts.

import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { processMemory } from "../../src/host/memory.ts";
import { NOT_RESTORED, RESTORED } from "../../src/restore/reasons.ts";
import { fakeHost, pass } from "../support/fake-host.ts";
import { scratchDir, write } from "../support/scratch.ts";

/** A host whose first turn has saved its session. */
async function savedHost({ session = {}, ...options } = {}) {
  const sessionFile = join(scratchDir(), "session.jsonl");
  const host = await fakeHost({ version: "0.9.2", sessionFile, ...options });
  expect(host.herdr.hidden().resume).toBeUndefined();
  Object.assign(host.ctx.sessionManager, session);
  await host.startRun();
  write(sessionFile, "");
  await host.endRun();
  await pass(1000);
  return host;
}
const inDirectory = (dir) => ({ usesDefaultSessionDir: () => false, getSessionDir: () => dir });
const COMMAND = ["atomic", "--session", "id-0"];

test.each([
  ["Atomic", "atomic", {}, COMMAND],
  ["Kimchi", "kimchi", {}, ["env", "KIMCHI_PERMISSIONS=plan", "kimchi", "--session", "id-0"]],
  ["Pi, which Herdr restores itself", "pi", {}, undefined],
  [
    "a space in the session's folder",
    "atomic",
    inDirectory("/my sessions"),
    ["atomic", "--session-dir", "/my sessions", "--session", "id-0"],
  ],
  ["a quote in the session's folder", "atomic", inDirectory("/it's"), undefined],
  ["a newline in the session's folder", "atomic", inDirectory("/two\nlines"), undefined],
  ["a session's folder of 10 KB", "atomic", inDirectory(`/${"é".repeat(5000)}`), undefined],
])(
  "%s: the command is offered once the session is saved, if Herdr would take it",
  async (_case, name, session, argv) => {
    const { herdr } = await savedHost({ name, session });
    expect(herdr.hidden().resume).toEqual(argv);
    expect(herdr.requests.some(({ resume_argv }) => resume_argv)).toBe(argv !== undefined);
    expect(herdr.timeline).toEqual(["idle", "working", "done"]);
  },
);

test.each([
  [true, COMMAND],
  [false, undefined],
])("a session with no file, where isPersisted is %s, goes by its first reply", async (isPersisted, argv) => {
  const host = await savedHost({ session: { getSessionFile: () => undefined, isPersisted: () => isPersisted } });
  expect(host.herdr.hidden().resume).toBeUndefined();
  host.entries.push({ type: "message", message: { role: "assistant" } });
  await host.emit("agent_end");
  await pass(1000);
  expect(host.herdr.hidden().resume).toEqual(argv);
});

test("a command that Herdr refuses after all costs no state", async () => {
  const host = await savedHost();
  host.herdr.line.refuse = (_method, { resume_argv }) => resume_argv && "invalid_resume_argv";
  await host.send("herdr:blocked", { active: true });
  await pass(500);
  expect(host.herdr.timeline.at(-1)).toBe("blocked");
});

test("the command survives a reload and a handoff, and /new replaces it without losing the row", async () => {
  const host = await savedHost();
  await host.restart("reload");
  await pass(1000);
  expect(host.herdr.hidden().resume).toEqual(COMMAND);
  host.herdr.handoff();
  await pass(15_000);
  expect(host.herdr.hidden().resume).toEqual(COMMAND);
  await host.restart("new");
  await pass(1000);
  expect(host.herdr.hidden()).toEqual({ source: "herdr:atomic", resume: ["true"] });
  expect(host.herdr.timeline).toEqual(["idle", "working", "done", "none", "idle"]);
});

test.each([
  ["0.9.2", true, COMMAND],
  ["0.10.0-preview.4", true, COMMAND],
  ["0.9.1", true, undefined],
  ["0.8.2", true, undefined],
  ["0.9.2", false, undefined],
])("on Herdr %s, with fromSignal %s, the row stays only to be restored", async (version, fromSignal, argv) => {
  const host = await savedHost({ version });
  await host.quit({ fromSignal });
  expect(host.herdr.hidden().resume).toEqual(argv);
  expect(host.herdr.timeline.at(-1)).toBe(argv ? "done" : "none");
});

test("a slow Herdr at a signal does not cost the command", async () => {
  const host = await savedHost();
  host.herdr.line.delayMs = () => 115;
  await host.quit({ fromSignal: true });
  await pass(500);
  expect(host.herdr.hidden().resume).toEqual(COMMAND);
});

test("on Herdr 0.9 a signal releases a row that has no command to protect", async () => {
  const host = await fakeHost({ version: "0.9.2" });
  await host.quit({ fromSignal: true });
  expect(host.herdr.timeline).toEqual(["idle", "none"]);
});

function launchWith(...args) {
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", "host", ...args]);
}

test.each([
  [
    ["--tools", "read"],
    ["atomic", "--tools", "read", "--session", "id-0"],
  ],
  [["--tools", "read", "--system-prompt", "Don't write"], undefined],
])("launched with %j, the command is %j", async (args, command) => {
  launchWith(...args);
  expect((await savedHost()).herdr.hidden().resume).toEqual(command);
});

test("reporting as Pi, Atomic offers its own command, and never leaves Herdr to open the session in Pi", async () => {
  const env = { HERDR_ATOMIC_REPORT_AS_PI: "1", HERDR_AGENT: "pi" };
  const sessionFile = write(join(scratchDir(), "session.jsonl"), "");
  const host = await fakeHost({ version: "0.9.5", env, sessionFile });
  expect(host.herdr.hidden()).toMatchObject({ source: "herdr:pi", resume: COMMAND });
  await host.restart("new");
  await pass(2000);
  expect(host.herdr.hidden()).toMatchObject({ source: "herdr:pi", resume: ["true"] });
});

const restoreLine = async (host) => (await host.command()).match(/^Restore: this agent (.*)/m)?.[1];

test("Kimchi's command follows its live mode, with no prompt in between, and drops the mode of the launch", async () => {
  launchWith("--yolo", "a prompt");
  const host = await savedHost({ name: "kimchi", env: { "KIMCHI_PERMISSIONS_id-0": "yolo" } });
  expect(host.herdr.hidden().resume).toEqual(["env", "KIMCHI_PERMISSIONS=yolo", "kimchi", "--session", "id-0"]);
  vi.stubEnv("KIMCHI_PERMISSIONS_id-0", "default");
  await host.send("permissions:mode_changed", {});
  await pass(100);
  expect(host.herdr.hidden().resume).toEqual(["env", "KIMCHI_PERMISSIONS=default", "kimchi", "--session", "id-0"]);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test.each([
  ["pi", "PI_CODING_AGENT_DIR", ["env", "PI_CODING_AGENT_DIR=/work", "pi"]],
  ["atomic", "PI_CODING_AGENT_DIR", ["env", "PI_CODING_AGENT_DIR=/work", "atomic"]],
  ["atomic", "ATOMIC_CODING_AGENT_DIR", ["env", "ATOMIC_CODING_AGENT_DIR=/work", "atomic"]],
  ["kimchi", "PI_CODING_AGENT_DIR", ["env", "KIMCHI_PERMISSIONS=plan", "kimchi"]],
])("%s, started with %s, is restored by %j", async (name, variable, start) => {
  const host = await savedHost({ name, env: { [variable]: "/work" } });
  expect(host.herdr.hidden().resume.slice(0, -2)).toEqual(start);
});

test.each([
  ["0.8.2", NOT_RESTORED.oldHerdr],
  ["0.9.5", RESTORED.byCommand],
])("on Herdr %s a Pi with a guard names no session, and says that it %s", async (version, words) => {
  launchWith("-e", "guard.ts");
  const host = await savedHost({ name: "pi", version });
  expect(host.herdr.requests.filter((request) => "agent_session_path" in request)).toEqual([]);
  expect(host.herdr.hidden().source).toBe("custom:pi");
  expect(host.herdr.requests.findLast(({ state }) => state).resume_argv).toEqual([
    "pi",
    "-e",
    "guard.ts",
    "--session",
    host.sessionFile,
  ]);
  expect(await restoreLine(host)).toBe(words);
  expect(host.herdr.alerts).toEqual(["pi finished"]);
});

test.each([
  ["pi", "a sandbox", "confined", () => Object.assign(processMemory(), { shell: { refused: "confined" } })],
  ["atomic", "a sandbox", "confined", () => Object.assign(processMemory(), { shell: { refused: "confined" } })],
  ["pi", "npx", "notOnPath", () => vi.stubEnv("npm_config_user_agent", "npm/11")],
  [
    "kimchi",
    "a full path",
    "notOnPath",
    () => Object.assign(processMemory(), { shell: { path: "" } }) && vi.stubEnv("PATH", ""),
  ],
  ["pi", "--ssh box:dir", "flagValue", () => launchWith("--ssh", "SECRET:dir")],
])("%s, started with %s, leaves Herdr nothing to restore and says why", async (name, _, reason, arrange) => {
  const sessionFile = write(join(scratchDir(), "session.jsonl"), "");
  const host = await fakeHost({ name, version: "0.9.5", sessionFile, start: false });
  arrange();
  await host.emit("session_start", { reason: "startup" });
  await pass(1000);
  expect(await restoreLine(host)).toBe(NOT_RESTORED[reason]);
  expect(host.herdr.get()).toMatchObject({ agent_status: "idle", agent_session: undefined });
  expect(host.herdr.hidden().resume).toBeUndefined();
  expect(await host.command("log")).toContain(NOT_RESTORED[reason]);
  expect(JSON.stringify(host.herdr.requests)).not.toContain("SECRET");
});

test("a guarded Pi that quits withdraws its command with a clear, since a release can leave its row behind", async () => {
  launchWith("-e", "guard.ts");
  const host = await savedHost({ name: "pi" });
  await host.quit();
  expect(host.herdr.hidden()).toEqual({});
  expect(host.herdr.requests.map(({ method }) => method)).not.toContain("pane.release_agent");
});

test("a custom:pi that Herdr detects only during its first run still raises one alert for that run", async () => {
  launchWith("--plan");
  const host = await fakeHost({ name: "pi", process: ["node"] });
  await host.startRun();
  host.herdr.setProcess("pi");
  await host.endRun();
  await pass(5000);
  expect([host.herdr.hidden().source, host.herdr.alerts]).toEqual(["custom:pi", ["pi finished"]]);
});

test("a guarded Pi that starts before Herdr detects it still removes a restored session, and is heard", async () => {
  launchWith("-e", "guard.ts");
  const host = await fakeHost({ name: "pi", start: false });
  const { herdr } = host;
  const restored = { source: "herdr:pi", agent: "pi", agent_session_path: "/restored.jsonl", seq: 1 };
  herdr.call("pane.report_agent_session", { ...restored, session_start_source: "startup" });
  // Herdr ignores `herdr:pi` from here on, as it does after a report that comes before it has detected the process.
  herdr.call("pane.report_agent", { ...restored, state: "idle", agent_session_path: "/unannounced.jsonl", seq: 2 });
  await host.emit("session_start", { reason: "startup" });
  await pass(3000);
  void host.ctx.ui.confirm("Deploy?", "");
  await pass(2000);
  expect(herdr.get()).toMatchObject({ agent_status: "blocked", agent_session: undefined });
  expect(herdr.alerts).toEqual(["pi needs attention"]);
});
