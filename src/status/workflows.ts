// Which of Atomic's workflows are working, waiting for a person, or have just failed.

import type { AgentEvent, Workflow } from "./events.ts";
import type { Failure, Hold } from "./types.ts";

const WORKING: unknown[] = ["pending", "running", "working"];

export function holdsOfWorkflow({ id, status, hasEnded, waits }: Workflow): Hold[] {
  if (waits.length > 0) {
    return waits.map((wait) => ({ id: wait, state: "blocked", label: "workflow waits", isBackground: true }));
  }
  return WORKING.includes(status) && !hasEnded ? [{ id, state: "working", label: "workflow" }] : [];
}

function failureOf({ status, isChild, needsAttention, failureKind }: Workflow): Failure | undefined {
  if (status === "idle") return needsAttention ? "error" : undefined;
  // The workflow that started this one may deal with its failure.
  if (status !== "failed" || isChild) return undefined;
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

/** Atomic goes on listing a workflow that has failed, so only the failure of one that was still open is news. */
export function newWorkflowFailure(open: readonly Workflow[], event: AgentEvent): Failure | undefined {
  const wereOpen = workflowsIn(event).filter((workflow) => open.some(({ id }) => id === workflow.id));
  return wereOpen.map(failureOf).findLast((failure) => failure !== undefined);
}
