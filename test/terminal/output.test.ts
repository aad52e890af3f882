import { expect, test, vi } from "vitest";
import { fakeHost, pass, reportsTo } from "../support/fake-host.ts";
import { createUi } from "../support/in-process.ts";
import { onCleanup } from "../support/scratch.ts";

const IN_HC = { HERDR_ENV: "", HC_TERMINAL_ID: "t1" };

/** A host whose TUI has this terminal. `written` has what we write to standard output ourselves. */
async function hostWith(terminal, { env = IN_HC, name = "pi", isTTY = true, ...options } = {}) {
  const written = [];
  vi.spyOn(process.stdout, "write").mockImplementation((text) => written.push(text.match(/state=(\w+)/)?.[1]));
  const before = process.stdout.isTTY;
  process.stdout.isTTY = isTTY;
  onCleanup(() => Object.assign(process.stdout, { isTTY: before }));
  const widgets = {};
  const setWidget = (key, factory) => Object.assign(widgets, { [key]: factory?.({ terminal }) });
  const host = await fakeHost({ name, env, ctx: { ui: { ...createUi(), setWidget } }, ...options });
  return Object.assign(host, { written, widgets });
}

function reportingTerminal(programStatus = { state: "idle", app: "pi" }) {
  const [states, messages] = [[], []];
  function setProgramStatus({ state, message }) {
    states.push(state);
    messages.push(message);
  }
  return { programStatus, states, messages, setProgramStatus };
}

test.each([
  ["has renamed the method", { reportProgramStatus() {} }, {}],
  ["does not let us replace the method", Object.freeze(reportingTerminal()), {}],
  ["does not show us its terminal", undefined, {}],
  ["writes to a pipe", {}, { isTTY: false }],
])("a host that %s is left alone, and /herdr says so", async (_how, terminal, options) => {
  const host = await hostWith(terminal, options);
  await host.startRun();
  expect([host.written, terminal?.states ?? []]).toEqual([[], []]);
  expect(await host.command()).toMatch(/^Not reporting: pi may write its own reports/);
});

test("a host with getSettings but no reports of its own, as Pi 1.0 is, gets ours", async () => {
  const host = await hostWith({});
  await host.startRun();
  expect(host.written).toEqual(["idle", "working"]);
  expect(await host.command()).toMatch(/^Status: working for .*\n.*\nTerminal: This extension writes/);
});

test("such a host gets no byte in any other terminal, and keeps no widget of ours", async () => {
  const host = await hostWith({}, { env: { HERDR_ENV: "" } });
  await host.startRun();
  expect([host.written, Object.values(host.widgets)]).toEqual([[], [undefined]]);
});

test("in a herdr pane inside hc, the pane is told and the terminal is not", async () => {
  const host = await hostWith({}, { env: { HC_TERMINAL_ID: "t1" }, name: "kimchi" });
  await host.startRun();
  expect([host.written, host.herdr.timeline]).toEqual([[], ["idle", "working"]]);
});

test("Atomic writes nothing in hc, and /herdr says that it reports by itself", async () => {
  const host = await hostWith({}, { name: "atomic" });
  await host.startRun();
  expect(host.written).toEqual([]);
  expect(await host.command()).toMatch(/^Not reporting: hc .* by itself from 0\.9\.28\.$/);
});

test("a subagent in the same process is silent", async () => {
  const host = await hostWith({});
  const subagent = await host.load();
  host.ctx.sessionManager = { ...host.ctx.sessionManager, getSessionId: () => "the subagent's" };
  host.ctx = { ...host.ctx, mode: "print" };
  await subagent.emit("session_start", { reason: "startup" });
  await subagent.emit("agent_start");
  await subagent.emit("session_shutdown", { reason: "quit" });
  await pass(60_000);
  expect(host.written).toEqual(["idle"]);
});

test("open work hides the host's idle through a reload, and once we are removed the host speaks again", async () => {
  const terminal = reportingTerminal();
  const host = await hostWith(terminal);
  await host.send("herdr:busy", { active: true });
  await host.emit("session_shutdown", { reason: "reload" });
  terminal.setProgramStatus({ state: "idle", app: "pi" });
  await pass(5000);
  expect(terminal.states).toEqual(["working"]);
  for (const state of ["working", "done"]) terminal.setProgramStatus({ state, app: "pi" });
  expect(terminal.states).toEqual(["working", "working", "done"]);
});

test("after a suspend the status is written again", async () => {
  const host = await hostWith({});
  await host.restart("reload");
  process.emit("SIGCONT");
  expect(host.written).toEqual(["idle", "idle"]);
});

test("background work that follows an Esc ends in done", async () => {
  const host = await hostWith({});
  await host.startRun();
  await host.endRun("aborted");
  await pass(1000);
  for (const active of [true, false]) await host.send("herdr:busy", { active });
  await pass(1000);
  expect(host.written).toEqual(["idle", "working", "idle", "working", "done"]);
});

test("Esc in a tool, after which no reply comes, ends in idle", async () => {
  const host = await hostWith({});
  await host.startRun();
  await host.emit("message_end", { message: { role: "assistant", stopReason: "toolUse" } });
  host.ctx.signal = AbortSignal.abort();
  await host.emit("agent_end");
  host.idle = true;
  await host.emit("agent_settled");
  await pass(1000);
  expect(host.written).toEqual(["idle", "working", "idle"]);
});

test.each([
  ["pi", ["Run rm?", "Log in"]],
  ["kimchi", ["permission", "Log in"]],
])("of the messages that %s itself gives, these get out: %j", async (name, expected) => {
  const terminal = reportingTerminal({ state: "idle", app: name });
  await hostWith(terminal, { name });
  for (const report of [
    { state: "working", message: "Named after a prompt" },
    { state: "error", message: "SECRET" },
    { state: "blocked", kind: "permission", message: "Run rm?" },
    { state: "blocked", kind: "auth", message: "Log in" },
  ]) {
    terminal.setProgramStatus(report);
    await pass(10);
  }
  expect(terminal.messages).toEqual(expected);
});

test("a dialog that the host reports too is one question, with the dialog's own title", async () => {
  const terminal = reportingTerminal();
  const host = await hostWith(terminal, { env: {} });
  terminal.setProgramStatus({ state: "blocked", kind: "question", message: "Waiting" });
  host.ctx.ui.select("Deploy?");
  await pass(2000);
  expect(reportsTo(host.herdr).at(-1).message).toBe("Deploy?");
});

test.each([
  [false, []],
  [true, ["blocked"]],
])("a question from before the session is not asked again; with a block left (%s) we send %j", async (isLeft, sent) => {
  const terminal = reportingTerminal();
  const host = await hostWith(terminal, { start: false });
  const ui = createUi();
  const { ctx } = host;
  host.ctx = { mode: "tui", ui };
  await host.emit("project_trust");
  ui.select("Trust this project?");
  await host.send("herdr:blocked", { active: isLeft });
  ui.dialogs[0].resolve();
  await pass(10);
  host.ctx = ctx;
  await host.emit("session_start", { reason: "startup" });
  await pass(1000);
  expect(terminal.states).toEqual(sent);
});
