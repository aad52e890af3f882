import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createFallback } from "../../src/freebuff/fallback.ts";
import { initialState } from "../../src/status/reducer.ts";
import { createStore } from "../../src/status/store.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function follow(alertResults = []) {
  const store = createStore(initialState({ settles: "all", hearsKeys: false, failureBlocks: false }));
  const raiseAlert = vi.fn(async () => alertResults.shift() ?? true);
  const fallback = createFallback(store.dispatch, raiseAlert);
  const shown = [];
  const show = ({ state, label, failure }) => shown.push(failure ?? label ?? state);
  store.start({ show, isHostIdle: () => !fallback.isRunning() });
  await vi.advanceTimersByTimeAsync(1000);
  shown.length = 0;
  /** A number is a pause in milliseconds. */
  async function log(...steps) {
    for (const step of [...steps, 70_000]) {
      if (typeof step === "number") await vi.advanceTimersByTimeAsync(step);
      else fallback.onLogEvent(typeof step === "string" ? { type: step } : step);
    }
  }
  return { ...fallback, log, shown, raiseAlert };
}

const START = ["turn-started", "step-started"];
const END = ["step-ended", "turn-ended"];
const NO_CREDITS = { type: "failed", httpStatus: "402", message: "No" };

test.each([
  ["a turn of five minutes", [...START, 300_000, ...END], "working idle"],
  [
    "a queued message with a slow validation",
    [...START, ...END, "message-dequeued", 2000, ...START, ...END],
    "working idle",
  ],
  ["a dropped message", ["message-dropped"], "working error"],
  [
    "a stopped turn's last line inside the next",
    [...START, "stopped", 1000, ...START, "turn-ended"],
    "working stopped working",
  ],
  ["an error that no last line follows", [...START, NO_CREDITS, 1000, ...START, ...END], "working quota working idle"],
  ["a subagent's error", [...START, NO_CREDITS, 20, "step-started", ...END], "working idle"],
])("from the log, %s shows as: $2", async (_case, steps, shown) => {
  const freebuff = await follow();
  await freebuff.log(...steps);
  expect(freebuff.shown.join(" ")).toBe(shown);
  expect(freebuff.raiseAlert).toHaveBeenCalledTimes(1);
});

test("an alert that Herdr could not show is tried again, until it has been shown", async () => {
  const freebuff = await follow([false, false, true]);
  await freebuff.log(...START, ...END, 60_000, ...START, ...END);
  expect(freebuff.raiseAlert).toHaveBeenCalledTimes(3);
});

test("once a store has shown a turn, the log starts none and there is no alert", async () => {
  const freebuff = await follow();
  freebuff.onStore(true);
  await freebuff.log(...START, ...END);
  expect([freebuff.shown, freebuff.raiseAlert.mock.calls]).toEqual([[], []]);
});

test.each([
  ["changes no store", false, 1],
  ["changes a store", true, 0],
])("with a log that says nothing, typing that %s raises $2 alerts", async (_case, changesStore, alerts) => {
  const freebuff = await follow();
  for (const key of "a".repeat(200)) {
    freebuff.onKey(key);
    if (changesStore) freebuff.onStore(false);
  }
  await freebuff.log();
  expect(freebuff.raiseAlert).toHaveBeenCalledTimes(alerts);
});
