// A host shuts the extension down at `/reload` and at each change of session, and then loads it again. If it has been
// removed, disabled or broken meanwhile, no successor comes, and no event says so. The row would keep its last state
// until the agent quits, so the instance that was shut down waits for a while and then withdraws the row.

import { createTimer } from "../runtime/quiet.ts";
import { processMemory } from "./memory.ts";

const SECOND_MS = 1000;
/** The time that a host gets to load the extension again. */
const SECONDS_TO_LOAD = 10;
/** Another extension's handler or question can delay the `session_start` of a successor that has been loaded. */
const SECONDS_TO_START = 600;

/** The time between one owner's shutdown and the next owner's start. */
interface Vacancy {
  isSuccessorLoaded: boolean;
}

declare module "./memory.ts" {
  interface Memory {
    vacancy?: Vacancy;
  }
}

export function noteInstanceLoaded(): void {
  const { vacancy } = processMemory();
  if (vacancy) vacancy.isSuccessorLoaded = true;
}

export function noteNewOwner(): void {
  processMemory().vacancy = undefined;
}

/**
 * Calls `eachSecond` until there is a new owner, and `giveUp` if none comes. `hasNoOwner` says whether there is still
 * none.
 */
export function awaitSuccessor(eachSecond: () => void, giveUp: (hasNoOwner: () => boolean) => unknown): void {
  const memory = processMemory();
  const vacancy = { isSuccessorLoaded: false };
  const hasNoOwner = (): boolean => memory.vacancy === vacancy;
  const timer = createTimer();
  memory.vacancy = vacancy;

  // A host that compiles extensions can block the thread for many seconds. We count timers and not the clock, so that
  // we do not give up the moment such a pause ends.
  function check(seconds: number): unknown {
    if (hasNoOwner()) eachSecond();
    if (!hasNoOwner()) return undefined;
    if (seconds >= (vacancy.isSuccessorLoaded ? SECONDS_TO_START : SECONDS_TO_LOAD)) return giveUp(hasNoOwner);
    return timer.set(SECOND_MS, () => check(seconds + 1));
  }
  timer.set(SECOND_MS, () => check(1));
}
