import { expect, test } from "vitest";
import { fakeHost, pass, reportsTo } from "../support/fake-host.ts";

const ON = { active: true };
const OFF = { active: false };

/** Sends each [channel, payload] a second apart, and gives the pane's status after each. */
async function statesAfter(...messages) {
  const host = await fakeHost();
  const states = [];
  for (const message of messages) {
    await host.send(...message);
    await pass(1000);
    states.push(host.herdr.timeline.at(-1));
  }
  return states.join(" ");
}

test.each([
  ["herdr:blocked", "blocked"],
  ["rpiv:ask-user:blocked", "blocked"],
  ["pi-cursor-sdk:ask-question:blocked", "blocked"],
  ["herdr:busy", "working"],
  ["herdr:background", "working"],
  ["herdr:working", "working"],
])("%s pairs nest, and a stray end does not count", async (channel, state) => {
  const messages = [OFF, ON, ON, OFF, OFF].map((payload) => [channel, payload]);
  expect(await statesAfter(...messages)).toBe(`idle ${state} ${state} ${state} done`);
});

test.each(["runId", "id", "source"])("herdr:working keyed by %s may repeat its start", async (key) => {
  const job = (name, payload) => ["herdr:working", { ...payload, [key]: name }];
  expect(await statesAfter(job("a", ON), job("a", ON), job(7, ON), job("a", OFF), job(7, OFF))).toBe(
    "working working working working done",
  );
});

test("subagents work until the last completes or fails", async () => {
  const [a, b] = [{ id: "a" }, { id: "b" }];
  const started = "subagents:started";
  expect(await statesAfter([started, a], [started, b], ["subagents:completed", a], ["subagents:failed", b])).toBe(
    "working working working done",
  );
});

test("of Kimchi's subagents only background ones hold, since a foreground one never reports its end", async () => {
  const agent = { id: "a", visibility: "user" };
  const [started, completed] = [
    ["subagents:started", agent],
    ["subagents:completed", agent],
  ];
  const created = ["subagents:created", { ...agent, isBackground: true }];
  expect(await statesAfter(started, created, completed, started, ["subagents:backgrounded", agent], completed)).toBe(
    "idle working done done working done",
  );
});

test("channels are counted apart", async () => {
  const rpiv = "rpiv:ask-user:blocked";
  expect(await statesAfter(["herdr:blocked", ON], [rpiv, OFF], [rpiv, ON], ["herdr:blocked", OFF], [rpiv, OFF])).toBe(
    "blocked blocked blocked blocked done",
  );
});

test("junk is ignored, whether or not a hold is open", async () => {
  const throwing = {
    get active() {
      throw new Error("Broken");
    },
  };
  const junk = [undefined, null, 7, "true", [], {}, { active: "yes" }, { active: 0 }, throwing];
  const all = junk.flatMap((payload) => [
    ["herdr:blocked", payload],
    ["subagents:started", payload],
  ]);
  const states = await statesAfter(...all, ["herdr:blocked", { ...ON, label: {}, id: {} }], ...all);
  expect(states).toBe(`${"idle ".repeat(all.length)}${"blocked ".repeat(all.length)}blocked`);
});

test("idle waits about 250 ms, so a relabel or a woken parent gives one done; working does not wait", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", { ...ON, label: "one" });
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  host.bus.emit("herdr:busy", OFF);
  await host.send("herdr:busy", { ...ON, label: "two" });
  await host.send("herdr:busy", OFF);
  await pass(200);
  await host.startRun();
  await host.endRun();
  await pass(220);
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  await pass(40);
  expect(reportsTo(host.herdr).map(({ state }) => state)).toEqual(["idle", "working", "idle"]);
});

test("a hold raised before session_start counts", async () => {
  const host = await fakeHost({ start: false });
  await host.send("herdr:blocked", ON);
  await host.emit("session_start", { reason: "startup" });
  expect(host.herdr.timeline).toEqual(["blocked"]);
});

