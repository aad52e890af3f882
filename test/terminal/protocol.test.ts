import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mergeReports } from "../../src/terminal/merge.ts";
import { encodeReport } from "../../src/terminal/protocol.ts";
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

test("any title and any name give exactly one valid report", () => {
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
  fc.assert(property, { seed: 13, numRuns: 500 });
});

const resting = (ending) => ({ state: "idle", ending });
const login = { state: "blocked", kind: "auth", message: "Log in" };

test.each([
  [resting(), undefined, { state: "idle" }],
  [resting("finished"), undefined, { state: "done" }],
  [resting("aborted"), { state: "done" }, { state: "idle" }],
  [{ state: "idle", label: "failed" }, { state: "done" }, { state: "error", message: "failed" }],
  [resting("finished"), { state: "idle" }, { state: "done" }],
  [resting("finished"), { state: "error", message: "SECRET" }, { state: "error", message: "failed" }],
  [resting("finished"), { state: "working" }, { state: "working" }],
  [resting(), { state: "done", message: "api" }, { state: "done", message: "api" }],
  [{ state: "working" }, { state: "done", message: "api" }, { state: "working", message: "api" }],
  [{ state: "working", label: "subagents" }, { state: "error" }, { state: "working", message: "subagents" }],
  [{ state: "working" }, login, login],
  [{ state: "blocked" }, { state: "working" }, { state: "blocked", kind: "question", message: "question" }],
  [{ state: "blocked", label: "Run?\nSECRET" }, undefined, { state: "blocked", kind: "question", message: "Run?" }],
  [{ state: "working" }, { state: "clear" }, { state: "clear" }],
  [undefined, undefined, { state: "clear" }],
])("our %j and the host's %j make %j", (ours, theirs, expected) => {
  expect(mergeReports(ours, theirs)).toEqual(expected);
});
