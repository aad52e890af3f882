import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toLabel } from "../../src/status/text.ts";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass } from "../support/fake-host.ts";
import { createStandIn } from "../support/stand-in.ts";

const metadataTo = (herdr) => herdr.requests.filter(({ method }) => method === "pane.report_metadata");
const reply = (total) => ({ type: "message", message: { role: "assistant", usage: { cost: { total } } } });

async function labelsOf({ herdr }) {
  await pass(500);
  return herdr.get().state_labels;
}

const nameOf = ({ herdr }) => pass(500).then(() => herdr.get().display_agent);

async function namedHost(options = {}) {
  const ctx = { model: { id: "big-1" }, getContextUsage: () => ({ percent: 12.4 }) };
  const host = await fakeHost({ ctx, ...options });
  Object.assign(host, { sessionName: "login\nfix", entries: [reply(0.1), { type: "custom" }, reply(0.25)] });
  await host.emit("session_info_changed");
  await pass(500);
  return host;
}

test("the label says why, and goes when the reason does", async () => {
  const host = await fakeHost({ api: { getSessionName: () => "api" } });
  await host.send("herdr:busy", { active: true, label: "indexing" });
  expect(await nameOf(host)).toBe("atomic · indexing · api");
  await host.emit("session_before_compact", { signal: new AbortController().signal });
  expect(await nameOf(host)).toBe("atomic · compacting · api");
  await host.emit("ui_prompt_start", { kind: "select", title: "\u001b[31mRun\u001b[0m this?\r\n\tnow" });
  expect(await nameOf(host)).toBe("atomic · Run this? · api");
  for (const type of ["ui_prompt_end", "session_compact"]) await host.emit(type);
  await host.send("herdr:busy", { active: false });
  expect(await nameOf(host)).toBe("atomic · api");
});

test("failed shows after an error until the next run, and not after Esc", async () => {
  const host = await fakeHost();
  await host.startRun();
  await host.endRun("error");
  expect(await labelsOf(host)).toEqual({ idle: "failed", done: "failed" });
  await host.startRun();
  expect(await labelsOf(host)).toBeUndefined();
  await host.endRun("aborted");
  expect(await labelsOf(host)).toEqual({ idle: "stopped", done: "stopped" });
});

test.each([
  [true, { idle: "stopped", done: "stopped" }],
  [undefined, { idle: "failed", done: "failed" }],
])("a back-off shows as retrying, and Esc in it is no failure if the host says so: %s", async (aborted, labels) => {
  const host = await fakeHost({ name: "pi" });
  await host.startRun();
  await host.emit("message_end", { message: { role: "assistant", stopReason: "error" } });
  await host.emit("agent_end");
  expect(await nameOf(host)).toBe("pi · retrying");
  host.idle = true;
  await host.emit("agent_settled", { aborted });
  await pass(3000);
  expect(await labelsOf(host)).toEqual(labels);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
});

test("tokens and the session's name show, and are renewed before they lapse", async () => {
  const host = await namedHost();
  expect(host.herdr.get()).toMatchObject({
    display_agent: "atomic · login fix",
    tokens: { session: "login fix", model: "big-1", context: "12%", cost: "$0.35" },
  });
  const shown = host.herdr.get();
  for (let second = 0; second < 120; second++) {
    await pass(1000);
    expect(host.herdr.get()).toMatchObject(shown);
  }
  expect(metadataTo(host.herdr).length).toBeLessThan(12);
  host.ctx.getContextUsage = () => ({ percent: null });
  await host.emit("session_compact");
  await pass(500);
  expect(host.herdr.get().tokens).toEqual({ session: "login fix", model: "big-1", cost: "$0.35", elapsed: "2m" });
});

test.each([
  ["at rest", () => {}, 90_000],
  ["in a run", (host) => host.startRun(), 35_000],
])("once we can no longer renew them, our tokens lapse soon %s", async (_when, prepare, withinMs) => {
  const host = await namedHost();
  await prepare(host);
  await pass(100);
  host.herdr.line.fault = "down";
  await pass(withinMs);
  expect(host.herdr.get().tokens).toBeUndefined();
});

