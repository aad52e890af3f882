// Which of Atomic's tasks are work. The end of a task wakes the agent, so the job is not over until then.

import type { Task } from "./events.ts";
import type { Hold } from "./types.ts";

/** This is time for the end of a task to wake the agent, or the subagent that was waiting for it. */
export const TASK_WAKES_WITHIN_MS = 1000;

/** A task's title and its question are private, so the label is a fixed word. */
export function holdsOfTask({ id, kind, attention, observation, reason, isSubagents }: Task): Hold[] {
  if (attention === "input-needed") return [{ id, state: "blocked", label: "task waits", isBackground: true }];
  if (kind === "agent" || isSubagents) return [{ id, state: "working", label: "subagents" }];
  // A command that the model itself has put in the background is taken for a server, which may never end.
  if (kind === "command" && reason === "explicit") return [];
  return [{ id, state: "working", label: observation === "background" ? "background" : undefined }];
}
