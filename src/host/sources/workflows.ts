// Atomic's workflows, on the versions that let them be observed. A workflow that waits for a person stays blocked
// through later turns and reloads, so it alerts once.

import { quietly } from "../../quiet.ts";
import type { Hold, StatusEvent } from "../../status/reducer.ts";
import type { Tracker } from "../../status/tracker.ts";
import { fieldsOf, textOf } from "../../unchecked.ts";
import type { Source } from "./source.ts";

const channel = "workflow";

function holdOf(root: unknown): Hold | undefined {
  const { rootRunId, state } = fieldsOf(root);
  const id = textOf(rootRunId);
  if (!id || (state !== "working" && state !== "blocked")) return undefined;
  return { channel, id, state, label: "workflow", outlivesReload: true };
}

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

export function createWorkflows(tracker: Tracker): Source {
  let subscription: { dispose(): void } | undefined;

  function onFrame(frame: unknown): void {
    const event = eventOf(fieldsOf(frame));
    if (event) tracker.dispatch(event);
  }

  function stop(): void {
    subscription?.dispose();
    subscription = undefined;
  }

  return {
    look(ctx) {
      stop();
      subscription = ctx.observeWorkflowActivity?.((frame) => quietly(() => onFrame(frame)));
    },
    stop,
  };
}
