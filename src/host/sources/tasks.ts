// Atomic's background subagents, which from 0.9.90 are all tasks. The interface is internal to Atomic, and this file
// alone knows its shape. A shell that has been left running is a task too, but it is not work.

import { createTimer, quietly } from "../../runtime/quiet.ts";
import { fieldsOf, listOf } from "../../runtime/unchecked.ts";
import type { Hold } from "../../status/reducer.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { HostContext, TaskWatch } from "../api.ts";
import type { Source } from "./source.ts";

const channel = "task";
/** A task can start with no event, as when the user resumes one. */
const LOOK_AGAIN_MS = 5000;
const RETRY_MS = 500;
/** After this many failures in a row, the tasks that we last knew of are given up. */
const MAX_FAILURES = 20;

/** A task's title and its question are private, so the label is a fixed word. */
function holdsOf(snapshot: unknown): Hold[] {
  return listOf(fieldsOf(snapshot).tasks).flatMap((task) => {
    const { ref, kind, execution, attention } = fieldsOf(task);
    if (kind !== "agent" || fieldsOf(execution).kind === "settled") return [];
    const state = fieldsOf(attention).kind === "input-needed" ? "blocked" : "working";
    return { channel, id: `${fieldsOf(ref).taskId}`, state, label: "subagents", outlivesReload: true };
  });
}

/** Atomic throws here while a reload is under way. */
function startWatching(ctx: HostContext): TaskWatch | undefined {
  try {
    const result = ctx.getAgentTaskHost?.()?.watchOwnerTasks();
    return result?.ok ? result.value : undefined;
  } catch {
    return undefined;
  }
}

export function createTasks(tracker: Tracker): Source {
  const timer = createTimer();
  let watch: TaskWatch | undefined;
  let failures = 0;

  function stopWatching(): void {
    watch?.dispose();
    watch = undefined;
  }

  function onSnapshot(snapshot: unknown): void {
    const holds = holdsOf(snapshot);
    // A subscription makes Atomic poll every 25 ms, so we keep none that has nothing to wait for.
    if (holds.length === 0) stopWatching();
    tracker.dispatch({ type: "replace", channel, holds });
  }

  function look(ctx: HostContext): void {
    if (!ctx.getAgentTaskHost) return;
    stopWatching();
    watch = startWatching(ctx);
    failures = watch ? 0 : failures + 1;
    timer.set(watch || failures >= MAX_FAILURES ? LOOK_AGAIN_MS : RETRY_MS, () => look(ctx));
    if (watch) watch.onReconcile = (snapshot) => quietly(() => onSnapshot(snapshot));
    if (watch || failures >= MAX_FAILURES) onSnapshot(watch?.snapshot);
  }

  return {
    look,
    stop() {
      timer.clear();
      stopWatching();
    },
    on: { tool_execution_end: (_event, ctx) => look(ctx) },
  };
}
