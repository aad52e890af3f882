// Atomic's heartbeat is a fake here, written from its source.

import { expect, test } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";

const ONE_SPAN = ["idle", "working", "done"];

/** The message that Atomic gives the model in place of an alert that it has saved. */
const copyOf = (id) => ({
  message: {
    role: "custom",
    customType: "atomic:protected-streaming-reconciliation",
    details: { protectedReconciliationOf: id },
  },
});

/** A turn that fails, and then the start of a heartbeat's run. */
async function inHeartbeat(customType = "task-heartbeat") {
  const host = await fakeHost();
  await host.startRun();
  await host.endRun("error", "401 Unauthorized");
  await pass(60_000);
  host.entries.push({ type: "custom_message", customType: "task-completion", id: "result" });
  host.entries.push({ type: "custom_message", customType, id: "beat" });
  await host.startRun(null);
  await host.emit("message_end", copyOf("beat"));
  host.entries.push({ type: "message", message: { role: "assistant" } });
  await pass(5000);
  return host;
}

test.each([
  ["finishes", ["stop"]],
  ["asks", ["stop", undefined, "Shall I stop it?"]],
  ["fails", ["error", "429 quota"]],
])("a heartbeat's run that %s shows nothing and leaves the mark, and the next run shows", async (_name, ending) => {
  const host = await inHeartbeat();
  await host.endRun(...ending);
  await pass(60_000);
  expect(host.herdr.timeline).toEqual(ONE_SPAN);
  expect(host.herdr.alerts).toHaveLength(1);
  expect(host.herdr.get().tokens.failed).toBe("login");
  await host.startRun(null);
  expect(host.herdr.timeline.at(-1)).toBe("working");
});

test.each(["task-heartbeat", "workflows:workflow-heartbeat"])(
  "the retry of a run for a %s shows nothing",
  async (type) => {
    const host = await inHeartbeat(type);
    await host.emit("message_end", { message: { role: "assistant", stopReason: "error", errorMessage: "500" } });
    await host.emit("agent_end");
    await host.emit("agent_start");
    await host.endRun();
    await pass(60_000);
    expect(host.herdr.timeline).toEqual(ONE_SPAN);
  },
);

test.each([
  ["calls a tool", "tool_execution_start", { toolCallId: "1", args: {} }],
  ["the user joins", "input", { source: "interactive", streamingBehavior: "steer" }],
  ["is handed a task's result", "message_end", copyOf("result")],
  ["is handed an extension's message", "message_end", { message: { role: "custom", customType: "exit" } }],
  ["another attempt follows", "agent_start", {}],
])("a heartbeat's run that %s is work, with an ending of its own", async (_name, type, event) => {
  const host = await inHeartbeat();
  await host.emit(type, event);
  await pass(2000);
  await host.endRun();
  await pass(5000);
  expect(host.herdr.timeline).toEqual([...ONE_SPAN, "working", "done"]);
  expect(host.herdr.get().tokens?.failed).toBeUndefined();
});

test("a panel that the user opens after a heartbeat's run that never settled is no question", async () => {
  const host = await inHeartbeat();
  await host.emit("agent_end");
  host.idle = true;
  await pass(2 * 60_000);
  host.ctx.ui.custom(() => ({}));
  await pass(5000);
  expect(host.herdr.timeline).toEqual(ONE_SPAN);
});
