import { createTimer } from "../quiet.ts";
import { type Activity, reduce, type Status, type StatusEvent, statusOf } from "./reducer.ts";

/** Herdr announces "done" at every step into idle, so idle waits this long for work that is about to follow. */
export const IDLE_GRACE_MS = 250;

export interface Tracker {
  /** `graceMs` applies if this event is the one that leaves nothing open. */
  dispatch(event: StatusEvent, graceMs?: number): void;
  /** Starts or, with undefined, stops publishing. Events count either way. */
  publishTo(listener: ((status: Status) => void) | undefined): void;
  activity(): Activity;
  /** What was last published, and when its state began. */
  published(): (Status & { since: number }) | undefined;
}

/** Runs the reducer and publishes each new status once: blocked and working at once, idle after the grace. */
export function createTracker(activity: Activity): Tracker {
  const grace = createTimer();
  let listener: ((status: Status) => void) | undefined;
  let published: ReturnType<Tracker["published"]>;

  function publish(): void {
    const status = statusOf(activity);
    if (status.state === published?.state && status.label === published.label && status.kind === published.kind) return;
    published = { ...status, since: status.state === published?.state ? published.since : Date.now() };
    listener?.(status);
  }

  function update(graceMs: number): void {
    if (!listener) return;
    if (activity.holds.length > 0 || published?.state === "idle") {
      grace.clear();
      publish();
    } else if (!grace.isPending()) {
      grace.set(graceMs, publish);
    }
  }

  return {
    dispatch(event, graceMs = IDLE_GRACE_MS) {
      activity = reduce(activity, event);
      update(graceMs);
    },
    publishTo(next) {
      grace.clear();
      listener = next;
      published = undefined;
      update(IDLE_GRACE_MS);
    },
    activity: () => activity,
    published: () => published,
  };
}
