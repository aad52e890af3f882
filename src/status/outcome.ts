import type { Outcome } from "./reducer.ts";
import type { Tracker } from "./tracker.ts";

/** Records how a run has ended. There is no outcome for one that succeeded, or for one that is just starting. */
export function setOutcome(tracker: Tracker, outcome: Outcome | undefined): void {
  tracker.dispatch({ type: "outcome", failed: outcome === "failed" });
}
