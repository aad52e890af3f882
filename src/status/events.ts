// Everything that goes into the reducer. An adapter makes an event from what its host says, and decides nothing. Where
// the host has a fixed word of its own, such as a workflow's status, the event carries it, so that the log shows why.

import type { BusMessage } from "./channels.ts";
import type { CommandKind } from "./command-kinds.ts";
import type { Failure, QuestionKind } from "./types.ts";

export interface Dialog {
  /** Every title and label in an event has been cut to what may be shown. */
  title?: string;
  kind?: QuestionKind;
  /** Its author says that it is a question, or it is of a type that can be nothing else. */
  isDeclared: boolean;
  isForNavigation?: boolean;
  /** It takes no keys, unless its author gives it the focus. */
  isPassive?: boolean;
  isHidden?: boolean;
}

/** How the host retries a request that has failed. Each pause is twice the one before. */
export interface RetryPolicy {
  retries: number;
  firstPauseMs: number;
}

/** A command that has outlived its tool call. Its text is private, and stays with the adapter. */
export interface Command {
  id: string;
  kind: CommandKind;
}

/** A web server that was started during a tool call that is still pending. */
export interface Page {
  id: string;
  firstVisitor?: "browser" | "program";
  isSubagents: boolean;
}

/** One of Atomic's tasks that has not settled. The strings other than `id` are Atomic's own words. */
export interface Task {
  id: string;
  /** `agent`, `command` or `tool`. */
  kind?: string;
  /** `input-needed` while it waits for the user. */
  attention?: string;
  /** `background` once the tool call that started it has returned. */
  observation?: string;
  /** This is set for a `command`, and is our own word. */
  commandKind?: CommandKind;
  isSubagents: boolean;
}

/** One of Atomic's workflows. */
export interface Workflow {
  id: string;
  /** Atomic's own word, such as `running`, `working`, `paused` or `failed`. */
  status?: string;
  hasEnded?: boolean;
  /** Each wait for a person has an id of its own, so that a new one can be told from an old one. */
  waits: readonly string[];
  /** Another workflow has started it. */
  isChild?: boolean;
  /** From 0.9.19 a workflow that has failed is `idle`, with this set. */
  needsAttention?: boolean;
  /** Atomic's own word, such as `auth`. */
  failureKind?: string;
}

export type AgentEvent =
  // A run is all the attempts, retries and follow-ups for one prompt.
  | { type: "prompt-submitted"; isTyped: boolean; isQueued: boolean }
  | { type: "run-preparing" }
  | { type: "attempt-started" }
  | {
      type: "reply-ended";
      stopReason: string;
      aborted: boolean;
      asks?: boolean;
      failure?: Failure;
      retry?: RetryPolicy;
    }
  | { type: "attempt-ended"; aborted: boolean }
  | { type: "run-settled"; aborted: boolean; isHostIdle: boolean }
  | { type: "host-busy" }
  // `heartbeat-came` precedes the attempt that a heartbeat starts. The other two make real work of that attempt.
  | { type: "heartbeat-came" | "tool-called" | "message-delivered" }
  // What tool calls have started.
  | { type: "shells-listed"; commands: readonly Command[] }
  | { type: "pages-listed"; pages: readonly Page[] }
  // A compaction, and the host's method that performs it.
  | { type: "compaction-started"; aborted: boolean; reason?: string }
  | { type: "compaction-ended" | "compaction-aborted" | "compact-called" }
  | { type: "compaction-failed" | "compact-returned"; aborted?: boolean; failure?: Failure }
  // Dialogs, seen as calls on `ctx.ui`, as the host's `ui_prompt_*` events, and in its own status reports.
  | { type: "dialog-called"; id: string; method: string; titleHash?: string }
  | { type: "dialog-opened"; id: string; dialog: Dialog }
  | { type: "dialog-toggled"; id: string; isHidden: boolean }
  | { type: "dialog-focused"; id: string; hasFocus: boolean }
  | { type: "dialog-closed"; id: string }
  | { type: "ui-prompt-started"; method: string; title?: string; titleHash?: string }
  | { type: "ui-prompt-ended" | "permission-announced" | "key-pressed" }
  | { type: "host-reported"; question?: Pick<Dialog, "title" | "kind"> }
  // Work that others announce: extensions on the bus, and Atomic.
  | ({ type: "bus-message" } & BusMessage)
  | { type: "tasks-listed"; tasks: readonly Task[] }
  | { type: "workflows-listed"; workflows: readonly Workflow[] }
  | { type: "workflow-changed"; workflow: Workflow }
  | { type: "workflow-ended"; id: string; status?: string }
  // Freebuff has left one chat for another.
  | { type: "chat-cleared" }
  // An earlier process of this agent died at work, and has left its row in the pane.
  | { type: "abandoned-row-found"; isUserPresent: boolean }
  // The store's own events. `reload` comes whenever this instance stops reporting, and `reset` at the user's command.
  | { type: "reporting-started" | "reload" | "reset" }
  | { type: "tick"; isHostIdle: boolean };

export type EventOf<Type> = Extract<AgentEvent, { type: Type }>;
