// The short list of texts that the log may contain, and what the report calls each event. A new event, a new fixed word
// in a type, or a new field whose value is an object is a type error until it is listed here.

import { CHANNELS } from "../status/channels.ts";
import type { AgentEvent } from "../status/events.ts";
import { HOLD_ORIGINS } from "../status/holds.ts";
import type { AgentState } from "../status/reducer.ts";
import { QUESTION_KINDS } from "../status/types.ts";

/** A routine event is polled or repeated, so it is logged only when it changes something. */
const EVENTS: Record<AgentEvent["type"], { words: string; isRoutine?: true }> = {
  "prompt-submitted": { words: "a prompt was submitted" },
  "run-preparing": { words: "the agent is preparing a run" },
  "attempt-started": { words: "the agent began to work" },
  "reply-ended": { words: "a reply ended" },
  "attempt-ended": { words: "the agent ended its work, but may still retry or go on" },
  "run-settled": { words: "the run ended" },
  "host-busy": { words: "the agent says that it is busy", isRoutine: true },
  "heartbeat-came": { words: "a heartbeat (a periodic check) woke the agent" },
  "tool-called": { words: "a tool was called", isRoutine: true },
  "message-delivered": { words: "a message reached the agent", isRoutine: true },
  "shells-listed": { words: "the commands in the background changed", isRoutine: true },
  "pages-listed": { words: "a tool's web page was opened, visited or closed", isRoutine: true },
  "compaction-started": { words: "a compaction started" },
  "compaction-ended": { words: "a compaction ended" },
  "compaction-failed": { words: "a compaction failed" },
  "compaction-aborted": { words: "a compaction was cancelled" },
  "compact-called": { words: "a compaction was asked for" },
  "compact-returned": { words: "the request for a compaction ended" },
  "dialog-called": { words: "a dialog was asked for" },
  "dialog-opened": { words: "a dialog opened" },
  "dialog-toggled": { words: "a dialog was hidden or shown" },
  "dialog-focused": { words: "a panel gained or lost the focus" },
  "dialog-closed": { words: "a dialog closed" },
  "ui-prompt-started": { words: "the agent says that a dialog opened" },
  "ui-prompt-ended": { words: "the agent says that a dialog closed" },
  "permission-announced": { words: "an extension is about to ask for permission" },
  "key-pressed": { words: "a key was pressed", isRoutine: true },
  "host-reported": { words: "the agent reported its own status", isRoutine: true },
  "bus-message": { words: "an extension announced something" },
  "tasks-listed": { words: "the background tasks changed", isRoutine: true },
  "workflows-listed": { words: "the workflows changed", isRoutine: true },
  "workflow-changed": { words: "a workflow changed" },
  "workflow-ended": { words: "the status of a workflow changed" },
  "chat-cleared": { words: "the chat was cleared" },
  "abandoned-row-found": { words: "an earlier process of this agent ended while it was working" },
  "reporting-started": { words: "reporting started" },
  reload: { words: "the extension was reloaded or stopped" },
  reset: { words: "open questions and jobs were forgotten" },
  tick: { words: "time passed", isRoutine: true },
};

type Logged = AgentEvent | AgentState;
type Unpacked<T> = T extends readonly (infer Item)[] ? Item : T;
/** Every string literal, and the name of every field that is an object or a list, at any depth of a type. */
type WordsIn<T> = T extends object
  ? { [Key in keyof T]-?: WordsIn<Unpacked<T[Key]>> }[keyof T]
  : string extends T
    ? never
    : Extract<T, string>;
type StructuresIn<T> = T extends object
  ? { [Key in keyof T]-?: NonNullable<T[Key]> extends object ? Key | StructuresIn<Unpacked<T[Key]>> : never }[keyof T]
  : never;

const TABLES = { ...EVENTS, ...CHANNELS, ...HOLD_ORIGINS, ...QUESTION_KINDS };

// biome-ignore format: a list of words
const OUR_WORDS: Record<Exclude<WordsIn<Logged>, keyof typeof TABLES>, 1> = {
  idle: 1, working: 1, blocked: 1, finished: 1, aborted: 1, failed: 1, login: 1, quota: 1, error: 1,
  none: 1, preparing: 1, running: 1, ended: 1, finishing: 1, all: 1, prompted: 1, asks: 1, unfinished: 1, interrupted: 1,
  job: 1, server: 1, unknown: 1, program: 1,
};

/** The fields whose objects and lists are copied into the log. Any other object is left out. */
// biome-ignore format: a list of words
export const STRUCTURES: Record<StructuresIn<Logged> | "state" | "event" | "statuses", 1> = {
  state: 1, event: 1, statuses: 1, status: 1, options: 1, holds: 1, run: 1, retry: 1, compaction: 1, announced: 1,
  dialogs: 1, dialog: 1, open: 1, calls: 1, question: 1, hostQuestion: 1, tasks: 1, workflows: 1, workflow: 1, waits: 1,
  ending: 1, jobEndings: 1, heartbeat: 1, commands: 1, pages: 1,
};

/** The labels that we write ourselves. One that is missing here is logged as a hash, which is safe but unreadable. */
const OUR_LABELS = [
  "retrying",
  "compacting",
  "confirm",
  "task waits",
  "workflow waits",
  "background",
  "unseen",
  "stopped",
];
const LOG_WORDS = "about checkpoint step sent refused connection shown label no-label tokens timeout";
const HOST_WORDS = `stop length toolUse select input editor custom agent command tool input-needed no-recent-activity
  foreground explicit elapsed pending paused completed cancelled killed skipped removed rate_limit
  run_started run_resumed run_completed run_failed run_blocked run_cancelled
  active complete budget_limited manual threshold overflow deferred`;
const HERDR_WORDS = `done unknown pane.report_agent pane.report_agent_session pane.report_metadata pane.release_agent
  pane.clear_agent_authority notification.show pane_not_found invalid_agent invalid_request invalid_resume_argv
  resume_not_accepted server_unavailable`;
const SOCKET_ERRORS = ["closed without a reply", "could not connect", "not a Herdr reply", "reply too large"];

export const PUBLIC_WORDS = [
  ...Object.keys({ ...TABLES, ...OUR_WORDS }),
  ...Object.values(CHANNELS).flatMap(({ subject }) => subject.label ?? []),
  ...OUR_LABELS,
  ...SOCKET_ERRORS,
  ...`${LOG_WORDS} ${HOST_WORDS} ${HERDR_WORDS}`.split(/\s+/),
];

export const isRoutine = ({ type }: AgentEvent): boolean => EVENTS[type].isRoutine === true;

const NAMED = new Map(Object.entries({ ...EVENTS, ...HOLD_ORIGINS }));

/** A user's words for an event's type or a hold's origin. A bus channel, or an unknown name, stays as it is. */
export const wordsFor = (name: string): string => NAMED.get(name)?.words ?? name;