test("a reload drops blocked holds and keeps working ones; a new session drops all", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", ON);
  await host.send("herdr:blocked", ON);
  for (const reason of ["reload", "new"]) {
    await host.restart(reason);
    await pass(1000);
  }
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked", "working", "done"]);
  expect(host.bus.listenerCount("herdr:busy")).toBe(1);
});

test("work that ends in the middle of a reload is not left open", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", ON);
  await host.emit("session_shutdown", { reason: "reload" });
  await host.send("herdr:busy", OFF);
  host.instance = await host.load();
  await host.emit("session_start", { reason: "reload" });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test("a reload ends the subagents that it aborts", async () => {
  const host = await fakeHost();
  await host.send("subagents:started", { id: "a" });
  await host.restart("reload");
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test("Kimchi's subagent can take half a second to wake its parent", async () => {
  const host = await fakeHost({ name: "kimchi" });
  await host.send("subagents:backgrounded", { id: "a" });
  await host.send("subagents:completed", { id: "a" });
  await pass(500);
  await host.startRun();
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
});

test.each([
  ["completed", { status: "complete" }, undefined],
  ["completed", {}, undefined],
  ["paused", { status: "paused", reason: "user" }, undefined],
  ["cleared", { status: "active" }, undefined],
  ["replaced", { status: "active" }, undefined],
  ["blocked", { status: "blocked" }, "unfinished"],
  ["budget_limited", { status: "budget_limited" }, "unfinished"],
  ["stalled", { status: "paused" }, "unfinished"],
  ["paused", { status: "paused", reason: "evaluator_unavailable" }, "unfinished"],
  ["edited", { status: "of a later Kimchi" }, "unfinished"],
])("a Ferment is one span over its runs, until it is %s with %j; $failed is %s", async (name, payload, failed) => {
  const host = await fakeHost({ name: "kimchi" });
  for (const event of ["started", "agent_error", "stalled"]) {
    await host.send(`ferment-v2:${event}`, { fermentV2Id: "f", status: "active" });
    await host.startRun();
    await host.endRun();
    await pass(8000);
  }
  await host.send(`ferment-v2:${name}`, { fermentV2Id: "f", ...payload });
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
  expect([host.herdr.alerts.length, host.herdr.get().tokens?.failed]).toEqual([1, failed]);
});

test("a Ferment that pauses after errors shows the kind of those errors", async () => {
  const host = await fakeHost({ name: "kimchi" });
  await host.send("ferment-v2:started", { fermentV2Id: "f", status: "active" });
  await host.startRun();
  await host.endRun("error", "401");
  await host.send("ferment-v2:paused", { fermentV2Id: "f", status: "paused", reason: "agent_errors" });
  await pass(2000);
  expect(host.herdr.get().tokens.failed).toBe("login");
});

test("a Ferment that was not at work raises nothing when it is edited", async () => {
  const host = await fakeHost({ name: "kimchi" });
  await host.send("ferment-v2:edited", { fermentV2Id: "f", status: "blocked" });
  await pass(2000);
  expect([host.herdr.timeline, host.herdr.get().state_labels]).toEqual([["idle"], undefined]);
});

test.each([
  ["run_started", "run_completed", undefined],
  ["run_resumed", "run_blocked", undefined],
  ["run_started", "run_cancelled", undefined],
  ["run_started", "run_failed", "quota"],
  ["run_started", "run_of_a_later_kimchi", "unfinished"],
])("a Kimchi workflow is one span from %s to %s", async (first, last, failed) => {
  const host = await fakeHost({ name: "kimchi" });
  for (const event of [first, "step_started", "step_failed", last]) {
    expect(host.herdr.timeline).not.toContain("done");
    await host.send("workflow:telemetry", { event, run_id: "r", error: { message: "429 SECRET" } });
    await pass(2000);
  }
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
  expect(host.herdr.get().tokens?.failed).toBe(failed);
});
