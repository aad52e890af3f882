// What is work, as a pure function of the host's events and of time. One span covers a whole run, with its retries and
// follow-ups, and `agent_settled` ends it. Any other extension's handler can take seconds between two events, so time
// decides only as a backstop, or on a host that has no such event.

import type { Failure, Outcome } from "../../status/reducer.ts";

/** A prompt that another extension has handled raises no further event, so idle waits only this long for its run. */
export const PROMPT_CAP_MS = 10_000;
/** A host that has been idle for this long will not raise the event that we are waiting for. */
export const BACKSTOP_MS = 60_000;
/** The backstop for a turn that may never settle. */
const SHORT_BACKSTOP_MS = 3000;
const BACK_OFF_MARGIN_MS = 250;
const POLL_MS = 100;
const SLOW_POLL_MS = 1000;

export interface Run {
  /**
   * `starting` lasts from `before_agent_start` to `agent_start`, and `ended` from `agent_end` to a retry or the settle.
   * In `finishing` no event is expected, and the run is over as soon as the host is idle.
   */
  phase: "resting" | "starting" | "running" | "ended" | "finishing";
  /** Which runs the host settles. Pi 0.79 settles none, and Atomic does not settle a turn that interrupts. */
  settles: "all" | "prompted" | "none";
  /** It began with `before_agent_start`. */
  isPrompted?: boolean;
  /** An attempt has started since the last settle. */
  awaitsSettle?: boolean;
  /** A prompt has been submitted, and may start a run until then. */
  promptDueBy?: number;
  outcome?: Outcome;
  failure?: Failure;
  errorsInARow: number;
  /** How long the host may pause before it tries again. */
  backOffMs?: number;
  isRetrying?: boolean;
  idleSince?: number;
}

export type RunEvent =
  | { type: "input" | "prompt" | "start" | "busy" | "compaction" | "abort" }
  | { type: "reply"; stopReason: string; failure: Failure }
  | { type: "end"; retry: Record<string, unknown> }
  | { type: "settle"; aborted?: boolean }
  | { type: "look"; isIdle: boolean; isDialogOpen: boolean };

export const atRest = (settles: Run["settles"]): Run => ({ phase: "resting", settles, errorsInARow: 0 });

function backOffAfter(errorsInARow: number, retry: Record<string, unknown>): number {
  const { enabled = true, maxRetries = 3, baseDelayMs = 2000 } = retry;
  if (errorsInARow === 0 || !enabled || errorsInARow > Number(maxRetries)) return 0;
  return Number(baseDelayMs) * 2 ** (errorsInARow - 1) + BACK_OFF_MARGIN_MS;
}

/** How long the host may be idle, beside any back-off, while we wait for its next event. It is 0 if none is due. */
function backstopMs({ phase, settles, isPrompted }: Run): number {
  if (phase === "starting") return BACKSTOP_MS;
  if (phase === "finishing" || settles === "none") return 0;
  return phase === "ended" && settles === "prompted" && !isPrompted ? SHORT_BACKSTOP_MS : BACKSTOP_MS;
}

function afterLook(before: Run, isIdle: boolean, isDialogOpen: boolean, now: number): Run {
  const run = now >= (before.promptDueBy ?? now) ? { ...before, promptDueBy: undefined } : before;
  // A host that turns busy after a prompt is already running the `before_agent_start` handlers that precede ours.
  if (run.phase === "resting") return isIdle ? run : stepRun(run, { type: "busy" }, now);
  // A handler that is asking the user holds up the next event for as long as the user takes.
  const isWaiting = !isIdle || (isDialogOpen && backstopMs(run) > 0);
  const idleSince = isWaiting ? undefined : (run.idleSince ?? now);
  const backOffMs = run.phase === "ended" ? (run.backOffMs ?? 0) : 0;
  if (idleSince !== undefined && now - idleSince >= backstopMs(run) + backOffMs) {
    return { ...atRest(run.settles), outcome: run.outcome, failure: run.failure, promptDueBy: run.promptDueBy };
  }
  return { ...run, idleSince, isRetrying: run.isRetrying || backOffMs > 0 };
}

function afterReply(run: Run, stopReason: string): Run {
  if (stopReason === "error") return { ...run, outcome: "failed", errorsInARow: run.errorsInARow + 1 };
  // A reply that was cut off at the output limit is as unfinished as one that failed, but it is not retried.
  const outcomes: Record<string, Outcome> = { length: "failed", aborted: "aborted" };
  return { ...run, outcome: outcomes[stopReason], errorsInARow: 0, isRetrying: false };
}

function afterSettle(before: Run, aborted: boolean | undefined): Run {
  const run: Run = { ...before, awaitsSettle: false, settles: before.settles === "none" ? "all" : before.settles };
  // An earlier handler of this settle may have started the next run already.
  if (run.phase === "resting" || (run.phase === "starting" && before.awaitsSettle)) return run;
  return { ...run, phase: "finishing", isPrompted: false, outcome: aborted ? "aborted" : run.outcome };
}

export function stepRun(run: Run, event: RunEvent, now: number): Run {
  const begun = { promptDueBy: undefined, outcome: undefined, idleSince: undefined };
  switch (event.type) {
    case "input":
      return { ...run, promptDueBy: now + PROMPT_CAP_MS };
    case "prompt":
      return { ...run, ...begun, phase: "starting", isPrompted: true, errorsInARow: 0, isRetrying: false };
    case "start":
      return { ...run, ...begun, phase: "running", awaitsSettle: true, isRetrying: run.errorsInARow > 0 };
    case "busy":
      return run.phase === "resting" ? { ...run, phase: "finishing" } : run;
    // The host counts its retries afresh after a compaction, as it does at a new prompt.
    case "compaction":
      return { ...run, errorsInARow: 0, backOffMs: 0, isRetrying: false };
    case "abort":
      return { ...run, outcome: "aborted" };
    case "reply":
      return { ...afterReply(run, event.stopReason), failure: event.failure };
    case "end":
      if (run.phase === "resting") return run;
      return { ...run, phase: "ended", backOffMs: backOffAfter(run.errorsInARow, event.retry), idleSince: undefined };
    case "settle":
      return afterSettle(run, event.aborted);
    case "look":
      return afterLook(run, event.isIdle, event.isDialogOpen, now);
  }
}

/** How soon the host must be asked whether it is idle. */
export function nextLookMs(run: Run): number | undefined {
  if (run.phase === "resting" && run.promptDueBy === undefined) return undefined;
  return run.phase === "running" && run.settles !== "none" ? SLOW_POLL_MS : POLL_MS;
}
