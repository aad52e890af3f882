// Runs one reconcile at a time. Each returns how long to wait before the next. One that fails is retried soon.

import { createTimer } from "../runtime/quiet.ts";

export const RETRY_MS = 500;

export interface Loop {
  /** Asks for a reconcile as soon as the present one is over. */
  wake(): void;
  /** Aborts the present reconcile at its next `await`, because its plan is out of date, and starts another. */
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
      // Wait for the rest of this tick's events, so that one write carries all their changes.
      if (!isWanted) setImmediate(() => isWanted && run());
      isWanted = true;
    },
    restart() {
      running?.abort();
      isWanted = true;
      // A microtask runs as soon as the host's handler returns. A timer would wait for whatever the host does next.
      queueMicrotask(() => isWanted && run());
    },
    stop() {
      isStopped = true;
      running?.abort();
      timer.clear();
    },
  };
}
