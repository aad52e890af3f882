// The right dot is not enough: Herdr must also raise its alert, which it holds for a second and may cancel.

import { describe, expect, test } from "vitest";
import { configPath } from "../../src/herdr/config.ts";
import { fakeHost, pass } from "../support/fake-host.ts";
import { rival } from "../support/mishaps.ts";
import { write } from "../support/scratch.ts";

const [ASKED, FINISHED] = ["atomic needs attention", "atomic finished"];

describe.each([0, 5, 150, 600, 990, 1050])("with text that changes %i ms later", (delayMs) => {
  test("a question is announced, and its newest label arrives", async () => {
    const host = await fakeHost();
    await host.startRun();
    await host.send("herdr:blocked", { active: true, id: "q", label: "First" });
    await pass(delayMs);
    await host.send("herdr:blocked", { active: true, id: "q", label: "Second" });
    await pass(2000);
    expect(host.herdr.alerts).toEqual([ASKED]);
    expect(host.herdr.get().display_agent).toBe("atomic · Second");
  });

  test("a failed run is announced, and the session's new name arrives", async () => {
    const host = await fakeHost();
    await host.startRun();
    await host.endRun("error");
    await pass(150 + delayMs);
    host.sessionName = "api";
    await host.emit("session_info_changed");
    await pass(2000);
    expect(host.herdr.alerts).toEqual([FINISHED]);
    host.herdr.visit();
    await pass(10_000);
    expect(host.herdr.get()).toMatchObject({
      display_agent: expect.stringContaining("api"),
      state_labels: { done: "failed" },
    });
  });

  test("a new session just after a job does not cancel its alert", async () => {
    const host = await fakeHost({ start: false });
    host.sessionName = "api";
    await host.emit("session_start", { reason: "startup" });
    await host.startRun();
    await pass(2000);
    await host.endRun();
    await pass(260 + delayMs);
    host.sessionName = undefined;
    await host.restart("new");
    await pass(2000);
    expect(host.herdr.alerts).toEqual([FINISHED]);
    host.herdr.visit();
    await pass(10_000);
    expect(host.herdr.get().display_agent).toBeUndefined();
  });
});

test("no expiry cancels an alert, whenever the question comes", async () => {
  const host = await fakeHost({ api: { getSessionName: () => "api" } });
  await host.startRun();
  for (let count = 1; count <= 40; count++) {
    await host.send("herdr:blocked", { active: true, label: "Deploy?" });
    await pass(1100);
    await host.send("herdr:blocked", { active: false });
    await pass(700);
  }
  expect(host.herdr.alerts).toEqual(Array(40).fill(ASKED));
});

test.each(["before", "after"])("a label waits out a delay that the user set %s the agent started", async (when) => {
  const setDelay = () => write(configPath(process.env), "[ui.toast]\ndelay_seconds = 5\n");
  if (when === "before") setDelay();
  const host = await fakeHost();
  if (when === "after") setDelay();
  await host.send("herdr:blocked", { active: true, id: "q", label: "First" });
  await host.send("herdr:blocked", { active: true, id: "q", label: "Second" });
  await pass(5000);
  expect(host.herdr.get().display_agent).toBe("atomic · First");
  await pass(200);
  expect(host.herdr.get().display_agent).toBe("atomic · Second");
});

