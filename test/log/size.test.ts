import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { createLogFile, logFolder, makeFolder } from "../../src/log/files.ts";
import { openLog } from "../../src/log/log.ts";
import { initialState } from "../../src/status/reducer.ts";
import { createStore } from "../../src/status/store.ts";
import { logFiles, reportOf } from "../support/log.ts";
import { replay } from "../support/replay.ts";
import { forgetLog, onCleanup } from "../support/scratch.ts";

const folder = () => logFolder(process.env);
const bytesInLog = () => logFiles().reduce((sum, path) => sum + statSync(path).size, 0);
const job = (id, opens) => ({ type: "bus-message", channel: "herdr:busy", opens, id: `${id}`, label: `Job ${id}` });

/** Plays one process's life. */
function flood(count, eventAt, pane = "w1:p1") {
  openLog({ host: "atomic", agents: ["atomic"], pane: { id: pane, endpoint: "/herdr.sock" } });
  const store = createStore(initialState({ settles: "all", hearsKeys: true, failureBlocks: false }));
  store.start({ show() {} });
  for (let index = 0; index < count; index++) store.dispatch(eventAt(index));
  store.stop("reset");
  forgetLog();
}

const manyTasks = (index) =>
  Array.from({ length: 5000 }, (_, id) => ({ id: `${index} ${id}`, belongsToSubagent: true }));

test.each([
  ["60,000 jobs' starts and ends", 60_000, (index) => job(index >> 1, index % 2 === 0)],
  ["jobs that never end", 3000, (index) => job(index, true)],
  [
    "lists too long for a line",
    900,
    (index) =>
      index < 20
        ? { type: "tasks-listed", tasks: manyTasks(index) }
        : index === 20
          ? { type: "tasks-listed", tasks: [] }
          : job(index >> 1, index % 2 === 0),
  ],
])("a flood of %s leaves under 2 MB, and a report that can be pasted and replayed", (_case, count, eventAt) => {
  flood(count, eventAt);
  expect(bytesInLog()).toBeLessThan(2e6);
  const { text } = reportOf("w1:p1");
  expect(text.length).toBeLessThan(60_000);
  const [{ steps, logged, replayed }] = replay(text);
  expect(steps.length).toBeGreaterThan(100);
  expect(replayed).toEqual(logged);
});

test("the report of twenty busy agents can be pasted, and replays each", () => {
  for (let pane = 0; pane < 20; pane++) flood(1000, (index) => job(index >> 1, index % 2 === 0), `w1:p${pane}`);
  const { text } = reportOf();
  expect(text.length).toBeLessThan(60_000);
  expect(replay(text).filter(({ replayed }) => replayed.length > 0)).toHaveLength(20);
});

test("200 live processes that each fill several files leave under 32 MB", () => {
  makeFolder(folder());
  const files = Array.from({ length: 200 }, () => createLogFile(folder()));
  onCleanup(() => files.map((file) => file.close()));
  for (let round = 0; round < 2; round++) {
    for (const file of files) file.append(`${"x".repeat(249_000)}\n`, () => "");
    expect(bytesInLog()).toBeGreaterThan(20e6);
    expect(bytesInLog()).toBeLessThan(32e6);
  }
});
