// Finds the chats that a running Freebuff has open, so that the panes do not resume one. Freebuff takes no lock, and
// two Freebuffs on one chat overwrite each other's turns. We use our hook's notes (chat-notes.ts). For a Freebuff that
// runs without the hook, we use its log and its command line.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pidExists } from "../../runtime/pids.ts";
import { quietly } from "../../runtime/quiet.ts";
import { fieldsOf, parseFields } from "../../runtime/unchecked.ts";
import { type ChatNote, readChatNotes } from "../chat-notes.ts";
import { chatIds, chatsFolder } from "../chats.ts";
import { parseLogEvent } from "../log.ts";
import { MAX_LINE_LENGTH, readSlice } from "../tail.ts";

/** How much of a log's end is read. Each next length is tried only if the one before had no whole line. */
const TAIL_BYTES = [16 * 1024, 256 * 1024, 4 * MAX_LINE_LENGTH];
/** `ps` gives a process's age in whole seconds. */
const AGE_MARGIN_MS = 2000;

export interface PsRow {
  pid: number;
  parentPid: number;
  startedAt: number;
  command: string;
}

/** A line of a log, as evidence of the chat that its writer had open just after it. */
export interface Sighting extends ChatNote {
  isResume?: boolean;
}

/** Reads the output of `ps` below, where an age is `[[days-]hours:]minutes:seconds`. */
export function parseProcesses(text: string, now: number): PsRow[] {
  const rows = text.matchAll(/^ *(\d+) +(\d+) +(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+) +(.*)$/gm);
  return [...rows].map(([, pid, parentPid, days = 0, hours = 0, minutes, seconds, command = ""]) => {
    const age = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
    return { pid: Number(pid), parentPid: Number(parentPid), startedAt: now - age * 1000, command };
  });
}

/** Lists every process. The list is empty where there is no `ps`, as on Windows. */
function listProcesses(): PsRow[] {
  const now = Date.now();
  const columns = ["pid=", "ppid=", "etime=", "args="].flatMap((column) => ["-o", column]);
  const { stdout } = spawnSync("ps", ["-A", "-ww", ...columns], { encoding: "utf8", maxBuffer: Infinity });
  return parseProcesses(stdout ?? "", now);
}

function parseSighting(line: string, chatId: string): Sighting | [] {
  const { pid, timestamp, msg, data } = parseFields(line);
  const at = Date.parse(`${timestamp}`);
  if (typeof pid !== "number" || Number.isNaN(at)) return [];
  // A resume is logged in the chat that is being left.
  const event = parseLogEvent(`${msg}`, fieldsOf(data), chatId);
  return event?.type === "chat-resumed" ? { pid, at, chatId: event.chatId, isResume: true } : { pid, at, chatId };
}

/** The sightings in the last lines of a chat's log, or undefined if the log has lines but none that we can read. */
function readSightings(project: string, chatId: string): Sighting[] | undefined {
  const log = join(chatsFolder(project), chatId, "log.jsonl");
  const size = statSync(log, { throwIfNoEntry: false })?.size;
  if (!size) return [];
  for (const length of TAIL_BYTES) {
    const tail = readSlice(log, Math.max(0, size - length), length).toString();
    const sightings = tail.split("\n").flatMap((line) => parseSighting(line, chatId));
    if (sightings.length > 0) return sightings;
  }
  return undefined;
}

/** Whether the process that had this pid at the time `at` has ended, although the pid still exists. */
function hasEnded({ pid, at }: ChatNote, processes: PsRow[]): boolean {
  const current = processes.find((each) => each.pid === pid);
  // A killed process keeps its pid until its parent reaps it, and a container's first process may never do that.
  if (current?.command.endsWith("<defunct>")) return true;
  // When a virtual machine wakes, its clock jumps and every process seems to have started later. So we never call the
  // pid of a Freebuff reused, nor that of a Codebuff, which keeps its chats in the same folders.
  if (!current || /(^|\/)(free|code)buff( |$)/.test(current.command)) return false;
  // A process that started later has reused the pid.
  return current.startedAt > at + AGE_MARGIN_MS;
}

const chatInCommand = ({ command }: PsRow): string | undefined => command.match(/ --continue[ =](\S+)/)?.[1];

/** The ids of the open chats. The caller has already dropped the notes and sightings whose pid no longer exists. */
export function chatsOpenIn(processes: PsRow[], notes: ChatNote[], sightings: Sighting[]): Set<string> {
  const isCurrent = (note: ChatNote): boolean => !hasEnded(note, processes);
  const [liveNotes, liveSightings] = [notes.filter(isCurrent), sightings.filter(isCurrent)];

  // A process has left every chat but the one in which it was last seen.
  const inOrder = [...liveSightings, ...liveNotes].sort((a, b) => a.at - b.at);
  const latest = new Map(inOrder.map((each) => [each.pid, each]));

  // Freebuff loads the chat of `--continue` only after its login and its model picker, and logs elsewhere until then.
  // The hook's note names that chat from the start. Without a note, the command line does.
  const movedOn = new Set([...liveNotes, ...liveSightings.filter(({ isResume }) => isResume)].map(({ pid }) => pid));
  // npm's launcher has the same arguments as its child, and keeps them after the child has left that chat.
  const isLauncher = (parent: PsRow): boolean =>
    processes.some((child) => child.parentPid === parent.pid && chatInCommand(child) === chatInCommand(parent));
  const starting = processes.filter((each) => chatInCommand(each) && !movedOn.has(each.pid) && !isLauncher(each));

  const ids = [...[...latest.values(), ...liveNotes].map(({ chatId }) => chatId), ...starting.map(chatInCommand)];
  return new Set(ids.filter((id) => id !== undefined));
}

/** The ids of the project's open chats. To be safe, a chat whose log cannot be read counts as open. */
export function openChats(project: string): Set<string> {
  const logs = chatIds(project).map((id) => ({ id, sightings: quietly(() => readSightings(project, id)) }));
  const unreadable = logs.filter(({ sightings }) => !sightings).map(({ id }) => id);
  const exists = ({ pid }: ChatNote): boolean => pidExists(pid);
  const sightings = logs.flatMap((log) => log.sightings ?? []).filter(exists);
  return new Set([...unreadable, ...chatsOpenIn(listProcesses(), readChatNotes().filter(exists), sightings)]);
}