test("we delete no token that we did not set, or that another source has written over", async () => {
  const host = await fakeHost({ ctx: { model: { id: "ours" } } });
  const theirs = { cost: "$9", model: "theirs" };
  host.herdr.call("pane.report_metadata", { source: "x", tokens: theirs });
  await host.restart("new");
  await pass(60_000);
  host.herdr.call("pane.report_metadata", { source: "x", tokens: { model: "theirs" } });
  await host.quit();
  expect(host.herdr.get().tokens).toEqual(theirs);
});

test("a rename shows on a host that raises no event for it", async () => {
  const host = await fakeHost();
  host.sessionName = "renamed";
  await pass(11_000);
  expect(host.herdr.get().tokens).toEqual({ session: "renamed" });
});

test("a new session clears the old one's text, and a quit all of ours but no one else's", async () => {
  const host = await namedHost();
  host.herdr.call("pane.report_metadata", { source: "x", tokens: { summary: "theirs" } });
  host.sessionName = undefined;
  await host.restart("new");
  await pass(1500);
  expect(host.herdr.get().tokens).toEqual({ model: "big-1", context: "12%", summary: "theirs" });
  expect(host.herdr.get().display_agent).toBeUndefined();
  await host.quit();
  expect(host.herdr.get().tokens).toEqual({ summary: "theirs" });
});

test("beside Atomic's built-in, labels are sent, restored and cleared", async () => {
  playAtomic({ VERSION: "0.9.20" });
  const host = await namedHost({ env: { HERDR_BIN_PATH: "/bin/herdr" } });
  host.herdr.handoff();
  host.herdr.call("pane.report_agent", { source: "custom:atomic", agent: "atomic", state: "idle" });
  await pass(15_000);
  expect(host.herdr.get().display_agent).toBe("atomic · login fix");
  await host.quit();
  expect(host.herdr.get()).toMatchObject({ agent_status: "idle" });
  expect(host.herdr.get().tokens).toBeUndefined();
});

test("HERDR_ATOMIC_LABELS=0 sends no metadata", async () => {
  const host = await namedHost({ env: { HERDR_ATOMIC_LABELS: "0" } });
  await host.emit("ui_prompt_start", { kind: "select", title: "Deploy?" });
  await host.quit();
  expect(host.herdr.timeline).toEqual(["idle", "blocked", "none"]);
  expect(metadataTo(host.herdr)).toEqual([]);
});

test("a label that Herdr refuses costs no state", async () => {
  const host = await fakeHost();
  host.herdr.line.refuse = (method) => method === "pane.report_metadata" && "metadata_token_limit";
  await host.send("herdr:blocked", { active: true, label: "\ud83d\0".repeat(1_000_000) });
  await host.send("herdr:blocked", { active: false });
  await pass(1000);
  expect(host.herdr.timeline).toEqual(["idle", "blocked", "done"]);
});

test("any text becomes a label that Herdr stores unchanged", async () => {
  const awkward = fc.constantFrom("\ud83d", "😀", "\n", " ", "\u0085", "\u001b[1m", "\0", "x".repeat(79));
  const property = fc.property(fc.array(fc.oneof(awkward, fc.string({ unit: "binary" }))), (parts) => {
    const label = toLabel(parts.join(""));
    const herdr = createStandIn();
    herdr.call("pane.report_metadata", { source: "s", tokens: { session: label ?? null } });
    expect(herdr.get().tokens?.session).toBe(label);
  });
  await fc.assert(property, { seed: 6, numRuns: 500 });
});

test("the cost includes the history that Atomic 0.10 has not loaded", async () => {
  const host = await namedHost();
  const totals = { assistant: { cost: 4 }, toolResult: { cost: 0.5 }, summaries: { cost: 0.1 }, userMessages: 9 };
  host.ctx.sessionManager.getOmittedHistoryTotals = () => totals;
  await host.emit("session_compact");
  await pass(500);
  expect(host.herdr.get().tokens.cost).toBe("$4.95");
});
