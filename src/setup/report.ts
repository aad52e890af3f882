// `scripts/setup report [PANE]`: what the log says happened, short enough to paste into an issue.

import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { paneFromEnv } from "../herdr/pane.ts";
import { logFolder } from "../log/files.ts";
import { FORMAT, serverTag } from "../log/log.ts";
import { type LogEntry, printable, readLogs, timeline } from "../log/timeline.ts";
import { quietly } from "../runtime/quiet.ts";

/** GitHub takes 65,536 characters in an issue. */
const MAX_CHARACTERS = 50_000;
const MAX_PROCESSES = 24;
const MAX_PROCESSES_OF_PANE = 4;

/** The versions, the pane and the server, as last written. */
const aboutOf = (entries: LogEntry[]): LogEntry => entries.findLast(({ is }) => is === "about") ?? entries[0] ?? {};

/** An agent can inherit a wrong HERDR_PANE_ID, or be moved, so we prefer the panes that Herdr's replies named. */
function panesOf(entries: LogEntry[]): string[] {
  const seen = entries.filter(({ is }) => is === "shown");
  const panes = (seen.length > 0 ? seen : [aboutOf(entries)]).map(({ pane }) => pane);
  return [...new Set(panes.filter((pane) => typeof pane === "string"))];
}

function heading(entries: LogEntry[]): string[] {
  const about = aboutOf(entries);
  const field = (name: string): string => (typeof about[name] === "string" ? about[name] : "unknown");
  const panes = panesOf(entries).join(" and ");
  return [
    panes ? `== Pane ${panes} on server ${field("server")}` : "== No pane",
    `reporter ${field("reporter")}, ${field("host")} ${field("hostVersion")}, ${field("runtime")}, Herdr ${field("herdr")}`,
  ].map(printable);
}

/** The reducer's entries since the last checkpoint before `from`, compressed, for test/replay.ts to read. */
function replayBlock(entries: LogEntry[], from: number): string[] {
  const start = entries.findLastIndex(({ is }, index) => is === "checkpoint" && index <= from);
  const kept = entries.slice(Math.max(0, start)).filter(({ is }) => is === "checkpoint" || is === "step" || isGap(is));
  if (!kept.some(({ is }) => is === "step")) return [];
  const packed = gzipSync(JSON.stringify(kept)).toString("base64");
  return [`-- For a replay, format ${FORMAT}`, ...(packed.match(/.{1,100}/g) ?? []), "-- End"];
}

const isGap = (is: unknown): boolean => is === "gap" || is === "damaged" || is === "unknown-format";

/** As much of the end of one process's log as there is room for. */
function section(entries: LogEntry[], room: number): string {
  for (let count = entries.length; ; count = Math.floor(count * 0.8)) {
    const from = entries.length - count;
    const cut = from > 0 ? [`(${from} earlier entries are left out)`] : [];
    const readable = [...heading(entries), ...cut, ...timeline(entries.slice(from))].join("\n");
    if (readable.length > room && count > 1) continue;
    const whole = [readable, ...replayBlock(entries, from)].join("\n");
    if (whole.length <= room) return whole;
    if (count <= 1) return readable;
  }
}

/** Two Herdr servers can use the same pane id. Run inside Herdr, the report prefers the pane on that server. */
function logsOfPane(logs: LogEntry[][], pane: string, folder: string): LogEntry[][] {
  const matching = logs.filter((entries) => panesOf(entries).includes(pane));
  const endpoint = paneFromEnv(process.env)?.endpoint;
  const here = matching.filter((entries) => endpoint && aboutOf(entries).server === serverTag(folder, endpoint));
  return here.length > 0 ? here : matching;
}

/** Prints the report, and gives the exit status. The folder is not named, because its path is private. */
export function report(pane?: string): number {
  const folder = logFolder(process.env);
  const all = existsSync(folder) ? quietly(() => readLogs(folder)) : [];
  if (!all) {
    console.error("The log's folder cannot be read. docs/troubleshooting.md says where it is.");
    return 1;
  }
  const logs = pane === undefined ? all : logsOfPane(all, pane, folder);
  if (logs.length === 0) {
    const panes = [...new Set(all.flatMap(panesOf))].join(", ") || "none";
    const noLog = "There is no log yet. An agent writes one as it reports, unless HERDR_ATOMIC_LOG=0 is set.";
    console.error(
      printable(all.length > 0 ? `The log has nothing on pane ${pane}. It has these panes: ${panes}` : noLog),
    );
    return 1;
  }

  const shown = logs.slice(pane === undefined ? -MAX_PROCESSES : -MAX_PROCESSES_OF_PANE);
  if (shown.length < logs.length) console.log(`(${logs.length - shown.length} earlier agents are left out)\n`);
  // The short logs go first, so that the long ones get the room that they leave.
  const sections = new Map<LogEntry[], string>();
  let room = MAX_CHARACTERS;
  for (const entries of shown.toSorted((a, b) => a.length - b.length)) {
    const text = section(entries, room / (shown.length - sections.size));
    sections.set(entries, text);
    room -= text.length;
  }
  console.log(shown.map((entries) => sections.get(entries)).join("\n\n"));
  return 0;
}
