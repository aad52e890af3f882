// Getting a state to a Herdr that is slow, deaf or down, and what the reporter costs one that is healthy.

import { describe, expect, test, vi } from "vitest";
import { createCounter, nextSeq } from "../../src/herdr/writer.ts";
import { fakeHost, pass, useFakeHerdr } from "../support/fake-host.ts";

const isLabel = (method, { tokens }) => method === "pane.report_metadata" && !tokens;

test("seq starts at the clock in µs, follows it, and rises when the clock goes back", () => {
  useFakeHerdr();
  vi.setSystemTime(5000);
  const counter = createCounter();
  expect([counter.last, nextSeq(counter), nextSeq(counter)]).toEqual([5_000_000, 5_000_001, 5_000_002]);
  vi.setSystemTime(6000);
  expect(nextSeq(counter)).toBe(6_000_000);
  vi.setSystemTime(1000);
  expect(nextSeq(counter)).toBe(6_000_001);
});

describe.each(["atomic", "pi"])("%s", (name) => {
  test.each([600, 2000, 5000])("when every request takes %i ms, a failed run ends as failed", async (delayMs) => {
    const host = await fakeHost({ name });
    host.herdr.line.delayMs = () => delayMs;
    await host.startRun();
    await host.endRun("error");
    await pass(60_000);
    expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
    expect(host.herdr.get().state_labels.done).toBe("failed");
    expect(host.herdr.alerts).toEqual([`${name} finished`]);
  });

  test.each([130, 300, 700, 3000])("a question whose label is %i ms late still raises its alert", async (lateMs) => {
    const host = await fakeHost({ name });
    await host.startRun();
    await pass(1000);
    host.herdr.line.delayMs = (method, params) => (isLabel(method, params) ? lateMs : 0);
    host.ctx.ui.select("Deploy?");
    await pass(20_000);
    expect(host.herdr.alerts).toEqual([`${name} needs attention`]);
    expect(host.herdr.get().display_agent).toBe(`${name} · Deploy?`);
  });
});

test("a request gets 500 ms, 1500 ms and then 6 s, less any attempt that the last reply outlasted", async () => {
  const { herdr, startRun } = await fakeHost();
  herdr.line.attempts.length = 0;
  herdr.line.delayMs = () => 2000;
  await startRun();
  await pass(7000);
  herdr.line.delayMs = () => 600;
  await pass(10_000);
  const timeouts = herdr.line.attempts.map(({ timeoutMs }) => timeoutMs);
  expect(timeouts.filter((ms, index) => ms !== timeouts[index - 1])).toEqual([500, 1500, 6000, 1500]);
  expect(herdr.line.mostOpen).toBe(1);
});

test("a slow state or session of herdr:pi is sent only once, since Herdr can apply a late copy", async () => {
  const host = await fakeHost({ name: "pi" });
  const { line } = host.herdr;
  line.attempts.length = 0;
  line.delayMs = (method) => (method.startsWith("pane.report_agent") ? 2500 : 0);
  await host.restart("new");
  await pass(20_000);
  await host.startRun();
  await pass(20_000);
  const sent = line.attempts.filter(({ method }) => method.startsWith("pane.report_agent"));
  expect(sent.map(({ state = "session" }) => state)).toEqual(["session", "idle", "working"]);
  expect(sent.filter(({ sendsCopies }) => sendsCopies)).toEqual([]);
});

