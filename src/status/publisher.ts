// Two things that the tracker's plain stream of statuses would get wrong, put right before it reaches an output.

import { type Activity, type Hold, reduce, type Status } from "./reducer.ts";
import { createTracker, type Tracker } from "./tracker.ts";

const questionsIn = ({ holds }: Activity): Hold[] => holds.filter(({ state }) => state === "blocked");

/**
 * Herdr alerts only at a change of state, and a workflow can keep the pane blocked for hours. Dialogs that overlap
 * need no second alert: the user is at the pane already, or they are one dialog that came on several channels.
 */
function hidesNewQuestion(before: Activity, after: Activity): boolean {
  const old = questionsIn(before);
  const added = questionsIn(after).filter(
    (hold) => !old.some(({ channel, id }) => channel === hold.channel && id === hold.id),
  );
  const isInBackground = (hold: Hold): boolean => hold.outlivesReload === true;
  return old.length > 0 && added.length > 0 && (old.every(isInBackground) || added.some(isInBackground));
}

export interface Publisher extends Tracker {
  /** Since when there has always been some hold open. */
  heldSince(): number | undefined;
}

/** `lastLook` runs just before idle goes out. If it raises a hold, the span goes on and idle is never seen. */
export function createPublisher(activity: Activity, lastLook: () => void): Publisher {
  const tracker = createTracker(activity);
  let listener: ((status: Status) => void) | undefined;

  let heldSince = activity.holds.length > 0 ? Date.now() : undefined;

  function onStatus(status: Status): void {
    if (status.state === "idle") lastLook();
    if (status.state !== "idle" || tracker.activity().holds.length === 0) listener?.(status);
  }

  return {
    ...tracker,
    heldSince: () => heldSince,
    dispatch(event, graceMs) {
      const alertsAgain = hidesNewQuestion(tracker.activity(), reduce(tracker.activity(), event));
      // A step through working raises no notice of its own.
      if (alertsAgain) listener?.({ state: "working" });
      tracker.dispatch(event, graceMs);
      heldSince = tracker.activity().holds.length > 0 ? (heldSince ?? Date.now()) : undefined;
      const status = tracker.published();
      if (alertsAgain && status) listener?.(status);
    },
    publishTo(next) {
      listener = next;
      tracker.publishTo(next && onStatus);
    },
  };
}
