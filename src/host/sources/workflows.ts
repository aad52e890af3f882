// Atomic's workflows. One that waits for a person stays blocked through later turns and reloads, so it alerts once.

import { quietly } from "../../runtime/quiet.ts";
import { fieldsOf, textOf } from "../../runtime/unchecked.ts";
import type { Hold, StatusEvent } from "../../status/reducer.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { HostApi, HostContext, HostModule } from "../api.ts";
import type { Source } from "./source.ts";
import { type WorkflowState, watchStore } from "./workflow-store.ts";

const channel = "workflow";

const toHold = (workflow: WorkflowState): Hold => ({ ...workflow, channel, label: "workflow", outlivesReload: true });

function holdOf(root: unknown): Hold | undefined {
  const { rootRunId, state } = fieldsOf(root);
  const id = textOf(rootRunId);
  return id && (state === "working" || state === "blocked") ? toHold({ id, state }) : undefined;
}

/** Reads a frame of `observeWorkflowActivity`, which Atomic has from 0.9.19. */
function eventOf({ kind, availability, roots, root, rootRunId }: Record<string, unknown>): StatusEvent | undefined {
  if (kind === "snapshot") {
    // A snapshot that is not ready says nothing about what runs.
    if (availability !== "ready" || !Array.isArray(roots)) return undefined;
    return { type: "replace", channel, holds: roots.flatMap((each) => holdOf(each) ?? []) };
  }
  if (kind === "removed") return { type: "release", channel, id: textOf(rootRunId) };
  if (kind !== "changed") return undefined;
  const hold = holdOf(root);
  return hold ? { type: "hold", hold } : { type: "release", channel, id: textOf(fieldsOf(root).rootRunId) };
}

export function createWorkflows(tracker: Tracker, pi: HostApi, hostModule: HostModule): Source {
  let unsubscribe: (() => void) | undefined;

  function onFrame(frame: unknown): void {
    const event = eventOf(fieldsOf(frame));
    if (event) tracker.dispatch(event);
  }

  function subscribe(ctx: HostContext): (() => void) | undefined {
    const subscription = ctx.observeWorkflowActivity?.((frame) => quietly(() => onFrame(frame)));
    if (subscription) return () => subscription.dispose();
    return watchStore(pi, hostModule, (all) => tracker.dispatch({ type: "replace", channel, holds: all.map(toHold) }));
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