test.each(["down", "deaf"])("after Herdr was %s, the finishes that it missed are not replayed", async (fault) => {
  const host = await fakeHost();
  host.herdr.line.fault = fault;
  for (const active of [true, false, true, false]) {
    await host.send("herdr:busy", { active });
    await pass(500);
  }
  await host.send("herdr:blocked", { active: true });
  host.herdr.line.fault = undefined;
  await pass(10_000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked"]);
  expect(host.herdr.alerts).toEqual(["atomic needs attention"]);
});

test("a state whose reply was lost is corrected, even back to the one before", async () => {
  const host = await fakeHost();
  await host.startRun();
  host.herdr.line.fault = "mute";
  await host.send("herdr:blocked", { active: true });
  host.herdr.line.fault = undefined;
  await host.send("herdr:blocked", { active: false });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked", "working"]);
});

test("an idle that is planned and not yet sent is dropped when work begins again", async () => {
  const host = await fakeHost();
  await host.startRun();
  host.herdr.line.delayMs = (method, params) => (isLabel(method, params) ? 400 : 0);
  await host.endRun("error");
  await pass(450);
  await host.startRun();
  await pass(5000);
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
});

test.each([
  ["", () => {}],
  [", and a reload comes between", (host) => host.restart("reload")],
])("a question waits for a label that was already on its way%s", async (_name, meanwhile) => {
  const host = await fakeHost();
  await host.startRun();
  let labels = 0;
  host.herdr.line.delayMs = (method, params) => (isLabel(method, params) && labels++ === 0 ? 450 : 0);
  await host.send("herdr:busy", { active: true, label: "indexing" });
  await meanwhile(host);
  host.ctx.ui.select("Deploy?");
  await pass(5000);
  expect(host.herdr.alerts).toEqual(["atomic needs attention"]);
});

test.each([
  ["", () => {}],
  [", and a reload comes between", (host) => host.restart("reload")],
])("a second question is announced although a slow Herdr never saw the first one close%s", async (_name, meanwhile) => {
  const host = await fakeHost();
  host.ctx.ui.select("Deploy?");
  await pass(5000);
  host.herdr.line.delayMs = () => 600;
  host.ctx.ui.dialogs[0].resolve();
  await pass(300);
  await meanwhile(host);
  host.ctx.ui.select("Deploy?");
  await pass(20_000);
  expect(host.herdr.alerts).toEqual(Array(2).fill("atomic needs attention"));
});

test("an idle that is on its way at a reload is not followed by a label that cancels its alert", async () => {
  const host = await fakeHost();
  await host.startRun();
  await pass(1000);
  host.herdr.line.delayMs = (method, params) => (params.state === "idle" || isLabel(method, params) ? 450 : 0);
  await host.endRun();
  await pass(260);
  await Object.assign(host, { sessionName: "api" }).restart("reload");
  await pass(5000);
  expect(host.herdr.alerts).toEqual(["atomic finished"]);
});

test("a refusal is recorded", async () => {
  const host = await fakeHost();
  host.herdr.line.refuse = (method) => method === "pane.report_agent" && "invalid_agent";
  await host.startRun();
  expect(await host.command()).toContain("Last error: pane.report_agent: invalid_agent");
});

describe.each([
  ["in its own pane", {}],
  ["in tmux", { process: ["tmux", {}, () => 4_999_999] }],
])("an agent %s", (_where, options) => {
  /** The most of these requests in any one minute of the next ten. `meanwhile` runs once a second. */
  async function busiestMinute(host, meanwhile) {
    await pass(5000);
    const attempts = host.herdr.line.attempts;
    attempts.length = 0;
    for (let second = 0; second < 600; second++) await Promise.all([meanwhile?.(), pass(1000)]);
    const most = (all) =>
      Math.max(...all.map(({ at }) => all.filter((each) => each.at >= at && each.at < at + 60_000).length));
    return { requests: most(attempts), writes: most(attempts.filter(({ seq }) => seq)) };
  }
  const named = { api: { getSessionName: () => "api" }, ...options };

  test("at rest makes one write and at most 15 requests a minute, and repeats none", async () => {
    const host = await fakeHost(named);
    const { requests, writes } = await busiestMinute(host);
    expect(host.herdr.line.attempts.filter(({ sendsCopies }) => sendsCopies)).toEqual([]);
    expect(writes).toBe(1);
    expect(requests).toBeLessThanOrEqual(15);
  });

  test("in a run whose cost keeps rising makes at most 40 requests a minute", async () => {
    const host = await fakeHost(named);
    await host.startRun();
    const { requests } = await busiestMinute(host, () => {
      const message = { role: "assistant", stopReason: "toolUse", usage: { cost: { total: 0.1 } } };
      host.entries.push({ type: "message", message });
      return host.instance.emit("message_end", { message });
    });
    expect(requests).toBeLessThanOrEqual(40);
    expect(host.herdr.get().tokens.cost).toMatch(/^\$5[89]\./);
  });
});
