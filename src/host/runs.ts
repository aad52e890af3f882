// One working span for a whole run, across its retries and follow-ups. `agent_settled` ends it. Pi 0.79 has no such
// event and cannot be asked, so until a host has raised one, the run also ends when the host is idle and no retry is due.

import { createTimer } from "../quiet.ts";
import type { Tracker } from "../status/tracker.ts";
import type { HostContext, HostEvents } from "./api.ts";
import type { Host } from "./identity.ts";
import type { Settings } from "./settings.ts";

const RUN = { channel: "run", id: "run" };
/** A follow-up or a compaction has begun by then. */
const AFTER_END_MS = 25;
/** An error that nothing follows has settled by then, so one that has not is being retried. */
const BACK_OFF_SEEN_MS = 150;
const BACK_OFF_MARGIN_MS = 250;
const POLL_MS = 100;
/** Esc as a terminal sends it, plainly or in the Kitty protocol. */
const ESCAPE_KEYS = ["\x1b", "\x1b[27u", "\x1b[27;1u"];

export interface Runs {
  /** Takes up a run that was under way before we were. */
  adopt(ctx: HostContext): void;
  start(ctx: HostContext): void;
  message(event: HostEvents["message_end"], ctx: HostContext): void;
  end(ctx: HostContext): void;
  settle(event: HostEvents["agent_settled"], ctx: HostContext): void;
  /** The host's retry count starts again at a new prompt, and at a compaction. */
  newPrompt(): void;
  compacting(signal: AbortSignal): void;
  stop(): void;
}

export function createRuns(tracker: Tracker, settings: Settings, { settles, hidesKeys }: Host): Runs {
  const idleCheck = createTimer();
  const backOffCheck = createTimer();
  let errorsInARow = 0;
  let failed = false;
  let backingOff = false;
  let stopWatchingKeys: (() => void) | undefined;

  const hold = (label?: string): void => tracker.dispatch({ type: "hold", hold: { ...RUN, state: "working", label } });

  function leaveBackOff(): void {
    backOffCheck.clear();
    stopWatchingKeys?.();
    stopWatchingKeys = undefined;
    backingOff = false;
  }

  function stop(): void {
    idleCheck.clear();
    leaveBackOff();
  }

  function forgetErrors(): void {
    errorsInARow = 0;
    leaveBackOff();
  }

  function finish(): void {
    stop();
    errorsInARow = 0;
    tracker.dispatch({ type: "outcome", failed });
    tracker.dispatch({ type: "release", ...RUN });
  }

  function onceIdle(ctx: HostContext, delayMs: number, then: () => void): void {
    idleCheck.set(delayMs, () => (ctx.isIdle() ? then() : onceIdle(ctx, POLL_MS, then)));
  }

  /** How long a host that never settles may rest before it tries again. */
  function pauseAfterEnd(ctx: HostContext): number {
    if (!failed) return AFTER_END_MS;
    const { enabled = true, maxRetries = 3, baseDelayMs = 2000 } = settings("retry", ctx.cwd);
    if (!enabled || errorsInARow > Number(maxRetries)) return AFTER_END_MS;
    return Number(baseDelayMs) * 2 ** (errorsInARow - 1) + BACK_OFF_MARGIN_MS;
  }

  function enterBackOff(ctx: HostContext): void {
    backingOff = true;
    hold("retrying");
    if (hidesKeys) return;
    // Older hosts do not say that Esc ended a back-off.
    stopWatchingKeys = ctx.ui.onTerminalInput((key) => {
      if (ESCAPE_KEYS.includes(key)) failed = false;
      return undefined;
    });
  }

  return {
    adopt(ctx) {
      if (ctx.isIdle()) return;
      hold();
      onceIdle(ctx, POLL_MS, finish);
    },
    start(ctx) {
      stop();
      failed = false;
      hold(errorsInARow > 0 ? "retrying" : undefined);
      tracker.dispatch({ type: "outcome", failed });
      // `/compact` in the middle of a turn ends it with no `agent_end` on Pi 0.79.
      if (!settles) onceIdle(ctx, POLL_MS, finish);
    },
    message({ message }, ctx) {
      if (message.role !== "assistant") return;
      failed = message.stopReason === "error" && !ctx.signal?.aborted;
      if (failed || errorsInARow === 0) return;
      errorsInARow = 0;
      hold();
    },
    end(ctx) {
      stop();
      if (failed) errorsInARow++;
      if (failed) backOffCheck.set(BACK_OFF_SEEN_MS, () => enterBackOff(ctx));
      // The host's back-off starts only when every extension's handler has returned, and it is idle.
      if (!settles) onceIdle(ctx, 0, () => onceIdle(ctx, pauseAfterEnd(ctx), finish));
    },
    // With neither the flag nor the keyboard, go by this: only Esc ends a back-off without another attempt.
    settle({ aborted = hidesKeys && backingOff }, ctx) {
      settles = true;
      if (aborted) failed = false;
      if (ctx.isIdle()) finish();
      else onceIdle(ctx, POLL_MS, finish);
    },
    newPrompt: forgetErrors,
    compacting(signal) {
      forgetErrors();
      // Esc cancels the recovery from an overflow, whose error is then no failure.
      signal.addEventListener("abort", () => {
        failed = false;
        tracker.dispatch({ type: "outcome", failed });
      });
    },
    stop,
  };
}
