// Keeps Atomic's heartbeats off the row. Atomic wakes an idle agent every 15 minutes for each command that is still
// running, even a server. Showing that run would raise a false "done" each time. So we track it separately, and it
// becomes the row's run only if it turns into real work, such as a tool call.

import type { AgentEvent } from "./events.ts";
import { type Run, reduceRun } from "./run.ts";

export interface Runs {
  run: Run;
  /** A run that only a heartbeat has started. While there is one, `run` stays as the last real run left it. */
  heartbeat?: Run;
}

function becomesWork(heartbeat: Run, { type }: AgentEvent): boolean {
  // An attempt that is neither the heartbeat's own nor a retry was started by something else, such as a command's end.
  if (type === "attempt-started") return heartbeat.phase !== "preparing" && heartbeat.errorsInARow === 0;
  return ["tool-called", "prompt-submitted", "run-preparing", "message-delivered"].includes(type);
}

/** `isAsking` means that a foreground question is open. */
export function reduceRuns({ run, heartbeat }: Runs, event: AgentEvent, isAsking: boolean, now: number): Runs {
  if (event.type === "heartbeat-came" && run.phase === "none" && run.promptDueBy === undefined) {
    return { run, heartbeat: { ...(heartbeat ?? run), phase: "preparing" } };
  }
  const next = reduceRun(heartbeat ?? run, event, isAsking, now);
  if (!heartbeat || becomesWork(heartbeat, event)) return { run: next, heartbeat: undefined };
  return { run, heartbeat: next.phase === "none" ? undefined : next };
}
