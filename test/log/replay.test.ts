import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { FORMAT } from "../../src/log/log.ts";
import { initialState } from "../../src/status/reducer.ts";
import { replay } from "../support/replay.ts";

/** A run as a reducer with a grace period of 50 ms would have logged it. */
const runWithEarlyDone = (start) =>
  [
    [0, { type: "attempt-started" }, [{ state: "working" }]],
    [10, { type: "reply-ended", stopReason: "stop", aborted: false }],
    [10, { type: "attempt-ended", aborted: false }],
    [10, { type: "run-settled", aborted: false, isHostIdle: true }],
    [60, { type: "tick", isHostIdle: true }, [{ state: "idle", ending: "finished" }]],
  ].map(([ms, event, statuses]) => ({ is: "step", at: start + ms, now: start + ms, event, statuses }));

test.each([
  { secondRunAt: 100, states: ["working", "idle"] },
  { secondRunAt: 5000, states: ["working", "idle", "working", "idle"] },
])("a reducer that waits longer than the logged one gets its own ticks (second run at $secondRunAt ms)", (given) => {
  const state = initialState({ settles: "all", hearsKeys: true, failureBlocks: false });
  const entries = [{ is: "checkpoint", state }, ...runWithEarlyDone(0), ...runWithEarlyDone(given.secondRunAt)];
  const packed = gzipSync(JSON.stringify(entries)).toString("base64");
  const [{ replayed }] = replay(`-- For a replay, format ${FORMAT}\n${packed}\n-- End`);
  expect(replayed.map(({ state }) => state)).toEqual(given.states);
});
