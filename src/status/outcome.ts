import { FAILED, type Outcome } from "./reducer.ts";
import type { Tracker } from "./tracker.ts";

const FAILURE = { channel: "failure", id: "failure" };

/** Records how a run has ended. There is no outcome for one that succeeded, or for one that is just starting. */
export function setOutcome(tracker: Tracker, outcome: Outcome | undefined): void {
  tracker.dispatch({ type: "outcome", failed: outcome === "failed", aborted: outcome === "aborted" });
  if (outcome === "failed" && process.env.HERDR_ATOMIC_FAILURE_BLOCKS === "1") {
    tracker.dispatch({ type: "hold", hold: { ...FAILURE, state: "blocked", label: FAILED, outlivesReload: true } });
  } else {
    tracker.dispatch({ type: "release", ...FAILURE });
  }
}
