import { appendFileSync, mkdirSync, rmSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { MAX_LINE_LENGTH, tailFile } from "../../src/freebuff/tail.ts";
import { onCleanup, scratchDir, write } from "../support/scratch.ts";
import { until } from "../support/until.ts";

const platform = vi.hoisted(() => ({ foldersAreSilent: false }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const isSilent = (path) => platform.foldersAreSilent && fs.statSync(path).isDirectory();
  return { ...fs, watch: (path, options, listener) => fs.watch(path, options, isSilent(path) ? () => {} : listener) };
});

function tailing(from = "start", existing = "", isPaused = undefined) {
  const file = write(join(scratchDir(), "chat", "log.jsonl"), existing);
  const lines = [];
  const tail = tailFile(file, from, (line) => lines.push(line), isPaused);
  onCleanup(tail.close);
  tail.poll();
  const append = (bytes) => {
    appendFileSync(file, bytes);
    tail.poll();
  };
  return { file, lines, tail, append };
}

test("lines come whole, however the writes split lines and characters", async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "é", "■", "😀"), minLength: 1 }));
  const property = fc.property(texts, fc.integer({ min: 1, max: 7 }), (expected, step) => {
    const { lines, append } = tailing();
    const bytes = Buffer.from(`${expected.map((line) => `${line}\n`).join("")}half a line`);
    for (let at = 0; at < bytes.length; at += step) append(bytes.subarray(at, at + step));
    expect(lines).toEqual(expected);
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
});

test("a line over the limit is skipped, and its neighbours are not", async () => {
  const { lines, append } = tailing();
  append(`${"a".repeat(MAX_LINE_LENGTH)}\n${"b".repeat(5 * MAX_LINE_LENGTH)}\nafter\n`);
  await until(() => lines.includes("after"));
  expect(lines.map((line) => line.length)).toEqual([MAX_LINE_LENGTH, 5]);
});

test("nothing is read in a pause, and the next poll has the newest lines without reading all the others", () => {
  let isPaused = true;
  const { lines, append, tail } = tailing("start", "", () => isPaused);
  append(`first\n${`${"a".repeat(80_000)}\n`.repeat(50)}last\n`);
  expect(lines).toEqual([]);
  isPaused = false;
  tail.poll();
  expect(lines.at(-1)).toBe("last");
  expect(lines).not.toContain("first");
});

test("half a character at the end of a truncated log does not spoil the next line", () => {
  const { file, lines, append } = tailing();
  append(Buffer.from("a long half line ■").subarray(0, -1));
  truncateSync(file);
  append("two\n");
  expect(lines).toEqual(["two"]);
});

test("from the end, old lines are not read, and a new one arrives without a poll", async () => {
  const { file, lines } = tailing("end", "old\n");
  appendFileSync(file, "new\n");
  await until(() => lines.length > 0);
  expect(lines).toEqual(["new"]);
});

test("a truncated log and a deleted folder are picked up again", () => {
  const { file, lines, tail, append } = tailing("start", "first\nhalf");
  truncateSync(file);
  append("two\n");
  rmSync(dirname(file), { recursive: true });
  tail.poll();
  mkdirSync(dirname(file));
  append("third\n");
  expect(lines).toEqual(["first", "two", "third"]);
});

test("an append arrives where a folder's watcher says nothing of it, as on macOS", async () => {
  platform.foldersAreSilent = true;
  onCleanup(() => Object.assign(platform, { foldersAreSilent: false }));
  const { file, lines } = tailing();
  appendFileSync(file, "new\n");
  await until(() => lines.length > 0);
  expect(lines).toEqual(["new"]);
});
