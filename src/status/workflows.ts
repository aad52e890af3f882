// Tracks Atomic's workflows. One that is running keeps the agent working, and one that waits for the user makes it
// blocked. When one stops, `changedWorkflows` tells endings.ts whether it failed.

import type { AgentEvent, Workflow } from "./events.ts";
import type { Ending, Failure, Hold } from "./types.ts";

const WORKING: unknown[] = ["pending", "running", "working"];
/** A workflow that stops with any other status has failed. That includes `blocked`, Atomic's word for giving up. */
const GOOD_ENDINGS: unknown[] = ["completed", "skipped", "paused", "cancelled", "killed", "removed"];

export function holdsOfWorkflow({ id, status, hasEnded, waits }: Workflow): Hold[] {
  if (waits.length > 0) {
    return waits.map((wait) => ({ id: wait, state: "blocked", label: "workflow waits", isBackground: true }));
  }
  return WORKING.includes(status) && !hasEnded ? [{ id, state: "working", label: "workflow" }] : [];
}

function workflowFailure({ status, isChild, needsAttention, failureKind }: Workflow): Failure | undefined {
  // The workflow that started this one may deal with its failure.
  if (isChild || GOOD_ENDINGS.includes(status)) return undefined;
  if (status === "idle") return needsAttention ? "error" : undefined;
  if (status !== "failed") return "unfinished";
  if (failureKind === "auth") return "login";
  return failureKind === "rate_limit" ? "quota" : "error";
}

function workflowsIn(event: AgentEvent): readonly Workflow[] {
  if (event.type === "workflows-listed") return event.workflows;
  return event.type === "workflow-changed" ? [event.workflow] : [];
}

/** Keeps the workflows that are working or waiting. They go on through a reload. */
export function reduceWorkflows(open: readonly Workflow[], event: AgentEvent): readonly Workflow[] {
  if (event.type !== "workflows-listed" && event.type !== "workflow-changed") return open;
  const others = event.type === "workflow-changed" ? open.filter(({ id }) => id !== event.workflow.id) : [];
  return [...others, ...workflowsIn(event).filter((workflow) => holdsOfWorkflow(workflow).length > 0)];
}

/**
 * The workflows that have just begun or stopped, each with its ending if that is a failure. Atomic goes on listing a
 * workflow that has stopped, so only a change from `open` counts.
 */
export function changedWorkflows(open: readonly Workflow[], event: AgentEvent): { job: string; ending?: Ending }[] {
  return workflowsIn(event).flatMap((workflow) => {
    const isOpen = holdsOfWorkflow(workflow).length > 0;
    if (isOpen === open.some(({ id }) => id === workflow.id)) return [];
    const failure = isOpen ? undefined : workflowFailure(workflow);
    return { job: workflow.id, ending: failure && { outcome: "failed", failure } };
  });
}
