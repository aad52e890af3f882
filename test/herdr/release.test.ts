import { expect, test, vi } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";

test("quit releases, and nothing brings the row back", async () => {
  const host = await fakeHost();
  await host.instance.emit("agent_start");
  await host.quit();
  await host.emit("ui_prompt_start", { kind: "select" });
  await pass(60_000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "none"]);
});

test.each(["deaf", "mute", "down"])(
  "quit takes at most 600 ms when Herdr is %s, and tries the release",
  async (fault) => {
    const host = await fakeHost();
    host.herdr.line.fault = fault;
    await host.startRun();
    const ended = vi.fn();
    host.instance.emit("session_shutdown", { reason: "quit" }).then(ended);
    await pass(600);
    expect(ended).toHaveBeenCalled();
    expect(host.herdr.line.attempts.map(({ method }) => method)).toContain("pane.release_agent");
  },
);

test("a release that is lost is sent again", async () => {
  const host = await fakeHost();
  let releases = 0;
  host.herdr.line.delayMs = (method) => (method === "pane.release_agent" && releases++ === 0 ? 1e9 : 0);
  await host.quit();
  expect(host.herdr.timeline).toEqual(["idle", "none"]);
});

test("a quit waits for the first report, which would otherwise land after the release", async () => {
  const host = await fakeHost({ start: false });
  host.herdr.line.delayMs = (method) => (method === "pane.report_agent" ? 100 : 0);
  await host.emit("session_start", { reason: "startup" });
  await host.startRun();
  await host.quit();
  expect(host.herdr.timeline).toEqual(["working", "none"]);
});

test("a quit sends its release when every request meets Herdr's sleep", async () => {
  const host = await fakeHost({ api: { getSessionName: () => "api" } });
  host.herdr.line.delayMs = () => 115;
  await host.startRun();
  await host.quit();
  await pass(115);
  expect(host.herdr.get()).toMatchObject({ agent_status: "unknown" });
  expect(host.herdr.get().tokens).toBeUndefined();
});

test("a quit leaves no mark that silences a successor whose clock is the same", async () => {
  const host = await fakeHost();
  await host.quit();
  const report = { source: "herdr:atomic", agent: "atomic", state: "working", seq: Date.now() * 1000 };
  host.herdr.call("pane.report_agent", report);
  expect(host.herdr.timeline).toEqual(["idle", "none", "working"]);
});