describe("a panel whose factory holds the thread", () => {
  async function statusInFactory(prepare = () => {}) {
    let status;
    const custom = () => {
      status = host.herdr.get().agent_status;
      return new Promise(() => {});
    };
    const host = await fakeHost({ ctx: { ui: { custom } } });
    await host.startRun();
    await prepare(host.herdr.line);
    host.ctx.ui.custom(() => {});
    return { status, herdr: host.herdr, blockedMs: host.herdr.line.blockedMs };
  }

  test("is blocked before the factory runs", async () => {
    expect(await statusInFactory()).toMatchObject({ status: "blocked" });
  });

  test("costs at most 150 ms when Herdr stops answering, and is still written", async () => {
    const { status, blockedMs } = await statusInFactory((line) => Object.assign(line, { fault: "mute" }));
    expect(status).toBe("blocked");
    expect(blockedMs).toBeLessThanOrEqual(150);
  });

  test("is blocked, and announced, although its label is 300 ms late", async () => {
    const delayMs = (method) => (method === "pane.report_metadata" ? 300 : 0);
    const { status, herdr } = await statusInFactory((line) => Object.assign(line, { delayMs }));
    await pass(5000);
    expect([status, herdr.alerts]).toEqual(["blocked", [ASKED]]);
  });

  test("costs nothing while Herdr is known to be down", async () => {
    const goDown = (line) => Object.assign(line, { fault: "deaf" }) && pass(5000);
    expect(await statusInFactory(goDown)).toMatchObject({ blockedMs: 0 });
  });
});

describe.each(["atomic", "pi"])("%s: a job that Herdr never saw working ends in one done", (name) => {
  test.each([0, 100, 240, 400])("when it ends %i ms before a handoff has been noticed", async (outageMs) => {
    const host = await fakeHost({ name });
    await host.startRun();
    await pass(1000);
    host.herdr.line.fault = "down";
    host.herdr.handoff();
    await host.endRun();
    await pass(outageMs);
    host.herdr.line.fault = undefined;
    await pass(15_000);
    expect(host.herdr.alerts).toEqual([`${name} finished`]);
    expect(host.herdr.get().agent_status).toBe("done");
  });

  test("when all of it falls in an outage", async () => {
    const host = await fakeHost({ name });
    host.herdr.line.fault = "down";
    await host.startRun();
    await pass(5000);
    await host.endRun();
    await pass(5000);
    host.herdr.line.fault = undefined;
    await pass(5000);
    expect(host.herdr.alerts).toEqual([`${name} finished`]);
  });
});

test("however often another source takes and releases the row, a question is back within 3 s", async () => {
  const host = await fakeHost();
  await host.send("herdr:blocked", { active: true });
  for (let time = 0; time < 8; time++) {
    rival(host.herdr, "working");
    host.herdr.call("pane.release_agent", { source: "custom:x", agent: "x" });
    await pass(3000);
    expect(host.herdr.get()).toMatchObject({ agent: "atomic", agent_status: "blocked" });
  }
});

test("a Pi that was started with a prompt is announced when it finishes", async () => {
  const host = await fakeHost({ name: "pi", start: false });
  await host.emit("session_start", { reason: "startup" });
  await host.startRun();
  await pass(5000);
  await host.endRun();
  await pass(3000);
  expect(host.herdr.alerts).toEqual(["pi finished"]);
});

describe("a phone notifier, which also hears of each new label, is told once", () => {
  test("of a menu that opens on a finished row, and of its closing", async () => {
    const host = await fakeHost();
    await host.startRun();
    await host.endRun();
    await pass(2000);
    host.ctx.ui.select("Deploy?");
    await pass(2000);
    host.ctx.ui.dialogs[0].resolve();
    await pass(20_000);
    expect(host.herdr.pushes).toEqual(["done: atomic", "blocked: atomic · Deploy?", "done: atomic"]);
    expect(host.herdr.alerts).toEqual([FINISHED, ASKED, FINISHED]);
  });

  test("of a turn whose session is named just after it, and the row has that name once it has been seen", async () => {
    const host = await fakeHost();
    await host.startRun();
    await host.endRun();
    await pass(1500);
    await Object.assign(host, { sessionName: "api" }).emit("session_info_changed");
    await pass(60_000);
    expect(host.herdr.get().tokens.session).toBe("api");
    host.herdr.visit();
    await pass(10_100);
    expect(host.herdr.get().display_agent).toBe("atomic · api");
    expect(host.herdr.pushes).toEqual(["done: atomic"]);
  });
});
