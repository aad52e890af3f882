// Reads the log back, and puts it into words. A file can be cut short, damaged or from another release, so nothing in
// it is trusted.

import { readFileSync } from "node:fs";
import { quietly } from "../runtime/quiet.ts";
import { fieldsOf, listOf, parseFields } from "../runtime/unchecked.ts";
import { listFiles } from "./files.ts";
import { FORMAT, ownLog } from "./log.ts";
import { wordsFor } from "./words.ts";

export type LogEntry = Record<string, unknown>;

const LINES_IN_COMMAND = 20;

/** What the timeline calls each request to Herdr, other than a state. */
const SENT = new Map([
  ["label", "sent a label"],
  ["no-label", "cleared the label"],
  ["tokens", "sent the values of the sidebar's tokens"],
  ["pane.report_agent_session", "told Herdr which session this is"],
  ["pane.release_agent", "asked Herdr to remove the row"],
  ["pane.clear_agent_authority", "asked Herdr to clear the state"],
  ["notification.show", "asked Herdr to show an alert"],
]);

/** The fixed words that a user would misread. The hosts' `stop`, for one, means that a reply ended normally. */
const PLAINER = new Map([
  ["stop", "normally"],
  ["toolUse", "to call a tool"],
  ["length", "at the length limit"],
  ["aborted", "stopped"],
  ["asks", "the reply asks a question"],
  ["auth", "login"],
]);

function readEntries(path: string): LogEntry[] {
  const lines = (quietly(() => readFileSync(path, "utf8")) ?? "").split("\n").filter(Boolean);
  const entries = lines.map(parseFields);
  const { at, format = FORMAT, pane } = entries[0] ?? {};
  if (format !== FORMAT) return [{ is: "unknown-format", at, format, pane }];
  return entries.map((entry) => (typeof entry.at === "number" && entry.is ? entry : { is: "damaged" }));
}

/** The entries of each process, or of one. The process that wrote last comes last. */
export function readLogs(folder: string, onlyProcess?: string): LogEntry[][] {
  const files = listFiles(folder).filter(({ processId }) => processId === (onlyProcess ?? processId));
  return [...Map.groupBy(files.toReversed(), (file) => file.processId).values()]
    .map((own) => own.sort((a, b) => a.number - b.number).flatMap(({ path }) => readEntries(path)))
    .filter((entries) => entries.length > 0)
    .reverse();
}

/** Plain ASCII, so that nothing in a file can act on a terminal or end a block of Markdown. */
export const printable = (line: string): string => line.slice(0, 200).replace(/[^ -_a-~]/g, "?");

