// What the log adds to an event: the same events through two stores, with a log and without.

import { openLog } from "../../src/log/log.ts";
import { initialState } from "../../src/status/reducer.ts";
import { createStore } from "../../src/status/store.ts";
import { forgetLog, scratchDir } from "../support/scratch.ts";
import { median, printHeader, printRow } from "./measure.ts";

const EVENTS = 60_000;
const ROUNDS = 7;

const WORKLOADS = {
  "Turns with a question": (id) => [
    { type: "prompt-submitted", isTyped: true, isQueued: false },
    { type: "run-preparing" },
    { type: "attempt-started" },
    { type: "dialog-opened", id, dialog: { title: `Deploy ${id}?`, isDeclared: true } },
    { type: "dialog-closed", id },
    { type: "reply-ended", stopReason: "stop", aborted: false },
    { type: "attempt-ended", aborted: false },
    { type: "run-settled", aborted: false, isHostIdle: true },
  ],
  "Bus messages, each with a private id and label": (id) =>
    [true, false].map((opens) => ({ type: "bus-message", channel: "herdr:busy", opens, id, label: `Job ${id}` })),
  "Keys that change nothing": () => [{ type: "key-pressed" }],
};

/** It counts the process's own time, in the kernel too, so that other programs on the machine do not. */
function microsecondsPerEvent(events, isLogged) {
  if (isLogged) openLog({ host: "atomic", agents: ["atomic"] });
  const store = createStore(initialState({ settles: "all", hearsKeys: true, failureBlocks: false }));
  store.start({ show() {} });
  const before = process.cpuUsage();
  for (const event of events) store.dispatch(event);
  const { user, system } = process.cpuUsage(before);
  store.stop("reset");
  forgetLog();
  return (user + system) / events.length;
}

export function benchLog() {
  process.env.XDG_STATE_HOME = scratchDir();
  delete process.env.HERDR_ATOMIC_LOG;
  printHeader("CPU per event", "Without the log", "With it", "The log adds");
  for (const [name, eventsFor] of Object.entries(WORKLOADS)) {
    const events = Array.from({ length: EVENTS / eventsFor("").length }, (_, id) => eventsFor(`${id}`)).flat();
    const rounds = Array.from({ length: ROUNDS }, () => [false, true].map((on) => microsecondsPerEvent(events, on)));
    const [without, withLog] = [0, 1].map((column) => median(rounds.map((round) => round[column])));
    printRow(name, ...[without, withLog, withLog - without].map((value) => `${value.toFixed(1)} µs`));
  }
}
