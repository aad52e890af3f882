// The fallback for a future Freebuff whose stores we cannot see. We then take its turns from its log. The log never
// mentions a question, so we alert the user that questions will be missed.

import { logNote } from "../log/log.ts";
import { createTimer } from "../runtime/quiet.ts";
import type { Dispatch } from "../status/store.ts";
import type { LogEvent } from "./log.ts";
import { FINISHED, failedWith, type ReplyEnded, STOPPED } from "./stores.ts";
import { endRun, startRun } from "./turns.ts";

/** `scripts/setup check` searches our log for these notes. */
export const STORES_HIDDEN = "this Freebuff's state cannot be read, so its questions cannot be seen";
export const STORES_SEEN = "this Freebuff's state can be read";

const ALERT = "Questions cannot be seen in this version of Freebuff. Update herdr-atomic-reporter.";
const RETRY_ALERT_MS = 5000;
/**
 * After this many typed characters with no change to a store, we conclude that we cannot see the stores. Each character
 * typed into the chat changes one. Typing in the project picker does not, but a path is shorter than this.
 */
const TYPED_WITHOUT_CHANGE = 60;

type Turn = "none" | "in-step" | "between-steps";

/** Where the turn stands after a line of the log, and how it ended if it has. */
function afterLine(turn: Turn, event: LogEvent): { turn: Turn; reply?: ReplyEnded } {
  // A step after an error shows that the error was only a subagent's.
  if (event.type === "turn-started" || event.type === "step-started") return { turn: "in-step" };
  if (event.type === "message-dropped") return { turn: "none", reply: failedWith("") };
  if (turn === "none") return { turn };
  switch (event.type) {
    case "step-ended":
      return { turn: "between-steps" };
    // A stopped turn's last line can land inside the next turn's first step.
    case "turn-ended":
      return turn === "in-step" ? { turn } : { turn: "none", reply: FINISHED };
    case "stopped":
      return { turn: "none", reply: STOPPED };
    case "failed":
      return { turn: "none", reply: failedWith(`${event.httpStatus ?? ""} ${event.message}`) };
    default:
      return { turn };
  }
}

export interface Fallback {
  /** Call this when a store changes. Once a store has shown a turn, the fallback is switched off for good. */
  onStore(isInTurn: boolean): void;
  onLogEvent(event: LogEvent): void;
  onKey(key: string): void;
  isRunning(): boolean;
}

/** `raiseAlert` resolves to false if Herdr could not take the alert now, and we then try again. */
export function createFallback(dispatch: Dispatch, raiseAlert: (text: string) => Promise<boolean>): Fallback {
  const alertTimer = createTimer();
  let turnsFrom: "unknown" | "stores" | "log" = "unknown";
  /** Characters typed so far. Undefined once any store has changed. */
  let typedCount: number | undefined = 0;
  let turn: Turn = "none";

  async function alert(): Promise<void> {
    if (turnsFrom === "log" && !(await raiseAlert(ALERT))) alertTimer.set(RETRY_ALERT_MS, alert);
  }

  function useLog(): void {
    if (turnsFrom === "unknown") alertTimer.set(0, alert);
    turnsFrom = "log";
    logNote(STORES_HIDDEN, "stores");
  }

  function onLogEvent(event: LogEvent): void {
    if (turnsFrom === "stores") return;
    // A queued message's turn is logged only after its validation, and the row must not go idle meanwhile.
    if (event.type === "message-dequeued") dispatch({ type: "prompt-submitted", isTyped: true, isQueued: false });
    const next = afterLine(turn, event);
    const hasStarted = turn === "none" && (next.turn !== "none" || next.reply);
    turn = next.turn;
    if (hasStarted) {
      // A store would have shown this turn before the log did, so we cannot be seeing the stores.
      useLog();
      startRun(dispatch);
    }
    if (next.reply) endRun(dispatch, next.reply);
  }

  return {
    onLogEvent,
    onStore(isInTurn) {
      typedCount = undefined;
      if (!isInTurn || turnsFrom === "stores") return;
      [turnsFrom, turn] = ["stores", "none"];
      logNote(STORES_SEEN, "stores");
    },
    // Keys reveal hidden stores even if the log's messages have changed too, so that we see no turn there.
    onKey(key) {
      if (typedCount === undefined || key.startsWith("\x1b")) return;
      typedCount += key.length;
      if (typedCount >= TYPED_WITHOUT_CHANGE) useLog();
    },
    isRunning: () => turn !== "none",
  };
}
