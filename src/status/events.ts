// Every event that the reducer takes. index.ts, src/host and src/freebuff translate what their agent says into these
// events, and leave all decisions to the reducer. Where the host has a fixed word of its own, such as a workflow's
// status, the event carries that word, so that the log shows why we decided as we did.
//
// Titles and labels have already been cut to what may be displayed. The names here are part of the log's format.

import type { BusMessage } from "./channels.ts";
import type { CommandKind } from "./command-kinds.ts";
import type { Failure, QuestionKind } from "./types.ts";

/** A prompt or a custom panel in the agent's UI. dialogs.ts decides whether it is a question. */
export interface Dialog {
  title?: string;
  kind?: QuestionKind;
  /** The dialog is certainly a question: its extension says so, or its type, such as `confirm`, always asks. */
  isDeclared: boolean;
  /** Its extension has marked the panel with `purpose: "navigation"`, so it asks nothing. */
  isForNavigation?: boolean;
  /** The panel takes no keys unless its extension gives it the focus. A sidebar is an example. */
  isPassive?: boolean;
  isHidden?: boolean;
}

/** How the host retries a request that has failed. Each pause is twice the one before. */
export interface RetryPolicy {
  retries: number;
  firstPauseMs: number;
}

/** A shell command that is still running after its tool call has returned. Its text is private, so it is left out. */
export interface Command {
  id: string;
  kind: CommandKind;
}

/** A web server that a tool call has started, while that call is still pending. The user may have to visit it. */
export interface Page {
  id: string;
  firstVisitor?: "browser" | "program";
  belongsToSubagent: boolean;
}

/** One of Atomic's tasks that has not ended. `kind`, `attention` and `observation` are Atomic's own words. */
export interface Task {
  id: string;
  /** `agent`, `command` or `tool`. */
  kind?: string;
  /** `input-needed` while it waits for the user. */
  attention?: string;
  /** `background` once the tool call that started it has returned. */
  observation?: string;
  /** Our guess at whether the task will end. Only a `command` has one. */
  commandKind?: CommandKind;
  belongsToSubagent: boolean;
}

/** One of Atomic's workflows. */
export interface Workflow {
  id: string;
  /** Atomic's own word, such as `running`, `working`, `paused` or `failed`. */
  status?: string;
  hasEnded?: boolean;
  /** One id for each question that the workflow is waiting on, so that a new question can be told from an old one. */
  waits: readonly string[];
  /** Another workflow has started this one. */
  isChild?: boolean;
  /** From 0.9.19 Atomic lists a failed workflow as `idle`, with this flag set. */
  needsAttention?: boolean;
  /** Atomic's own word, such as `auth`. */
  failureKind?: string;
}

export type AgentEvent =
  // A run is all the work for one prompt. It has one or more attempts, each from `agent_start` to `agent_end`: the host
  // starts another to retry or to follow up. A prompt that `isQueued` was sent during a run, and joins that run.
  | { type: "prompt-submitted"; isTyped: boolean; isQueued: boolean }
  | { type: "run-preparing" }
  | { type: "attempt-started" }
  | {
      type: "reply-ended";
      stopReason: string;
      aborted: boolean;
      /** The reply's text ends in a question. */
      asks?: boolean;
      failure?: Failure;
      retry?: RetryPolicy;
    }
  | { type: "attempt-ended"; aborted: boolean }
  | { type: "run-settled"; aborted: boolean; isHostIdle: boolean }
  // We asked the host, in case we had missed the start of a run, and it is not idle.
  | { type: "host-busy" }
  // Atomic's heartbeats (heartbeat.ts). `heartbeat-came` precedes the attempt that a heartbeat starts. The other two
  // show that the attempt has turned into real work.
  | { type: "heartbeat-came" | "tool-called" | "message-delivered" }
  // What tool calls have started. Each list is complete, and replaces the one before.
  | { type: "shells-listed"; commands: readonly Command[] }
  | { type: "pages-listed"; pages: readonly Page[] }
  // A compaction. `compaction-*` are the host's events, and `compact-*` are calls of the host's method that compacts.
  | { type: "compaction-started"; aborted: boolean; reason?: string }
  | { type: "compaction-ended" | "compaction-aborted" | "compact-called" }
  | { type: "compaction-failed" | "compact-returned"; aborted?: boolean; failure?: Failure }
  // Dialogs. We see them in three ways: as calls on `ctx.ui` (`dialog-*`), as the host's events (`ui-prompt-*`), and in
  // the status that the host reports to its terminal (`host-reported`).
  | { type: "dialog-called"; id: string; method: string; titleHash?: string }
  | { type: "dialog-opened"; id: string; dialog: Dialog }
  | { type: "dialog-toggled"; id: string; isHidden: boolean }
  | { type: "dialog-focused"; id: string; hasFocus: boolean }
  | { type: "dialog-closed"; id: string }
  | { type: "ui-prompt-started"; method: string; title?: string; titleHash?: string }
  | { type: "ui-prompt-ended" | "permission-announced" | "key-pressed" }
  | { type: "host-reported"; question?: Pick<Dialog, "title" | "kind"> }
  // Background work and questions: from other extensions on the `pi.events` bus, and from Atomic.
  | ({ type: "bus-message" } & BusMessage)
  | { type: "tasks-listed"; tasks: readonly Task[] }
  | { type: "workflows-listed"; workflows: readonly Workflow[] }
  | { type: "workflow-changed"; workflow: Workflow }
  | { type: "workflow-ended"; id: string; status?: string }
  // Freebuff has left one chat for another.
  | { type: "chat-cleared" }
  // An earlier process of this agent died at work, and has left its row in the pane.
  | { type: "abandoned-row-found"; isUserPresent: boolean }
  // The store's own events. `reload` comes when this instance of the extension loads and when it stops reporting.
  // `reset` forgets all work, as `/herdr-reporter reset` does. `tick` comes at the time that `nextTickAt` asked for.
  | { type: "reporting-started" | "reload" | "reset" }
  | { type: "tick"; isHostIdle: boolean };

export type EventOf<Type> = Extract<AgentEvent, { type: Type }>;
