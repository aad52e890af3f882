// The one loop. It asks delivery.ts for the next request, has the writer send it, and enters the reply in the ledger.
// One request is in flight at a time.

import { createTimer, quietly } from "../quiet.ts";
import { afterReply, atRest, nextStep, nextStepAt, timeoutFor } from "./delivery.ts";
import type { Change, Ledger, Step } from "./ledger.ts";
import type { Exchange, Reply, Request } from "./wire.ts";
import { keepsItsOrder, type Writer } from "./writer.ts";

/** The host is held for at most this long as a question opens. */
const QUESTION_BUDGET_MS = 135;

export interface InFlight {
  request: Request;
  exchange: Exchange;
  ended: Promise<void>;
}

export interface Loop {
  ledger(): Ledger;
  /** Connecting waits for the host's handler to return, and for the rest of this tick's events. */
  want(change: Change): void;
  /** Runs the loop without the event loop, until the newest state has been written or the time is up. */
  flush(): void;
  /** Makes one attempt at a read, after whatever the pane still lacks. */
  ask(request: Request): Promise<Reply>;
  /** Nothing is sent or entered after this. It gives the request that is still in flight. */
  stop(): InFlight | undefined;
}

export function createLoop(ledger: Ledger, writer: Writer, onChange: (ledger: Ledger) => void): Loop {
  const timer = createTimer();
  const reads: { request: Request; resolve(reply: Reply): void }[] = [];
  let inFlight: InFlight | undefined;
  let phase: "resting" | "waking" | "stopped" = "resting";

  function enter(change: Change = {}): void {
    if (phase === "stopped") return;
    ledger = { ...ledger, ...change };
    onChange(ledger);
  }

  function send(step: Step, onReply?: (reply: Reply) => void): void {
    const { request } = step;
    const { promise: ended, resolve } = Promise.withResolvers<void>();
    enter(step.sent);
    const exchange = writer.send(request, ledger.paneId, timeoutFor(ledger), (reply) => {
      inFlight = undefined;
      resolve();
      onReply?.(reply);
      enter(afterReply(ledger, step, reply, performance.now()));
      advance();
    });
    inFlight = { request, exchange, ended };
  }

  function rest(now: number): void {
    enter(atRest(ledger, now));
    const read = now < ledger.pausedUntil ? undefined : reads.shift();
    if (read) {
      send({ request: read.request, answered: () => ({}) }, read.resolve);
      return;
    }
    for (const { resolve } of reads.splice(0)) resolve({ outcome: "failed", error: "Herdr is not answering" });
    const wakeAt = nextStepAt(ledger, now);
    if (Number.isFinite(wakeAt)) timer.set(Math.ceil(wakeAt - now), advance);
  }

  function advance(): void {
    if (inFlight || phase === "stopped") return;
    phase = "resting";
    const now = performance.now();
    const step = nextStep(ledger, now);
    if (step) send(step);
    else rest(now);
  }

  function want(change: Change): void {
    enter(change);
    if (phase !== "resting" || inFlight) return;
    phase = "waking";
    setImmediate(() => quietly(advance));
  }

  /** Herdr applies a complete line whether or not we read its reply, so the last one need not be waited for. */
  function isAllWritten(): boolean {
    const request = inFlight?.request;
    const isLast = request?.method === "pane.report_agent" && request.params.state === ledger.status?.state;
    return ledger.unreported.length <= (isLast ? 1 : 0);
  }

  return {
    ledger: () => ledger,
    want,
    flush() {
      if (ledger.failures > 0 || phase === "stopped") return;
      const deadline = performance.now() + QUESTION_BUDGET_MS;
      advance();
      while (!isAllWritten() && inFlight?.exchange.waitBlocking(deadline - performance.now()));
      // Giving up on a slow request lets the state go next, with no text before it.
      const isOutOfTime = !isAllWritten() && performance.now() >= deadline;
      if (isOutOfTime && inFlight && keepsItsOrder(inFlight.request)) inFlight.exchange.abandon();
    },
    ask: (request) =>
      new Promise((resolve) => {
        reads.push({ request, resolve });
        want({});
      }),
    stop() {
      phase = "stopped";
      timer.clear();
      return inFlight;
    },
  };
}
