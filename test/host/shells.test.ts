// Real shells under a fake host and fake timers. Each shell waits for a line on its input, so the test decides its end.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { logText } from "../support/log.ts";
import { onCleanup } from "../support/scratch.ts";

const WAITING = ["idle", "working"];
const ONE_SPAN = ["idle", "working", "done"];
const MINUTE = 60_000;

/** The shell is given the command, but only reads its input. It repeats the first line that it gets, and ends at the next. */
function startShell(command, { file = "sh", script = 'read line; echo "$line"; read line', listens = "exit" } = {}) {
  const child = spawn(file, file === "sh" ? ["-c", script, command] : [], { stdio: Array(4).fill("pipe") });
  onCleanup(() => child.stdio.map((stream) => stream.destroy()));
  if (listens) child.on(listens, () => {});
  return child;
}

async function finish(child) {
  child.stdin.end();
  await once(child, "close");
}

async function callTool(instance, args, work, toolCallId = "1") {
  await instance.emit("tool_execution_start", { toolCallId, args });
  const result = work?.();
  await instance.emit("tool_execution_end", { toolCallId });
  return result;
}

/** A turn whose one tool call leaves a shell behind. */
async function leaveRunning(command, options) {
  const host = await fakeHost({ name: "kimchi" });
  await host.startRun();
  const child = await callTool(host, { command }, () => startShell(command, options));
  await host.endRun();
  await pass(2000);
  return { host, child, timeline: host.herdr.timeline };
}

test("a job and the turn that it wakes are one span with one alert, and its text goes nowhere", async () => {
  const { host, child, timeline } = await leaveRunning("npm test -- SECRET");
  await pass(30 * MINUTE);
  expect(host.herdr.get().tokens.reason).toBe("command");
  await finish(child);
  await pass(800);
  await host.startRun(null);
  await host.endRun();
  await pass(5000);
  expect(timeline).toEqual(ONE_SPAN);
  expect(host.herdr.alerts).toEqual(["kimchi finished"]);
  expect(logText()).toContain('"kind":"job"');
  expect(JSON.stringify(host.herdr.requests) + logText()).not.toMatch(/SECRET|npm/);
});

test.each([
  ["a server", "npm run dev", {}],
  ["a shell that nobody listens to", "npm test", { listens: null }],
  ["a program that is not a shell", "npm test", { file: "cat" }],
])("%s is not work", async (_name, command, options) => {
  expect((await leaveRunning(command, options)).timeline).toEqual(ONE_SPAN);
});

test("a shell is not work if it starts outside a call, or in one that has no command", async () => {
  const host = await fakeHost();
  await host.startRun();
  startShell("npm test");
  await callTool(host, { path: "npm test" }, () => startShell("npm test"));
  await host.endRun();
  await pass(2000);
  expect(host.herdr.timeline).toEqual(ONE_SPAN);
});

test("a job whose owner stops listening is given up", async () => {
  const { child, timeline } = await leaveRunning("npm test");
  child.removeAllListeners("exit");
  await pass(7000);
  expect(timeline).toEqual(ONE_SPAN);
});

test("an unknown command is work for ten minutes", async () => {
  const { timeline } = await leaveRunning("./a.out");
  await pass(9.9 * MINUTE);
  expect(timeline).toEqual(WAITING);
  await pass(0.2 * MINUTE);
  expect(timeline).toEqual(ONE_SPAN);
});

test.each([
  ["an unknown command stops being work", "./a.out", ONE_SPAN],
  ["a job stays work", "npm test", WAITING],
])("%s at a server's banner, and its owner still gets that output", async (_name, command, expected) => {
  const { child, timeline } = await leaveRunning(command);
  expect(child.stdout.readableFlowing).toBe(null);
  child.stdin.write("Listening on http://localhost:3000\n");
  expect(`${await once(child.stdout, "data")}`).toContain("Listening");
  await pass(2000);
  expect(timeline).toEqual(expected);
});

test("a job that a shell has left holding its pipes is work for ten minutes at most", async () => {
  const { child, timeline } = await leaveRunning("npm test", { script: "read line; cat <&3 &", listens: "close" });
  child.stdin.end();
  await vi.waitUntil(() => child.exitCode === 0, { timeout: 60_000 });
  await pass(9 * MINUTE);
  expect(timeline).toEqual(WAITING);
  await pass(2 * MINUTE);
  expect(timeline).toEqual(ONE_SPAN);
});

test.each([
  ["a new prompt", "interactive", ["stop"], undefined],
  ["Esc", null, ["aborted"], "stopped"],
  ["a failed run", null, ["error", "401 Unauthorized"], "failed"],
])("%s ends the wait for good", async (_name, source, ending, label) => {
  const { host, timeline } = await leaveRunning("cargo build");
  await host.startRun(source);
  await host.endRun(...ending);
  await pass(MINUTE);
  expect(timeline).toEqual(ONE_SPAN);
  expect(host.herdr.get().state_labels?.done).toBe(label);
});

test("a reset ends the wait, although the command is found again", async () => {
  const { host, timeline } = await leaveRunning("cargo build");
  await host.command("reset");
  await pass(MINUTE);
  expect(timeline).toEqual(ONE_SPAN);
});

test("steering, an extension's prompt and an error that is retried do not end the wait", async () => {
  const { host, timeline } = await leaveRunning("cargo build");
  await host.startRun("extension");
  await host.emit("input", { source: "interactive", streamingBehavior: "steer" });
  await host.emit("message_end", { message: { role: "assistant", stopReason: "error", errorMessage: "500" } });
  await host.emit("agent_end");
  await host.emit("agent_start");
  await host.endRun();
  await pass(MINUTE);
  expect(timeline).toEqual(WAITING);
});

test("the wait goes on through a reload, and ends with the command", async () => {
  const { host, child, timeline } = await leaveRunning("cargo build");
  await host.restart("reload");
  await pass(MINUTE);
  expect(timeline).toEqual(WAITING);
  await finish(child);
  await pass(1500);
  expect(timeline).toEqual(ONE_SPAN);
});

test("a new session does not wait for the old one's command", async () => {
  const { host, timeline } = await leaveRunning("cargo build");
  await host.restart("new");
  await pass(MINUTE);
  expect(timeline).toEqual(ONE_SPAN);
});

test("of two calls in parallel, each shell has the kind of its own command", async () => {
  const host = await fakeHost();
  const commands = ["npm run build", "npm run build -- --watch"];
  await host.startRun();
  for (const command of commands) await host.emit("tool_execution_start", { toolCallId: command, args: { command } });
  const [build] = commands.map((command) => startShell(command));
  for (const command of commands) await host.emit("tool_execution_end", { toolCallId: command });
  await host.endRun();
  await pass(30 * MINUTE);
  expect(host.herdr.timeline).toEqual(WAITING);
  await finish(build);
  await pass(1500);
  expect(host.herdr.timeline).toEqual(ONE_SPAN);
});

test("a subagent's job is work, and its server is not", async () => {
  const host = await fakeHost();
  const subagent = await host.load();
  await callTool(subagent, { command: "npm run dev" }, () => startShell("npm run dev"));
  const child = await callTool(subagent, { command: "npm test" }, () => startShell("npm test"));
  await pass(MINUTE);
  expect(host.herdr.timeline).toEqual(WAITING);
  await finish(child);
  await pass(1500);
  expect(host.herdr.timeline).toEqual(ONE_SPAN);
});
