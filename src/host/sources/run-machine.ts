// When a run is over, as a pure function of the host's events and of time. One span covers a whole run, across its
// retries and follow-ups. `agent_settled` ends it. Pi 0.79 has no such event and cannot be asked, so until a host has
// raised one, the run also ends when the host is idle and no retry is due.

/** A follow-up or a compaction has begun by then. */
const AFTER_END_MS = 25;
/** An error that nothing follows has settled by then, so one that has not is being retried. */
const BACK_OFF_SEEN_MS = 150;
const BACK_OFF_MARGIN_MS = 250;
const POLL_MS = 100;

export interface Run {
  /** In `finishing` nothing more is expected, and the run is over as soon as the host is idle. */
  phase: "resting" | "running" | "ended" | "finishing";
  /** The host is known to raise `agent_settled`. */
  settles: boolean;
  failed: boolean;
  errorsInARow: number;
  endedAt?: number;
  /** How long the host will pause before it tries again. */
  backOffMs?: number;
  isBackingOff?: boolean;
  idleSince?: number;
}

export type RunEvent =
  | { type: "adopt" | "prompt" | "start" | "abort" | "compaction" }
  | { type: "reply"; isError: boolean }
  | { type: "end"; retry: Record<string, unknown> }
  | { type: "settle"; aborted?: boolean }
  | { type: "look"; isIdle: boolean };

function backOffMs(errorsInARow: number, retry: Record<string, unknown>): number | undefined {
  const { enabled = true, maxRetries = 3, baseDelayMs = 2000 } = retry;
  if (!enabled || errorsInARow > Number(maxRetries)) return undefined;
  return Number(baseDelayMs) * 2 ** (errorsInARow - 1) + BACK_OFF_MARGIN_MS;
}

/** How long the host must have been idle for the run to be over. */
function patienceMs({ phase, settles, backOffMs }: Run): number {
  if (phase === "finishing") return 0;
  if (settles) return Number.POSITIVE_INFINITY;
  // `/compact` in the middle of a turn ends it with no `agent_end` on Pi 0.79.
  return phase === "ended" ? (backOffMs ?? AFTER_END_MS) : 0;
}

function afterLook(run: Run, isIdle: boolean, now: number): Run {
  const idleSince = isIdle ? (run.idleSince ?? now) : undefined;
  const isOver = idleSince !== undefined && now - idleSince >= patienceMs(run);
  if (isOver) return { phase: "resting", settles: run.settles, failed: run.failed, errorsInARow: 0 };
  const isBackingOff = run.isBackingOff || (run.endedAt !== undefined && now - run.endedAt >= BACK_OFF_SEEN_MS);
  return { ...run, idleSince, isBackingOff };
}

export function stepRun(run: Run, event: RunEvent, now: number): Run {
  const noBackOff = { endedAt: undefined, isBackingOff: false };
  switch (event.type) {
    case "adopt":
      return { ...run, phase: "finishing" };
    // The host's retry count starts again at a new prompt, and at a compaction.
    case "prompt":
    case "compaction":
      return { ...run, ...noBackOff, errorsInARow: 0 };
    case "start":
      return { ...run, ...noBackOff, phase: "running", failed: false, idleSince: undefined };
    case "reply":
      return { ...run, failed: event.isError, errorsInARow: event.isError ? run.errorsInARow : 0 };
    case "end": {
      const errorsInARow = run.errorsInARow + Number(run.failed);
      const backOff = run.failed ? { endedAt: now, backOffMs: backOffMs(errorsInARow, event.retry) } : {};
      const phase = run.phase === "resting" ? "resting" : "ended";
      return { ...run, ...noBackOff, backOffMs: undefined, ...backOff, phase, errorsInARow, idleSince: undefined };
    }
    case "settle":
      return {
        ...run,
        phase: run.phase === "resting" ? "resting" : "finishing",
        settles: true,
        failed: run.failed && !event.aborted,
      };
    case "abort":
      return { ...run, failed: false };
    case "look":
      return afterLook(run, event.isIdle, now);
  }
}

export const isRetrying = (run: Run): boolean => run.isBackingOff || (run.phase === "running" && run.errorsInARow > 0);

export function nextLookMs(run: Run): number | undefined {
  if (run.phase === "resting" || (run.phase === "running" && run.settles)) return undefined;
  return run.phase === "ended" ? AFTER_END_MS : POLL_MS;
}
