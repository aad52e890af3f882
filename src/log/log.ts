// The log: what goes into the reducer and what comes out, what Herdr is told and then shows, and the errors that we
// swallow. Each entry is one line of JSON, with nothing private in it. Nothing here throws or prints.

import { hash, randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { VERSION } from "../runtime/installation.ts";
import { onSwallow } from "../runtime/quiet.ts";
import type { AgentEvent } from "../status/events.ts";
import type { AgentState } from "../status/reducer.ts";
import type { Status } from "../status/types.ts";
import { createLogFile, type LogFile, logFolder, makeFolder } from "./files.ts";
import { createRedact, publicError, publicVersion, type Redact } from "./redact.ts";
import { isRoutine } from "./words.ts";

/** Raise this when an entry, an event or the state changes so that the report would misread an older log. */
export const FORMAT = 1;
/** A file must have room for a checkpoint and one more line. */
const MAX_ENTRY_LENGTH = 100_000;
/**
 * A checkpoint is a copy of the reducer's whole state, from which a replay can start. To keep checkpoints a small part
 * of the log, the next one is written after this many times the length of the last.
 */
const CHECKPOINT_SPACING = 16;
const LOG_KEY = Symbol.for("herdr-atomic-reporter:log:v1");

interface Log {
  file: LogFile;
  /** The salt of the hashes is never written, so nobody can test a guess at a private text against its hash. */
  salt: string;
  redact: Redact;
  /** The versions, the pane and the server. Every file begins with this entry. */
  about: Record<string, unknown>;
  /** The state of the store that is reporting. A replay starts from a checkpoint of it. */
  state?: AgentState;
  bytesUntilCheckpoint: number;
  /** The last entry on each topic, so that `appendOnChange` can leave out a repeat. */
  lastByTopic: Map<string, string>;
  /** A poll can fail again every second, so an error is logged once for each status. */
  errors: Set<string>;
}

/** A host loads this module again at `/reload` and for subagents, so the one log of a process is kept in a global. */
const logSlot = globalThis as { [LOG_KEY]?: Log };

function withLog(work: (log: Log) => void): void {
  try {
    if (logSlot[LOG_KEY]) work(logSlot[LOG_KEY]);
  } catch {
    // We cannot use `quietly`, which logs what it catches and would call this function again.
  }
}

function lineOf(entry: unknown): string {
  const json = JSON.stringify(entry);
  return `{"at":${Date.now()},${json.length > MAX_ENTRY_LENGTH ? '"is":"gap"}' : json.slice(1)}\n`;
}

/** `isFresh` says that earlier lines may be missing, as before a new file, so a replay must restart from this state. */
function checkpoint(log: Log, isFresh: boolean): string {
  const line = log.state ? lineOf(log.redact({ is: "checkpoint", isFresh, state: log.state })) : "";
  log.bytesUntilCheckpoint = line.length * CHECKPOINT_SPACING;
  return line;
}

function append(log: Log, line: string): void {
  log.lastByTopic.delete("line");
  log.bytesUntilCheckpoint -= line.length;
  log.file.append(line, () => {
    log.lastByTopic.clear();
    return lineOf(log.about) + checkpoint(log, true);
  });
}

function appendOnChange(log: Log, topic: string, entry: unknown): void {
  const json = JSON.stringify(entry);
  if (log.lastByTopic.get(topic) === json) return;
  append(log, lineOf(entry));
  log.lastByTopic.set(topic, json);
}

/**
 * A short hash that tells two Herdr servers apart without revealing their sockets' paths. The salt is the folder's
 * inode, which all our processes can read and which is never written to the log.
 */
export const serverTag = (folder: string, endpoint: string): string =>
  hash("sha256", `${statSync(folder).ino} ${endpoint}`).slice(0, 4);

interface LoggedAgent {
  host: string;
  version?: unknown;
  pane?: { id: string; endpoint: string };
  /** The agents whose names are public. */
  agents: readonly string[];
}

export function openLog({ host, version, pane, agents }: LoggedAgent): void {
  if (process.env.HERDR_ATOMIC_LOG === "0") return;
  try {
    const file = logSlot[LOG_KEY]?.file ?? createLogFile(logFolder(process.env));
    makeFolder(file.folder);
    const salt = logSlot[LOG_KEY]?.salt ?? randomBytes(16).toString("hex");
    const redact = createRedact(salt, agents);
    const { bun, node } = process.versions;
    const about = {
      ...logSlot[LOG_KEY]?.about,
      ...redact({ is: "about", format: FORMAT, host, pane: pane?.id }),
      server: pane && serverTag(file.folder, pane.endpoint),
      reporter: publicVersion(VERSION),
      hostVersion: publicVersion(version),
      runtime: `${bun ? "Bun" : "Node"} ${publicVersion(bun ?? node)} on ${process.platform}`,
    };
    logSlot[LOG_KEY] = {
      bytesUntilCheckpoint: 0,
      lastByTopic: new Map(),
      errors: new Set(),
      ...logSlot[LOG_KEY],
      file,
      salt,
      redact,
      about,
    };
    onSwallow(logError);
  } catch {
    // The folder cannot be made, so there is no log.
  }
}

/** This process's files, if it keeps a log. */
export const ownLog = (): LogFile | undefined => logSlot[LOG_KEY]?.file;

export function logHerdrVersion(version: unknown): void {
  withLog((log) => {
    log.about.herdr = publicVersion(version);
    appendOnChange(log, "about", log.about);
  });
}

/** Logs that a store starts to report from `state`, or that it stops if `state` is undefined. */
export function logReporting(state: AgentState | undefined): void {
  withLog((log) => {
    log.state = undefined;
    if (state) appendOnChange(log, "about", log.about);
    log.state = state;
    append(log, state ? checkpoint(log, true) : lineOf({ is: "note", text: "reporting stopped" }));
  });
}

/** One step of the reducer: the event and its time, the state that it led to, and the statuses that are passed on. */
export function logStep(event: AgentEvent, now: number, state: AgentState, statuses: Status[]): void {
  withLog((log) => {
    if (statuses.length === 0 && isRoutine(event) && isDeepStrictEqual(state, log.state)) return;
    if (log.bytesUntilCheckpoint < 0) append(log, checkpoint(log, false));
    const result = statuses.length > 0 && {
      statuses,
      open: [...new Set(state.holds.map((hold) => hold.channel ?? hold.origin))],
    };
    append(log, lineOf(log.redact({ is: "step", now, event, ...result })));
    log.state = state;
    if (result) log.errors.clear();
  });
}

export type HerdrEntry =
  | { is: "sent"; method: string; part?: string; text?: string; source?: string; hasResume?: boolean }
  | { is: "refused" | "connection"; method?: string; error?: string }
  | { is: "shown"; pane: string; state: string; agent?: string; text?: string; source?: string };

/** Logs the entry unless it equals the last one on its topic. The topic `line` compares it with the previous line. */
export function logOnChange(topic: string, entry: HerdrEntry): void {
  withLog((log) => appendOnChange(log, topic, log.redact(entry)));
}

/** Accepts only a string literal type. Notes are not redacted, so a text built at run time must be a type error. */
type FixedWords<Text extends string> = Record<never, never> extends Record<Text, true> ? never : Text;

/** The report prints a note as it is written here. */
export function logNote<Text extends string>(text: FixedWords<Text>, topic = "line"): void {
  withLog((log) => appendOnChange(log, topic, { is: "note", text }));
}

export function logError(error: unknown): void {
  withLog((log) => {
    const entry = { is: "error", ...publicError(error) };
    if (!log.errors.has(JSON.stringify(entry))) append(log, lineOf(entry));
    log.errors.add(JSON.stringify(entry));
  });
}
