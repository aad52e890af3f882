// Atomic's workflows. One that waits for a person stays blocked through later turns and reloads, so it alerts once.

import { quietly } from "../../runtime/quiet.ts";
import { fieldsOf } from "../../runtime/unchecked.ts";
import type { Hold } from "../../status/reducer.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { HostApi, HostContext, HostModule } from "../api.ts";
import type { Source } from "./source.ts";
import { type Workflow, watchStore } from "./workflow-store.ts";

const channel = "workflow";

function holdsOf({ id, isWorking, waits }: Workflow): Hold[] {
  const hold = { channel, outlivesReload: true };
  if (waits.length > 0) return waits.map((wait) => ({ ...hold, id: wait, state: "blocked", label: "workflow waits" }));
  return isWorking ? [{ ...hold, id, state: "working", label: "workflow" }] : [];
}

/** Reads a root of `observeWorkflowActivity`, which Atomic has from 0.9.19. */
function workflowOf(root: unknown): Workflow {
  const { rootRunId, state, actionableBlockCount, needsAttention } = fieldsOf(root);
  const id = `${rootRunId}`;
  // A root is `working` while any stage runs, even if another stage is asking.
  const length = Number(actionableBlockCount) || (state === "blocked" ? 1 : 0);
  const waits = Array.from({ length }, (_, index) => (index === 0 ? id : `${id} ${index}`));
  return {
    id,
    isWorking: state === "working",
    waits,
    failure: state === "idle" && needsAttention ? "error" : undefined,
  };
}

export function createWorkflows(tracker: Tracker, pi: HostApi, hostModule: HostModule): Source {
  let unsubscribe: (() => void) | undefined;

  /** Takes in news of some workflows, or of all that there are. */
  function update(workflows: Workflow[], isAll: boolean): void {
    const before = tracker.activity().holds.filter((hold) => hold.channel === channel);
    const isOf = (hold: Hold, { id }: Workflow): boolean => hold.id?.split(" ")[0] === id;
    for (const workflow of workflows) {
      // Atomic goes on listing a failed workflow, so only one that we had open is news.
      if (workflow.failure && before.some((hold) => isOf(hold, workflow))) tracker.failJob(workflow.failure);
    }
    const others = isAll ? [] : before.filter((hold) => !workflows.some((workflow) => isOf(hold, workflow)));
    tracker.dispatch({ type: "replace", channel, holds: [...others, ...workflows.flatMap(holdsOf)] });
  }

  function onFrame({ kind, availability, roots, root, rootRunId }: Record<string, unknown>): void {
    // A snapshot that is not ready says nothing about what runs.
    if (kind === "snapshot" && availability === "ready" && Array.isArray(roots)) update(roots.map(workflowOf), true);
    if (kind === "changed") update([workflowOf(root)], false);
    if (kind === "removed") update([workflowOf({ rootRunId })], false);
  }

  function subscribe(ctx: HostContext): (() => void) | undefined {
    const subscription = ctx.observeWorkflowActivity?.((frame) => quietly(() => onFrame(fieldsOf(frame))));
    if (subscription) return () => subscription.dispose();
    return watchStore(pi, hostModule, (all) => update(all, true));
  }

  return {
    look(ctx) {
      unsubscribe ??= subscribe(ctx);
    },
    stop() {
      unsubscribe?.();
      unsubscribe = undefined;
    },
  };
}
