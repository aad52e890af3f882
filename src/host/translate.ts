// The host events that need more than a line to become an event for the reducer. index.ts has the rest.

import { fieldsOf, listOf, textOf } from "../runtime/unchecked.ts";
import { endsInQuestion } from "../status/asks.ts";
import type { AgentEvent } from "../status/events.ts";
import { classifyError } from "../status/failure-kinds.ts";
import type { Dispatch } from "../status/store.ts";
import type { HostContext, HostEvents } from "./api.ts";
import { retryPolicy, type Settings } from "./hosts.ts";
import { hashTitle, safeTitle } from "./titles.ts";

export const isAborted = (ctx: HostContext): boolean => ctx.signal?.aborted === true;

export function promptSubmitted({ source, streamingBehavior }: HostEvents["input"], ctx: HostContext): AgentEvent {
  const isQueued = Boolean(streamingBehavior) || !ctx.isIdle();
  return { type: "prompt-submitted", isTyped: source !== "extension", isQueued };
}

/** Atomic's types for the messages with which it wakes the agent, to say that a task or a workflow is still running. */
const HEARTBEATS: unknown[] = ["task-heartbeat", "workflows:workflow-heartbeat"];

const isHeartbeat = (message: unknown): boolean => HEARTBEATS.includes(fieldsOf(message).customType);

/**
 * Atomic saves such a message as an entry, and gives the model a hidden copy of another type. The copy names that
 * entry.
 */
function originalOf(message: unknown, { sessionManager }: HostContext): unknown {
  const id = fieldsOf(fieldsOf(message).details).protectedReconciliationOf;
  return id ? sessionManager.getEntries().findLast((entry) => fieldsOf(entry).id === id) : message;
}

/**
 * Whether a heartbeat has started this run. No event says so, but the message that started a run is the session's last
 * entry.
 */
export const heartbeatCame = (_event: unknown, { sessionManager }: HostContext): AgentEvent | undefined =>
  isHeartbeat(sessionManager.getEntries().at(-1)) ? { type: "heartbeat-came" } : undefined;

/** Gives an event for a message that the user, an extension or the end of a task has put into a run. */
export function messageDelivered({ message }: HostEvents["message_end"], ctx: HostContext): AgentEvent | undefined {
  const isDelivered = message.role === "user" || (message.role === "custom" && !isHeartbeat(originalOf(message, ctx)));
  return isDelivered ? { type: "message-delivered" } : undefined;
}

/** Gives nothing for a message that is not the model's. */
export function replyEnded(
  { message }: HostEvents["message_end"],
  ctx: HostContext,
  settings: Settings,
): AgentEvent | undefined {
  if (message.role !== "assistant") return undefined;
  const { stopReason, errorMessage = "" } = message;
  const reply = { type: "reply-ended", stopReason, aborted: isAborted(ctx) } as const;
  const texts = listOf(message.content).flatMap((part) => textOf(fieldsOf(part).text) ?? []);
  if (stopReason !== "error") return { ...reply, asks: endsInQuestion(texts.join("\n")) };
  return { ...reply, failure: classifyError(errorMessage), retry: retryPolicy(settings("retry", ctx.cwd)) };
}

/** The host raises no event for Esc during a compaction, so we listen to the compaction's abort signal. */
export function compactionStarted(
  { signal, reason }: HostEvents["session_before_compact"],
  dispatch: Dispatch,
): AgentEvent {
  signal.addEventListener("abort", () => dispatch({ type: "compaction-aborted" }));
  return { type: "compaction-started", aborted: signal.aborted, reason };
}

export function compactionFailed({ aborted, errorMessage = "" }: HostEvents["session_compact_failed"]): AgentEvent {
  return { type: "compaction-failed", aborted, failure: classifyError(errorMessage) };
}

/** Gives nothing for a stage of a workflow. */
export function workflowEnded({ target }: HostEvents["workflow_lifecycle"]): AgentEvent | undefined {
  const { kind, runId, status } = fieldsOf(target);
  return kind === "run" ? { type: "workflow-ended", id: `${runId}`, status: textOf(status) } : undefined;
}

export function uiPromptStarted({ kind, title }: HostEvents["ui_prompt_start"]): AgentEvent {
  return { type: "ui-prompt-started", method: kind, title: safeTitle(title), titleHash: hashTitle(title) };
}
