// A later Freebuff may keep its state where we cannot see it. We then take its turns from its log, which never
// mentions a question, and tell the user so.

import { logNote } from "../log/log.ts";
import { createTimer } from "../runtime/quiet.ts";
import type { Dispatch } from "../status/store.ts";
import type { LogEvent } from "./log.ts";
import { FINISHED, failedWith, type Reply, STOPPED } from "./stores.ts";
import { endRun, startRun } from "./turns.ts";

/** `scripts/setup check` looks for these notes in our log. */
export const STORES_HIDDEN = "this Freebuff's state cannot be read, so its questions cannot be seen";
export const STORES_SEEN = "this Freebuff's state can be read";

const ALERT = "Questions cannot be seen in this version of Freebuff. Update herdr-atomic-reporter.";
const RETRY_ALERT_MS = 5000;
/** Each character that is typed into the chat changes a store. The project picker has none, but a path is shorter. */
const TYPED_WITHOUT_CHANGE = 60;

type Turn = "none" | "in-step" | "between-steps";

/** Where the turn stands after a line of the log, and how it ended if it has. */
function afterLine(turn: Turn, event: LogEvent): { turn: Turn; reply?: Reply } {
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
  /** A store has changed. Once one has shown a turn, the log is no longer needed for turns. */
  onStore(isInTurn: boolean): void;
  onLogEvent(event: LogEvent): void;
  onKey(key: string): void;
  isRunning(): boolean;
}

/** `raiseAlert` says whether Herdr has dealt with the alert. */
export function createFallback(dispatch: Dispatch, raiseAlert: (text: string) => Promise<boolean>): Fallback {
  const alertTimer = createTimer();
  let source: "unknown" | "stores" | "log" = "unknown";
  let typed: number | undefined = 0;
  let turn: Turn = "none";

  async function alert(): Promise<void> {
    if (source === "log" && !(await raiseAlert(ALERT))) alertTimer.set(RETRY_ALERT_MS, alert);
  }

  function useLog(): void {
    if (source === "unknown") alertTimer.set(0, alert);
    source = "log";
    logNote(STORES_HIDDEN, "stores");
  }

  function onLogEvent(event: LogEvent): void {
    if (source === "stores") return;
    // A queued message's turn is logged only after its validation, and the row must not go idle meanwhile.
    if (event.type === "message-dequeued") dispatch({ type: "prompt-submitted", isTyped: true, isQueued: false });
    const next = afterLine(turn, event);
    const hasStarted = turn === "none" && (next.turn !== "none" || next.reply);
    turn = next.turn;
    if (hasStarted) {
      // A store would have shown this turn from Enter on.
      useLog();
      startRun(dispatch);
    }
    if (next.reply) endRun(dispatch, next.reply);
  }

  return {
    onLogEvent,
    onStore(isInTurn) {
      typed = undefined;
      if (!isInTurn || source === "stores") return;
      [source, turn] = ["stores", "none"];
      logNote(STORES_SEEN, "stores");
    },
    // This tells even if the log has changed too.
    onKey(key) {
      if (typed === undefined || key.startsWith("\x1b")) return;
      typed += key.length;
      if (typed >= TYPED_WITHOUT_CHANGE) useLog();
    },
    isRunning: () => turn !== "none",
  };
}
