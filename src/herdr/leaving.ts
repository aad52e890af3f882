// The two ways of sending an agent's last requests: awaited at a quit, and blocking as the process ends.

import type { Requests } from "./release.ts";
import type { Exchange, Reply, Request } from "./wire.ts";

/** Atomic kills its extensions about 750 ms after a quit. */
const BUDGET_MS = 550;
/** This is just past Herdr's 100 ms sleep. A request that takes longer is still applied after we have moved on. */
const STEP_MS = 110;

type Send = (request: Request, timeoutMs: number, onReply: (reply: Reply) => void) => Exchange;

/** Once the time is up the remaining requests are still written, but no longer waited for. */
function stepTimer(): () => number {
  const deadline = performance.now() + BUDGET_MS;
  return () => Math.max(0, Math.min(STEP_MS, deadline - performance.now()));
}

/** `inFlight` gets a moment first, because a release that overtakes the pane's first report does nothing. */
export async function sendLast(requests: Requests, send: Send, inFlight: Promise<void>): Promise<void> {
  const timeLeft = stepTimer();
  // The transport's handles do not keep the process alive, and the host is waiting for us.
  const keepAlive = setInterval(() => {}, BUDGET_MS);
  try {
    await Promise.race([inFlight, new Promise((resolve) => setTimeout(resolve, STEP_MS).unref())]);
    for (let next = requests.next(); !next.done; ) {
      const request = next.value;
      next = requests.next(await new Promise<Reply>((resolve) => send(request, timeLeft(), resolve)));
    }
  } finally {
    clearInterval(keepAlive);
  }
}

export function sendLastBlocking(requests: Requests, send: Send, inFlight: Exchange | undefined): void {
  const timeLeft = stepTimer();
  inFlight?.waitBlocking(STEP_MS);
  for (let next = requests.next(); !next.done; ) {
    const exchange = send(next.value, STEP_MS, (reply) => {
      next = requests.next(reply);
    });
    if (!exchange.waitBlocking(timeLeft())) exchange.abandon();
  }
}
