// Runs turns.ts: it reads the screen when that is due, and tells the tracker the result. The one timer is here.

import { createTimer } from "../quiet.ts";
import { setOutcome } from "../status/outcome.ts";
import type { Tracker } from "../status/tracker.ts";
import type { KeyEvent } from "./keys.ts";
import type { LogEvent } from "./log.ts";
import type { Screen } from "./screen.ts";
import { CHANNEL, firstTurns, holdsOf, stepTurns, type TurnsEvent } from "./turns.ts";

/** `readScreen` gives undefined when the screen cannot be read. Returns the handler for the log's events and for keys. */
export function followTurns(
  tracker: Tracker,
  readScreen: () => Promise<Screen | undefined>,
): (event: LogEvent | KeyEvent) => void {
  const timer = createTimer();
  let turns = firstTurns(performance.now());
  let isLooking = false;

  function schedule(): void {
    // Looks never overlap, so that each screen belongs to the last `look`.
    if (turns.lookAt !== undefined && !isLooking) timer.set(turns.lookAt - performance.now(), look);
  }

  function step(event: TurnsEvent): void {
    const wasInTurn = turns.isInTurn;
    turns = stepTurns(turns, event, performance.now());
    if (wasInTurn && !turns.isInTurn) setOutcome(tracker, turns.outcome);
    tracker.dispatch({ type: "replace", channel: CHANNEL, holds: holdsOf(turns) });
    if (!wasInTurn && turns.isInTurn) setOutcome(tracker, undefined);
    schedule();
  }

  async function look(): Promise<void> {
    isLooking = true;
    step({ type: "look" });
    const screen = await readScreen();
    isLooking = false;
    step({ type: "screen", screen });
  }

  schedule();
  return (type) => step({ type });
}
