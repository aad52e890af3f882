// Gives the holds for Atomic's tasks, such as its subagents. The end of a task wakes the agent, so the work is not over
// while one is running. A task that is a shell command may never end, so commands.ts decides whether it is work.

import type { Task } from "./events.ts";
import type { Hold } from "./types.ts";

/** How long the end of a task or a command may take to wake the agent, or the subagent that was waiting for it. */
export const TASK_WAKES_WITHIN_MS = 1000;

/** A task's title and its question are private, so the label is a fixed word. */
export function holdsOfTask({ id, kind, attention, observation, belongsToSubagent }: Task): Hold[] {
  if (attention === "input-needed") return [{ id, state: "blocked", label: "task waits", isBackground: true }];
  if (kind === "command") return [];
  if (kind === "agent" || belongsToSubagent) return [{ id, state: "working", label: "subagents" }];
  return [{ id, state: "working", label: observation === "background" ? "background" : undefined }];
}
