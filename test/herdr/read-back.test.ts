import { describe, expect, test, vi } from "vitest";
import { fakeHost, pass, reportsTo } from "../support/fake-host.ts";
import { MISHAPS, rival, wedge } from "../support/mishaps.ts";

vi.mock("../../src/herdr/socket.ts", () => import("../support/fake-socket.ts"));

const readsOf = (herdr) => herdr.line.attempts.filter(({ method }) => method === "pane.get");
const freeze = MISHAPS["a nested agent's session"];

describe.each(Object.entries(MISHAPS))("after %s", (_name, mishap) => {
  test("a question and its labels are back within 3 s", async () => {
    const host = await fakeHost({ api: { getSessionName: () => "api" } });
    await host.emit("ui_prompt_start", { kind: "select", title: "Deploy?" });
    await pass(250);
    const { terminal_id: _, ...before } = host.herdr.get();
    mishap(host.herdr);
    await pass(3000);
    expect(host.herdr.get()).toEqual({ ...before, terminal_id: expect.anything() });
    expect(before).toMatchObject({ state_labels: { blocked: "Deploy?" }, tokens: { session: "api" } });
    expect(host.herdr.timeline).toEqual(["idle", "blocked", "none", "blocked"]);
  });

  test("an idle row is back within 11 s, with no done", async () => {
    const { herdr } = await fakeHost();
    mishap(herdr);
    await pass(11_000);
    expect(herdr.timeline).toEqual(["idle", "none", "idle"]);
    expect(herdr.notices).toEqual([]);
  });

  test("it is repaired every time, if each repair holds", async () => {
    const host = await fakeHost();
    await host.startRun();
    for (let time = 0; time < 8; time++) {
      await pass(5000);
      mishap(host.herdr);
      await pass(3000);
      expect(host.herdr.get()).toMatchObject({ agent_status: "working", agent_session: undefined });
    }
  });
});

test("the pane is read soon after a report, every 2 s in a run and every 10 s at rest; done needs no repair", async () => {
  const host = await fakeHost();
  async function readsIn(ms) {
    const before = readsOf(host.herdr).length;
    await pass(ms);
    return readsOf(host.herdr).length - before;
  }
  await pass(2000);
  await host.startRun();
  expect([await readsIn(300), await readsIn(20_100)]).toEqual([1, 10]);
  await host.endRun();
  await pass(300);
  expect([await readsIn(300), await readsIn(60_100)]).toEqual([1, 6]);
  expect(reportsTo(host.herdr).map(({ state }) => state)).toEqual(["idle", "working", "idle"]);
});

test("a run that ends while the pane is frozen is still announced", async () => {
  const host = await fakeHost();
  await host.startRun();
  await pass(300);
  freeze(host.herdr);
  await host.endRun();
  await pass(3000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "none", "working", "done"]);
});

test("a wedged herdr:pi is repaired without a clear", async () => {
  const host = await fakeHost({ name: "pi" });
  await host.startRun();
  wedge(host.herdr);
  await host.emit("ui_prompt_start", { kind: "select" });
  expect(host.herdr.timeline).toEqual(["idle", "working"]);
  await pass(3000);
  await host.quit();
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked"]);
  expect(host.herdr.requests.map(({ method }) => method)).not.toContain("pane.clear_agent_authority");
});

test.each([["new"], ["new", "reload"], ["new", "new"]])(
  "Pi's session is right after %s %s in an outage",
  async (...reasons) => {
    const host = await fakeHost({ name: "pi" });
    host.herdr.line.fault = "down";
    for (const reason of reasons) await host.restart(reason);
    await host.startRun();
    await pass(20_000);
    host.herdr.line.fault = undefined;
    await pass(3000);
    expect(host.herdr.get()).toMatchObject({ agent_status: "working", agent_session: { value: host.sessionFile } });
  },
);

