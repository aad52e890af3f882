import { describe, expect, test } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { MISHAPS, rival, wedge } from "../support/mishaps.ts";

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
    expect(before).toMatchObject({ display_agent: expect.stringContaining("Deploy?"), tokens: { session: "api" } });
    expect(host.herdr.timeline).toEqual(["idle", "blocked", "none", "blocked"]);
  });

  test("an idle row is back within 11 s, with no done", async () => {
    const { herdr } = await fakeHost();
    mishap(herdr);
    await pass(11_000);
    expect(herdr.timeline).toEqual(["idle", "none", "idle"]);
    expect(herdr.alerts).toEqual([]);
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

test("a row that a rival has made more urgent is left until our own state changes, and any other is put right", async () => {
  const host = await fakeHost();
  await host.startRun();
  rival(host.herdr, "idle");
  await pass(2100);
  expect(host.herdr.get()).toMatchObject({ agent: "atomic", agent_status: "working" });
  rival(host.herdr, "blocked");
  await pass(60_000);
  expect(host.herdr.get()).toMatchObject({ agent: "x", agent_status: "blocked" });
  expect(await host.command()).toMatch(/Problem: Another reporter.*\nFix: Remove the other reporter/);
  await host.endRun();
  await pass(2000);
  expect(host.herdr.get()).toMatchObject({ agent: "atomic", agent_status: "done" });
});

test("a question is heard after two minutes of nested sessions", async () => {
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

test("a quit just after a nested agent's session leaves the pane usable", async () => {
  const host = await fakeHost();
  freeze(host.herdr);
  await host.quit();
  rival(host.herdr, "working");
  expect(host.herdr.timeline).toEqual(["idle", "none", "working"]);
});

test("a label that changes every 150 ms does not postpone the repair of a lost row", async () => {
  const host = await fakeHost();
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
  expect(herdr.alerts).toEqual([]);
});

test("tokens come back after a handoff, though the old server's answer to them arrives after it", async () => {
  const host = await fakeHost();
  host.herdr.line.replyMs = (_method, { tokens }) => (tokens ? 300 : 1);
  host.sessionName = "api";
  await host.emit("session_info_changed");
  await pass(200);
  expect(host.herdr.get().tokens).toEqual({ session: "api" });
  host.herdr.handoff();
  await pass(2000);
  expect(host.herdr.get()).toMatchObject({ agent_status: "idle", tokens: { session: "api" } });
});

test.each([false, true])(
  "an answered question is not retried on a new server (after a reload: %s)",
  async (reloads) => {
    const host = await fakeHost();
    const { herdr } = host;
    await host.startRun();
    await pass(100);
    herdr.line.replyMs = (_method, { state }) => (state === "blocked" ? Number.POSITIVE_INFINITY : 1);
    host.ctx.ui.select("Go on?");
    await pass(1200);
    host.ctx.ui.dialogs.at(-1).resolve();
    await pass(400);
    if (reloads) await host.restart("reload");
    herdr.handoff();
    await pass(15_000);
    expect(herdr.timeline).toEqual(["idle", "working", "blocked", "none", "working"]);
    expect(herdr.alerts).toEqual(["atomic needs attention"]);
  },
);

test("Pi's finish is announced, though a new server showed Pi idle before it noticed the process", async () => {
  const host = await fakeHost({ name: "pi", version: "0.8.2" });
  const { herdr } = host;
  await host.startRun();
  await pass(100);
  herdr.handoff();
  const restored = { source: "herdr:pi", agent: "pi", agent_session_path: host.sessionFile };
  herdr.call("pane.report_agent_session", { ...restored, session_start_source: "resume" });
  herdr.call("pane.report_agent", { ...restored, state: "idle" });
  expect(herdr.get().agent_status).toBe("idle");
  await pass(3000);
  herdr.setProcess("pi");
  await host.endRun();
  await pass(5000);
  expect(herdr.alerts).toEqual(["pi finished"]);
});

test("on Herdr 0.9, which removes the row at Ctrl+Z, we stay off the shell's pane, and are back after fg", async () => {
  const { herdr } = await fakeHost({ version: "0.9.5" });
  herdr.setProcess(null);
  await pass(60_000);
  herdr.setProcess("atomic");
  await pass(10_100);
  expect(herdr.timeline).toEqual(["idle", "none", "idle"]);
});
