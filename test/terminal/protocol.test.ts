import * as fc from "fast-check";
import { expect, test } from "vitest";
import { encodeReport, reportOf } from "../../src/terminal/protocol.ts";
import { parseReport } from "../support/hc.ts";

const [START, END] = ["\x1b]7501;", "\x1b\\"];
const bodyOf = (sequence) => sequence.slice(START.length, -END.length);

test("a report is written as the protocol spells it", () => {
  const report = { state: "blocked", app: "kimchi", kind: "auth", message: "Log in é" };
  expect(encodeReport(report)).toBe(`${START}state=blocked:app=kimchi:kind=auth:msg=TG9nIGluIMOp${END}`);
  expect(encodeReport({ state: "clear" })).toBe(`${START}state=clear${END}`);
});

test("a long message is cut between characters, at 2,048 bytes", () => {
  const { msg } = parseReport(bodyOf(encodeReport({ state: "working", message: `a${"🙂".repeat(600)}` })));
  expect(msg).toBe(`a${"🙂".repeat(511)}`);
});

test("any title and any name give exactly one valid report", async () => {
  const awkward = fc.constantFrom(END, START, "\x07", "\x9c", "\x9d", ":state=done", "\ud83d", "\0", "🙂".repeat(700));
  const text = fc.array(fc.oneof(awkward, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));
  const state = fc.constantFrom("idle", "working", "blocked", "done", "error", "clear");
  const report = fc.record({ state, app: text, kind: fc.constantFrom(undefined, "auth"), message: text });
  const property = fc.property(report, (given) => {
    const sequence = encodeReport(given);
    expect(sequence).toBe(START + bodyOf(sequence) + END);
    expect(bodyOf(sequence)).toMatch(/^[!-~]+$/);
    expect(parseReport(bodyOf(sequence)).state).toBe(given.state);
  });
  await fc.assert(property, { seed: 13, numRuns: 500 });
});

test.each([
  [{ state: "idle" }, { state: "idle" }],
  [{ state: "idle", ending: "finished" }, { state: "done" }],
  [{ state: "idle", ending: "aborted" }, { state: "idle" }],
  [
    { state: "idle", label: "failed" },
    { state: "error", message: "failed" },
  ],
  [
    { state: "working", label: "subagents" },
    { state: "working", message: "subagents" },
  ],
  [{ state: "blocked" }, { state: "blocked", kind: "question", message: "question" }],
  [
    { state: "blocked", kind: "auth", label: "Log in" },
    { state: "blocked", kind: "auth", message: "Log in" },
  ],
  [
    { state: "blocked", label: "Run?\nSECRET" },
    { state: "blocked", kind: "question", message: "Run?" },
  ],
])("the status %j is the report %j", (status, report) => {
  expect(reportOf(status)).toEqual(report);
});
