// Feeds the host's events to run-machine.ts, and turns its state into a hold. The one timer is here.

import { createTimer } from "../../quiet.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { HostContext } from "../api.ts";
import type { Host } from "../hosts.ts";
import type { Settings } from "../settings.ts";
import { isRetrying, nextLookMs, type Run, type RunEvent, stepRun } from "./run-machine.ts";
import type { Source } from "./source.ts";

const RUN = { channel: "run", id: "run" };
/** Esc as a terminal sends it, plainly or in the Kitty protocol. */
const ESCAPE_KEYS = ["\x1b", "\x1b[27u", "\x1b[27;1u"];

export function createRuns(tracker: Tracker, host: Host, settings: Settings): Source {
  const timer = createTimer();
  let run: Run = { phase: "resting", settles: host.settles === true, failed: false, errorsInARow: 0 };
  let stopWatchingKeys: (() => void) | undefined;

  /** Older hosts do not say that Esc ended a back-off. */
  function watchKeys(ctx: HostContext): void {
    if (!run.isBackingOff) {
      stopWatchingKeys?.();
      stopWatchingKeys = undefined;
    } else if (!host.hidesKeys) {
      stopWatchingKeys ??= ctx.ui.onTerminalInput((key) => {
        if (ESCAPE_KEYS.includes(key)) step({ type: "abort" }, ctx);
        return undefined;
      });
    }
  }

  const look = (ctx: HostContext): void => step({ type: "look", isIdle: ctx.isIdle() }, ctx);

  function step(event: RunEvent, ctx: HostContext): void {
    const before = run;
    run = stepRun(run, event, performance.now());
    const isResting = run.phase === "resting";
    tracker.dispatch({ type: "outcome", failed: isResting && run.failed });
    if (isResting) tracker.dispatch({ type: "release", ...RUN });
    else if (event.type === "adopt" || event.type === "start" || isRetrying(before) !== isRetrying(run)) {
      tracker.dispatch({
        type: "hold",
        hold: { ...RUN, state: "working", label: isRetrying(run) ? "retrying" : undefined },
      });
    }
    watchKeys(ctx);
    const delayMs = nextLookMs(run);
    if (delayMs === undefined) timer.clear();
    else timer.set(delayMs, () => look(ctx));
  }

  return {
    look(ctx) {
      if (!ctx.isIdle()) step({ type: "adopt" }, ctx);
    },
    stop() {
      timer.clear();
      stopWatchingKeys?.();
    },
    on: {
      before_agent_start: (_event, ctx) => step({ type: "prompt" }, ctx),
      agent_start: (_event, ctx) => step({ type: "start" }, ctx),
      message_end({ message }, ctx) {
        if (message.role !== "assistant") return;
        step({ type: "reply", isError: message.stopReason === "error" && !ctx.signal?.aborted }, ctx);
      },
      agent_end: (_event, ctx) => step({ type: "end", retry: run.failed ? settings("retry", ctx.cwd) : {} }, ctx),
      // With neither the flag nor the keyboard, go by this: only Esc ends a back-off without another attempt.
      agent_settled({ aborted = host.hidesKeys && run.isBackingOff }, ctx) {
        step({ type: "settle", aborted }, ctx);
        look(ctx);
      },
      session_before_compact({ signal }, ctx) {
        step({ type: "compaction" }, ctx);
        // Esc cancels the recovery from an overflow, whose error is then no failure.
        signal.addEventListener("abort", () => step({ type: "abort" }, ctx));
      },
    },
  };
}