test.each([100, 5000])(
  "against a rival that writes every %i ms, it repairs three times and backs off",
  async (period) => {
    const host = await fakeHost();
    await host.startRun();
    const repairs = () => reportsTo(host.herdr).filter(({ agent }) => agent === "atomic").length - 2;
    const writing = setInterval(() => rival(host.herdr), period);
    await pass(period * 3 + 10_000);
    expect(repairs()).toBe(3);
    expect(await host.command()).toMatch(/Rival: another reporter.*\nBacked off.*\nFix: Remove the other reporter/);
    await pass(600_000);
    expect(repairs()).toBeLessThan(10);
    clearInterval(writing);
    await pass(310_000);
    expect(host.herdr.get()).toMatchObject({ agent: "atomic", agent_status: "working" });
  },
);

test("a question is repaired even during a back-off", async () => {
  const host = await fakeHost();
  await host.startRun();
  const nesting = setInterval(() => freeze(host.herdr), 507);
  await pass(130_000);
  clearInterval(nesting);
  freeze(host.herdr);
  await host.emit("ui_prompt_start", { kind: "select" });
  await pass(3000);
  expect(host.herdr.timeline.at(-1)).toBe("blocked");
});

test("a quarrel over a token is given up, and does not stop the state's repair", async () => {
  const host = await fakeHost({ ctx: { model: { id: "ours" } } });
  await host.startRun();
  setInterval(() => host.herdr.call("pane.report_metadata", { source: "x", tokens: { model: "theirs" } }), 500);
  await pass(14_000);
  expect(host.herdr.requests.filter(({ tokens }) => tokens?.model === "ours")).toHaveLength(1);
  MISHAPS["a cleared row"](host.herdr);
  await pass(3000);
  expect(host.herdr.timeline.at(-1)).toBe("working");
});

test("a quit just after a nested agent's session leaves the pane usable", async () => {
  const host = await fakeHost();
  freeze(host.herdr);
  await host.quit();
  rival(host.herdr, "working");
  expect(host.herdr.timeline).toEqual(["idle", "none", "working"]);
});

test("a label that changes every 150 ms does not postpone the repair of a lost row", async () => {
  const host = await fakeHost();
  host.herdr.line.refuse = (method) => method === "events.subscribe" && "invalid_request";
  host.herdr.subscribers.clear();
  let count = 0;
  setInterval(() => host.bus.emit("herdr:busy", { active: true, id: "job", label: `file ${count++}` }), 150);
  await pass(1000);
  MISHAPS["a cleared row"](host.herdr);
  await pass(2500);
  expect(host.herdr.timeline).toEqual(["idle", "working", "none", "working"]);
});

test("an idle row is back within 2 s of a handoff, every time", async () => {
  const { herdr } = await fakeHost();
  for (let time = 0; time < 5; time++) {
    herdr.line.fault = "down";
    herdr.handoff();
    await pass(500);
    herdr.line.fault = undefined;
    await pass(1500);
    expect(herdr.get().agent_status).toBe("idle");
  }
  expect(herdr.notices).toEqual([]);
});

test("on Herdr 0.9, which removes the row at Ctrl+Z, it is back at once after fg", async () => {
  const { herdr } = await fakeHost({ version: "0.9.5" });
  herdr.setProcess(null);
  herdr.sweep();
  herdr.subscribers.clear();
  herdr.setProcess("atomic");
  process.emit("SIGCONT");
  await pass(500);
  expect(herdr.timeline).toEqual(["idle", "none", "idle"]);
});

test("Atomic's extensions run on through Ctrl+Z, stay off the shell's pane, and are back within 2 s of fg", async () => {
  const { herdr } = await fakeHost({ version: "0.9.5" });
  herdr.setProcess(null);
  await pass(60_000);
  herdr.setProcess("atomic");
  await pass(2000);
  expect(herdr.timeline).toEqual(["idle", "none", "idle"]);
});

test.each([
  ["a handoff", (host) => host.herdr.handoff()],
  ["/herdr reset", (host) => host.command("reset")],
])("%s ends a back-off", async (_name, endIt) => {
  const host = await fakeHost();
  await host.startRun();
  const writing = setInterval(() => rival(host.herdr, "working"), 100);
  await pass(200_000);
  clearInterval(writing);
  await endIt(host);
  await pass(2000);
  expect(host.herdr.get().agent).toBe("atomic");
  rival(host.herdr, "working");
  await pass(2000);
  expect(host.herdr.get().agent).toBe("atomic");
});
