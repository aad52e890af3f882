// Feeds the host's events to run-machine.ts, and turns its state into holds. The one timer is here.

import { isDeepStrictEqual } from "node:util";
import { createTimer, quietly } from "../../runtime/quiet.ts";
import type { Hold } from "../../status/reducer.ts";
import { failureIn } from "../../status/text.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { HostContext } from "../api.ts";
import type { Settings } from "../hosts.ts";
import { atRest, nextLookMs, type Run, type RunEvent, stepRun } from "./run-machine.ts";
import type { Source } from "./source.ts";

const channel = "run";

export interface Runs extends Source {
  /** Background work is not a run. */
  isRunning(): boolean;
  whenSettled(listener: () => void): void;
}

/** A prompt on its way keeps a span open, but starts none, because it may come to nothing. */
function holdsOf({ phase, isRetrying, promptDueBy }: Run, isSpanOpen: boolean): Hold[] {
  if (phase !== "resting") return [{ channel, state: "working", label: isRetrying ? "retrying" : undefined }];
  return promptDueBy !== undefined && isSpanOpen ? [{ channel, state: "working" }] : [];
}

export function createRuns(tracker: Tracker, settles: Run["settles"], settings: Settings): Runs {
  const timer = createTimer();
  const settleListeners: (() => void)[] = [];
  let run = atRest(settles);
  let holds: Hold[] = [];

  function publish(before: Run): void {
    const [wasRunning, isRunning] = [before.phase !== "resting", run.phase !== "resting"];
    const earlier = holds;
    holds = holdsOf(run, (tracker.published()?.state ?? "idle") !== "idle");
    if (!isRunning && (wasRunning || run.outcome !== before.outcome)) tracker.setOutcome(run.outcome, run.failure);
    if (!isDeepStrictEqual(holds, earlier)) tracker.dispatch({ type: "replace", channel, holds });
    if (isRunning && !wasRunning) tracker.setOutcome(undefined);
    if (wasRunning && !isRunning) for (const listener of settleListeners) listener();
  }

  function step(event: RunEvent, ctx: HostContext): void {
    const before = run;
    run = stepRun(run, event, performance.now());
    const delayMs = nextLookMs(run);
    if (delayMs === undefined) timer.clear();
    else timer.set(delayMs, () => askHost(ctx));
    publish(before);
  }

  function askHost(ctx: HostContext): void {
    const isDialogOpen = tracker.activity().holds.some((hold) => hold.state === "blocked" && !hold.outlivesReload);
    step({ type: "look", isIdle: ctx.isIdle(), isDialogOpen }, ctx);
  }

  return {
    isRunning: () => run.phase !== "resting",
    whenSettled: (listener) => void settleListeners.push(listener),
    look(ctx) {
      if (!ctx.isIdle()) step({ type: "busy" }, ctx);
    },
    stop() {
      timer.clear();
      run = atRest(run.settles);
      holds = [];
    },
    on: {
      input({ streamingBehavior }, ctx) {
        // A prompt that arrives in mid-turn is queued, and becomes part of that run.
        if (!streamingBehavior && ctx.isIdle()) step({ type: "input" }, ctx);
      },
      before_agent_start: (_event, ctx) => step({ type: "prompt" }, ctx),
      agent_start: (_event, ctx) => step({ type: "start" }, ctx),
      message_end({ message }, ctx) {
        if (message.role !== "assistant") return;
        // Some providers call the request that Esc has cancelled an error.
        const stopReason = ctx.signal?.aborted ? "aborted" : message.stopReason;
        step({ type: "reply", stopReason, failure: failureIn(message.errorMessage ?? "") }, ctx);
      },
      agent_end(_event, ctx) {
        // Esc during a tool can end the run with no further reply.
        if (ctx.signal?.aborted) step({ type: "abort" }, ctx);
        step({ type: "end", retry: run.errorsInARow ? settings("retry", ctx.cwd) : {} }, ctx);
      },
      agent_settled({ aborted }, ctx) {
        step({ type: "settle", aborted }, ctx);
        askHost(ctx);
      },
      session_before_compact({ signal }, ctx) {
        step({ type: "compaction" }, ctx);
        // Esc cancels the recovery from an overflow, whose error is then no failure.
        signal.addEventListener("abort", () => quietly(() => step({ type: "abort" }, ctx)));
      },
    },
  };
}
