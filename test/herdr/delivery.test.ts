import { expect, test, vi } from "vitest";
import { createReporter } from "../../src/herdr/reporter.ts";
import { createCounter, nextSeq } from "../../src/herdr/sequence.ts";
import { MAX_UNREPORTED } from "../../src/herdr/states.ts";
import { pass, reportsTo, useFakeHerdr } from "../support/fake-host.ts";

vi.mock("../../src/herdr/socket.ts", () => import("../support/fake-socket.ts"));

function setUp() {
  const herdr = useFakeHerdr();
  const identity = { source: "herdr:atomic", agent: "atomic" };
  const pane = { endpoint: "", id: herdr.paneId };
  const reporter = createReporter({ pane, counter: createCounter(), identity, stored: {}, labelled: false });
  const report = (...states) => {
    for (const state of states) reporter.show({ state });
  };
  return { herdr, line: herdr.line, reporter, report };
}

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

test("a healthy Herdr gets every state, in order, one request at a time", async () => {
  const { herdr, line, report } = setUp();
  report("working", "blocked", "working", "idle");
  await pass(50);
  expect(herdr.timeline).toEqual(["working", "blocked", "working", "done"]);
  expect(line.mostOpen).toBe(1);
});

test("a report gets 500 ms, then 1500 ms, then attempts at most 3 s apart until it lands", async () => {
  const { herdr, line, report } = setUp();
  line.fault = "deaf";
  report("blocked");
  await pass(60_000);
  expect(line.attempts.slice(0, 3).map(({ timeoutMs }) => timeoutMs)).toEqual([500, 1500, 1500]);
  const times = [...line.attempts.map(({ at }) => at), Date.now()];
  expect(Math.max(...times.slice(1).map((at, index) => at - times[index]))).toBeLessThanOrEqual(3000);
  line.fault = undefined;
  await pass(3000);
  expect(herdr.timeline).toEqual(["blocked"]);
});

test.each(["down", "deaf"])("after Herdr was %s, only the newest state is sent", async (fault) => {
  const { herdr, line, report } = setUp();
  line.fault = fault;
  for (const state of ["working", "idle", "working", "idle", "blocked"]) {
    report(state);
    await pass(50);
  }
  line.fault = undefined;
  await pass(3000);
  expect(herdr.timeline).toEqual(["blocked"]);
});

test("a state whose reply was lost is corrected, even back to the one before", async () => {
  const { herdr, line, report } = setUp();
  report("working");
  await pass(10);
  line.fault = "mute";
  report("blocked");
  await pass(10);
  line.fault = undefined;
  report("working");
  await pass(1000);
  expect(herdr.timeline).toEqual(["working", "blocked", "working"]);
});

test("the backlog is bounded", async () => {
  const { herdr, report } = setUp();
  for (let turn = 0; turn < 5000; turn++) report("working", "idle");
  report("blocked");
  await pass(1000);
  expect(reportsTo(herdr).length).toBeLessThanOrEqual(MAX_UNREPORTED);
  expect(herdr.timeline.at(-1)).toBe("blocked");
});

test("a refusal is recorded and not repeated", async () => {
  const { line, reporter, report } = setUp();
  line.refuse = (method) => method === "pane.report_agent" && "invalid_agent";
  report("working");
  await pass(150);
  expect(line.attempts.filter(({ state }) => state)).toHaveLength(1);
  const inspection = reporter.inspect();
  await pass(10);
  expect((await inspection).lastError.error).toContain("invalid_agent");
});

test("states go ahead of queued reads, and a read gets one attempt of 500 ms", async () => {
  const { line, reporter, report } = setUp();
  report("idle");
  await pass(1000);
  line.attempts.length = 0;
  const read = reporter.readScreen();
  report("working");
  await pass(0);
  line.fault = "deaf";
  await pass(502);
  expect(await read).toBeUndefined();
  expect(line.attempts.slice(0, 2)).toMatchObject([
    { method: "pane.report_agent" },
    { method: "pane.read", timeoutMs: 500 },
  ]);
});

test("a row that shows a state which we have yet to leave is not repaired", async () => {
  const { herdr, line, report } = setUp();
  report("working");
  line.delayMs = () => 150;
  for (const state of ["idle", "working", "idle", "working", "idle", "working"]) {
    await pass(100);
    report(state);
  }
  await pass(10_000);
  expect(reportsTo(herdr).map(({ state }) => state)).toEqual(
    "working idle working idle working idle working".split(" "),
  );
});
