import { describe, expect, test } from "vitest";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass } from "../support/fake-host.ts";
import { endHost } from "../support/in-process.ts";

function markOf({ herdr }) {
  const { state_labels, tokens: { failed, asks } = {} } = herdr.get();
  return [state_labels?.done, { failed, asks }];
}
const NO_MARK = [undefined, {}];

test.each([
  ["stop", "SECRET is set.", "pi", NO_MARK],
  ["toolUse", "", "pi", NO_MARK],
  ["stop", "Shall I use SECRET?", "pi · asks", ["asks", { asks: "asks" }]],
  ["length", "Shall I use SECRET?", "pi · failed: unfinished", ["failed", { failed: "unfinished" }]],
  ["a reason of a later Pi", "", "pi · failed: unfinished", ["failed", { failed: "unfinished" }]],
  ["aborted", "Shall I use SECRET?", "pi · stopped", ["stopped", {}]],
])("a reply that ends for %j with %j alerts once as %j, until the next run", async (stopReason, text, name, mark) => {
  const host = await fakeHost({ name: "pi" });
  await host.startRun();
  await host.endRun(stopReason, undefined, text);
  await pass(2000);
  await host.restart("reload");
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
  expect([host.herdr.pushes, host.herdr.alerts, markOf(host)]).toEqual([[`done: ${name}`], ["pi finished"], mark]);
  expect(JSON.stringify(host.herdr.requests)).not.toContain("SECRET");
  await host.startRun();
  await host.endRun();
  await pass(2000);
  expect(markOf(host)).toEqual(NO_MARK);
});

test("a question that the model asks itself before its last reply leaves no mark", async () => {
  const host = await fakeHost();
  await host.startRun();
  const content = [{ type: "text", text: "Where is it?" }];
  await host.emit("message_end", { message: { role: "assistant", stopReason: "toolUse", content } });
  await host.endRun();
  await pass(2000);
  expect(markOf(host)).toEqual(NO_MARK);
});

async function compact(host, reason, ending, event) {
  await host.emit("session_before_compact", { reason, signal: new AbortController().signal });
  await host.emit(ending, event);
  await pass(3000);
}

test("a /compact that fails is a failure of its error's kind, which one that succeeds clears", async () => {
  const host = await fakeHost({ name: "pi" });
  await compact(host, "manual", "session_compact_failed", { errorMessage: "Compaction failed: 401 Unauthorized" });
  expect([host.herdr.alerts, markOf(host)]).toEqual([["pi finished"], ["failed", { failed: "login" }]]);
  await compact(host, "manual", "session_compact_failed", { aborted: true });
  expect(markOf(host)).toEqual(["stopped", {}]);
  await compact(host, "manual", "session_compact");
  expect(markOf(host)).toEqual(NO_MARK);
});

test("a compaction that the host tries after a good reply does not spoil it by failing", async () => {
  const host = await fakeHost({ name: "pi" });
  await host.startRun();
  await host.endRun();
  await compact(host, "threshold", "session_compact_failed", { errorMessage: "500" });
  expect(markOf(host)).toEqual(NO_MARK);
});

test.each([
  ["429", ["failed", { failed: "quota" }]],
  ["Compaction cancelled", ["stopped", {}]],
])("on a host that raises no event for it, a /compact that throws %j is marked", async (message, mark) => {
  class AgentSession {
    async compact() {
      await host.emit("session_before_compact", { reason: "manual", signal: new AbortController().signal });
      throw new Error(message);
    }
  }
  playAtomic({ VERSION: "0.9.15", AgentSession });
  const host = await fakeHost();
  const session = Object.assign(new AgentSession(), { sessionManager: host.ctx.sessionManager });
  await expect(session.compact()).rejects.toThrow(message);
  await pass(3000);
  expect(markOf(host)).toEqual(mark);
});

test.each([
  ["a message that looks typed", "extension"],
  ["no prompt", null],
])("a loop that starts each round 800 ms after the last, with %s, is one span", async (_case, source) => {
  const host = await fakeHost({ name: "pi" });
  for (let round = 0; round < 3; round++) {
    await host.startRun(source);
    await host.endRun();
    await pass(800);
  }
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  await pass(500);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test("a typed prompt is done after 250 ms, even just after an extension's run", async () => {
  const host = await fakeHost({ name: "pi" });
  for (const source of ["extension", "interactive"]) {
    await host.startRun(source);
    await host.endRun();
  }
  await pass(280);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

/** The process dies with no word, and another starts in its pane. */
async function afterDeath(host, options) {
  const { TMPDIR } = process.env;
  endHost();
  const next = await fakeHost({ herdr: host.herdr, start: false, ...options, env: { TMPDIR, ...options.env } });
  await next.emit("session_start", { reason: "startup" });
  await pass(5000);
  return next;
}

const INTERRUPTED = ["failed", { failed: "interrupted" }];
const DEATHS = { working: (host) => host.startRun(), blocked: (host) => host.send("herdr:blocked", { active: true }) };

describe.each(Object.keys(DEATHS))("a process that finds its row at %s", (state) => {
  async function dying(name) {
    const host = await fakeHost({ name });
    host.herdr.call("agent.rename", { name: "api" });
    await DEATHS[state](host);
    await pass(3000);
    host.herdr.alerts.length = 0;
    return host;
  }

  test.each(["0", "1"])("is marked with no alert, and keeps its name, with FAILURE_BLOCKS=%s", async (blocks) => {
    const env = { HERDR_ATOMIC_FAILURE_BLOCKS: blocks };
    const host = await afterDeath(await dying("kimchi"), { name: "kimchi", env });
    expect([host.herdr.alerts, markOf(host)]).toEqual([[], INTERRUPTED]);
    expect(host.herdr.get()).toMatchObject({ agent_status: "idle", display_agent: "api · failed: interrupted" });
  });

  test("raises one alert if it is an engine that Atomic has restarted", async () => {
    const host = await afterDeath(await dying("atomic"), {});
    expect([host.herdr.alerts, markOf(host)]).toEqual([[expect.stringContaining("finished")], INTERRUPTED]);
  });
});

test("a process that finds its row at rest has no mark", async () => {
  const host = await afterDeath(await fakeHost(), {});
  expect([host.herdr.alerts, markOf(host)]).toEqual([[], NO_MARK]);
});

test("a new session that ends a run in the same process is not marked as interrupted", async () => {
  const host = await fakeHost();
  await host.startRun();
  host.idle = true;
  await host.restart("new");
  await pass(3000);
  expect(markOf(host)).toEqual(NO_MARK);
});
