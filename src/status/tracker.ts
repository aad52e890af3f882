// Runs the reducer, and publishes each new status once: blocked and working at once, and idle after a grace.

import { createTimer } from "../runtime/quiet.ts";
import {
  type Activity,
  FAILED,
  type Failure,
  type Hold,
  type Outcome,
  reduce,
  type Status,
  type StatusEvent,
  statusOf,
} from "./reducer.ts";

/** Herdr announces "done" at every step into idle, so idle waits this long for work that is about to follow. */
export const IDLE_GRACE_MS = 250;

const FAILURE = { channel: "failure", id: "failure" };

export interface Tracker {
  /** `graceMs` applies if this event is the one that leaves nothing open. */
  dispatch(event: StatusEvent, graceMs?: number): void;
  /** Records how a run has ended. There is no outcome for one that succeeded, or for one that is just starting. */
  setOutcome(outcome: Outcome | undefined, failure?: Failure): void;
  /** Records that a background job has failed. That shows once all work is over, since the job may wake the agent. */
  failJob(failure: Failure): void;
  /** Starts or, with undefined, stops publishing. Events count either way. */
  publishTo(listener: ((status: Status) => void) | undefined): void;
  activity(): Activity;
  /** What was last published, and when its state began. */
  published(): (Status & { since: number }) | undefined;
  /** Since when there has always been some hold open. */
  heldSince(): number | undefined;
}

const questionsIn = ({ holds }: Activity): Hold[] => holds.filter(({ state }) => state === "blocked");

/**
 * Herdr alerts only at a change of state, and a workflow can keep the pane blocked for hours. Dialogs that overlap
 * need no second alert: the user is at the pane already, or they are one dialog that came on several channels.
 */
function needsSecondAlert(before: Activity, after: Activity): boolean {
  const old = questionsIn(before);
  const added = questionsIn(after).filter(
    (hold) => !old.some(({ channel, id }) => channel === hold.channel && id === hold.id),
  );
  const isInBackground = (hold: Hold): boolean => hold.outlivesReload === true;
  return old.length > 0 && added.length > 0 && (old.every(isInBackground) || added.some(isInBackground));
}

/** `lastLook` runs just before idle goes out. If it raises a hold, the work goes on and idle is never seen. */
export function createTracker(activity: Activity, lastLook = (): void => {}): Tracker {
  const grace = createTimer();
  let listener: ((status: Status) => void) | undefined;
  let published: ReturnType<Tracker["published"]>;
  let heldSince = activity.holds.length > 0 ? Date.now() : undefined;
  let jobFailure: Failure | undefined;

  function publish(status: Status): void {
    grace.clear();
    if ((["state", "label", "kind", "failure"] as const).every((key) => status[key] === published?.[key])) return;
    published = { ...status, since: status.state === published?.state ? published.since : Date.now() };
    listener?.(status);
  }

  function update(graceMs: number): void {
    if (!listener) return;
    if (activity.holds.length > 0 || published?.state === "idle") {
      publish(statusOf(activity));
    } else if (!grace.isPending()) {
      grace.set(graceMs, () => {
        lastLook();
        if (jobFailure && activity.holds.length === 0) setOutcome("failed", jobFailure);
        publish(statusOf(activity));
      });
    }
  }

  function dispatch(event: StatusEvent, graceMs = IDLE_GRACE_MS): void {
    const before = activity;
    if (event.type === "reset") jobFailure = undefined;
    activity = reduce(activity, event);
    heldSince = activity.holds.length > 0 ? (heldSince ?? Date.now()) : undefined;
    // A step through working raises no notice of its own.
    if (listener && needsSecondAlert(before, activity)) publish({ state: "working" });
    update(graceMs);
  }

  function setOutcome(outcome: Outcome | undefined, failure?: Failure): void {
    const failed = outcome === "failed";
    if (failed) jobFailure = undefined;
    dispatch({ type: "outcome", failed, failure, aborted: outcome === "aborted" });
    if (failed && process.env.HERDR_ATOMIC_FAILURE_BLOCKS === "1") {
      dispatch({ type: "hold", hold: { ...FAILURE, state: "blocked", label: FAILED, outlivesReload: true } });
    } else {
      dispatch({ type: "release", ...FAILURE });
    }
  }

  return {
    dispatch,
    setOutcome,
    failJob(failure) {
      if (published?.state === "idle") setOutcome("failed", failure);
      else jobFailure = failure;
    },
    publishTo(next) {
      grace.clear();
      listener = next;
      published = undefined;
      update(IDLE_GRACE_MS);
    },
    activity: () => activity,
    published: () => published,
    heldSince: () => heldSince,
  };
}