const textIn = (value: unknown): string => (typeof value === "string" || typeof value === "number" ? `${value}` : "");
const plainly = (word: string): string => PLAINER.get(word) ?? word.replace(/^#/, "private text #");
const listed = (parts: unknown[]): string => [...new Set(parts.map(textIn).map(plainly))].filter(Boolean).join(", ");
const inBrackets = (parts: unknown[]): string => (listed(parts) ? ` (${listed(parts)})` : "");

/** The fields of an event, or of a part of one, that contain a fixed word. Ids and titles are only hashes. */
const WORD_FIELDS =
  "channel word stopReason method kind status commandKind firstVisitor attention reason outcome failure".split(" ");

function describeEvent(event: LogEntry): string {
  const { type, opens, aborted, asks, dialog, question, workflow, workflows, tasks, commands, pages } = event;
  const items = [workflows, tasks, commands, pages].flatMap(listOf);
  const parts = [event, event.ending, dialog, question, workflow, ...items].map(fieldsOf);
  const words = parts.flatMap((part) => WORD_FIELDS.map((field) => part[field]));
  const edge = typeof opens === "boolean" && (opens ? "begins" : "ends");
  return wordsFor(textIn(type)) + inBrackets([...words, edge, aborted === true && "aborted", asks === true && "asks"]);
}

/** The reducer delays idle until a later tick, so the line for a tick also names the event before it, `lastCause`. */
function describeStep({ event, statuses, open }: LogEntry, lastCause: LogEntry | undefined): string {
  const happened = describeEvent(fieldsOf(event));
  if (listOf(statuses).length === 0) return happened;
  const isTick = fieldsOf(event).type === "tick";
  const cause = isTick && lastCause ? `some time after "${describeEvent(lastCause)}"` : happened;
  const { kind, failure, ending } = fieldsOf(listOf(statuses).at(-1));
  const reasons = listed(listOf(open).map(textIn).map(wordsFor));
  const result = listed([
    reasons && `under way: ${reasons}`,
    kind,
    textIn(failure) ? `failed: ${textIn(failure)}` : ending,
  ]);
  const again = listOf(statuses).length > 1 ? "; you are alerted again" : "";
  return `${cause}; ${result || "nothing is running"}${again}`;
}

function describe(entry: LogEntry, lastCause: LogEntry | undefined): string | undefined {
  const field = (name: string): string => textIn(entry[name]);
  switch (entry.is) {
    case "about":
    case "checkpoint":
      return undefined;
    case "step":
      return describeStep(entry, lastCause);
    case "sent": {
      const what = field("part") || field("method");
      return (SENT.get(what) ?? `sent ${what}`) + inBrackets([entry.text, entry.hasResume && "with a restore command"]);
    }
    case "refused":
      return `Herdr refused ${field("method")}: ${field("error")}`;
    case "connection":
      return entry.error ? `Herdr does not answer: ${field("error")}` : "Herdr answers";
    case "shown": {
      const row = entry.agent ? `${field("agent")} as ${field("state")}` : "no agent";
      return `Herdr shows ${row}${inBrackets([entry.text, entry.source && `session reported by ${field("source")}`])}`;
    }
    case "note":
      return field("text");
    case "error":
      return `the reporter met an error, and went on${inBrackets([entry.name, entry.code, entry.where])}`;
    case "gap":
      return "an entry was too long to keep";
    case "unknown-format":
      return `a file has format ${field("format")}, and this reporter reads only format ${FORMAT}`;
    default:
      return "a line of the log is damaged or cut short, and was skipped";
  }
}

/** The local date and time, as `2026-01-31 14:05:09.123`. */
export function timeOf({ at }: LogEntry): string {
  const time = new Date(typeof at === "number" ? at - new Date(at).getTimezoneOffset() * 60_000 : Number.NaN);
  return Number.isNaN(time.getTime()) ? "" : time.toISOString().replace("T", " ").slice(0, -1);
}

/** A line has the time, the new state if there is one, and what happened. */
export function timeline(entries: LogEntry[]): string[] {
  const lines: string[] = [];
  let lastDate = "";
  let lastCause: LogEntry | undefined;
  for (const entry of entries) {
    const text = describe(entry, lastCause);
    const event = fieldsOf(entry.event);
    if (event.type && event.type !== "tick" && event.type !== "key-pressed") lastCause = event;
    if (text === undefined) continue;
    const [date = "", time = ""] = timeOf(entry).split(" ");
    if (date && date !== lastDate) lines.push(date);
    lastDate = date || lastDate;
    const state = textIn(fieldsOf(listOf(entry.statuses).at(-1)).state);
    const line = printable(`${time.padEnd(12)}  ${state.padEnd(7)}  ${text}`);
    if (line !== lines.at(-1)) lines.push(line);
  }
  return lines;
}

/** What `/herdr-reporter log` shows. */
export function endOfOwnLog(): string {
  const own = ownLog();
  const [entries] = (own && quietly(() => readLogs(own.folder, own.processId))) ?? [];
  if (entries) return timeline(entries).slice(-LINES_IN_COMMAND).join("\n");
  return "There is no log. It is off (HERDR_ATOMIC_LOG=0), it was deleted, or its folder cannot be written.";
}
