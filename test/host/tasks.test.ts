// Atomic's task host is a fake here, written from its source.

import { expect, test } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";

const task = (taskId, { kind = "agent", execution = "running", attention = "none", ...more } = {}) => ({
  ref: { taskId },
  kind,
  title: "SECRET-title",
  ...more,
  execution: { kind: execution },
  attention: { kind: attention, prompt: "SECRET-question" },
});

const inBackground = (reason) => ({ observation: { kind: "background", reason } });

async function withTasks() {
  const atomic = { tasks: [], watches: new Set(), isReloading: false };
  function watchOwnerTasks() {
    if (atomic.isReloading) throw new Error("SessionClosed");
    const value = { snapshot: { tasks: atomic.tasks }, dispose: () => atomic.watches.delete(value) };
    atomic.watches.add(value);
    return { ok: true, value };
  }
  const host = await fakeHost({ ctx: { getAgentTaskHost: () => ({ watchOwnerTasks }) } });
  async function become(...tasks) {
    atomic.tasks = tasks;
    for (const watch of atomic.watches) watch.onReconcile({ tasks });
    await pass(10);
  }
  async function delegate(...tasks) {
    await host.startRun();
    await become(...tasks);
    await host.endRun();
    await pass(2000);
  }
  return { host, atomic, become, delegate, timeline: host.herdr.timeline };
}

test("a background subagent is work, and blocks when it needs input", async () => {
  const { host, atomic, become, delegate, timeline } = await withTasks();
  await delegate(task("a"), task("b", { execution: "queued" }));
  await become(task("a", { attention: "input-needed" }), task("b"));
  await pass(2000);
  await become(task("a", { execution: "settled" }), task("b", { attention: "no-recent-activity" }));
  await become(task("b", { execution: "settled" }));
  await pass(2000);
  expect(timeline).toEqual(["idle", "working", "blocked", "working", "done"]);
  expect(host.herdr.alerts).toEqual(["atomic needs attention", "atomic finished"]);
  expect(atomic.watches.size).toBe(0);
  expect(JSON.stringify(host.herdr.requests)).not.toContain("SECRET");
});

const command = (title, more) => ({ kind: "command", title, ...inBackground("explicit"), ...more });

test.each([
  ["a server", command("npm run dev")],
  ["a server that Atomic has moved to the background", command("npm run dev", inBackground("elapsed"))],
  ["a subagent's server", command("npm run dev", { launchedBy: "child" })],
  ["a task without a heartbeat", command("make", { heartbeatMs: 0 })],
])("%s is not work, and is not watched", async (_name, fields) => {
  const { atomic, delegate, timeline } = await withTasks();
  await delegate(task("server", fields));
  expect(timeline).toEqual(["idle", "working", "done"]);
  expect(atomic.watches.size).toBe(0);
});

test.each([
  ["turns off its heartbeat", { command: "make", heartbeatMs: 0 }, "Started"],
  ["returns a banner", { command: "./a.out" }, "Listening on http://localhost:3000"],
])("a command whose call %s is a server", async (_name, args, text) => {
  const { host, become, timeline } = await withTasks();
  await host.startRun();
  await host.emit("tool_execution_start", { toolCallId: "1", args });
  await become(task("a", command(args.command)));
  await host.emit("tool_execution_end", { toolCallId: "1", result: { content: [{ type: "text", text }] } });
  await host.endRun();
  await pass(2000);
  expect(timeline).toEqual(["idle", "working", "done"]);
});

test("an unknown command is work for ten minutes, without a subscription", async () => {
  const { atomic, delegate, timeline } = await withTasks();
  await delegate(task("a", command("./a.out")));
  await pass(590_000);
  expect([timeline.at(-1), atomic.watches.size]).toEqual(["working", 0]);
  await pass(60_000);
  expect(timeline).toEqual(["idle", "working", "done"]);
});

test("a failed run does not wait behind a build, but a subagent still holds the row", async () => {
  const { host, become, delegate, timeline } = await withTasks();
  const build = task("a", command("cargo build"));
  await delegate(build, task("b"));
  await host.startRun(null);
  await host.endRun("error", "401 Unauthorized");
  await pass(20_000);
  expect(timeline).toEqual(["idle", "working"]);
  await become(build);
  await pass(20_000);
  expect(timeline).toEqual(["idle", "working", "done"]);
  expect(host.herdr.get().tokens.failed).toBe("login");
});

test.each([
  ["a command that has outlasted its wait", command("npm test", inBackground("elapsed")), "command"],
  ["a build that the model has put in the background", command("cargo build"), "command"],
  ["a tool", { kind: "tool", ...inBackground("explicit") }, "background"],
  ["a subagent's shell", command("npm test", { launchedBy: "child" }), "command"],
])("%s and the turn that it wakes are one job", async (_name, fields, label) => {
  const { host, become, delegate, timeline } = await withTasks();
  await delegate(task("parent", { execution: "settled" }), task("a", fields));
  await pass(60_000);
  expect(host.herdr.get().tokens.reason).toBe(label);
  await become(task("a", { ...fields, execution: "settled" }));
  await pass(600);
  await delegate();
  expect(timeline).toEqual(["idle", "working", "done"]);
  expect(host.herdr.alerts).toEqual(["atomic finished"]);
});

test("a task that starts with no event is noticed", async () => {
  const { become, timeline } = await withTasks();
  await become(task("a"));
  await pass(5000);
  expect(timeline).toEqual(["idle", "working"]);
});

test("a task outlasts a reload, during which Atomic cannot be asked, but not a task host that stays broken", async () => {
  const { host, atomic, delegate, timeline } = await withTasks();
  await delegate(task("a"));
  atomic.isReloading = true;
  await host.restart("reload");
  await pass(3000);
  atomic.isReloading = false;
  await pass(60_000);
  expect(timeline).toEqual(["idle", "working"]);
  atomic.isReloading = true;
  await pass(20_000);
  expect(timeline).toEqual(["idle", "working", "done"]);
});
