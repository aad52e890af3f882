// Runs one pass at a time. A pass says how long to wait before the next. If it fails, the next comes soon.

import { createTimer } from "../runtime/quiet.ts";

export const RETRY_MS = 500;

export interface Loop {
  /** Asks for a pass as soon as the present one is over. */
  wake(): void;
  /** Drops the present pass at its next `await`, because its plan is out of date, and asks for another. */
  restart(): void;
  stop(): void;
}

export function createLoop(
  reconcile: (signal: AbortSignal) => Promise<number>,
  onError: (error: unknown) => void,
): Loop {
  const timer = createTimer();
  let running: AbortController | undefined;
  let isWanted = false;
  let isStopped = false;

  async function run(): Promise<void> {
    if (running || isStopped) return;
    running = new AbortController();
    const { signal } = running;
    isWanted = false;
    timer.clear();
    const pauseMs = await reconcile(signal).catch((error: unknown) => {
      if (!signal.aborted) onError(error);
      return RETRY_MS;
    });
    running = undefined;
    if (isWanted || pauseMs === 0) void run();
    else if (!isStopped) timer.set(pauseMs, run);
  }

  return {
    wake() {
      // The pass waits for the rest of this tick's events, so that one write carries all their changes.
      if (!isWanted) setImmediate(() => isWanted && run());
      isWanted = true;
    },
    restart() {
      running?.abort();
      isWanted = true;
      // This waits only for the host's handler to return. What the host does next can hold the event loop for long.
      queueMicrotask(() => isWanted && run());
    },
    stop() {
      isStopped = true;
      running?.abort();
      timer.clear();
    },
  };
}
