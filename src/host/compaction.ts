import { createTimer } from "../quiet.ts";
import type { Tracker } from "../status/tracker.ts";
import type { HostContext } from "./api.ts";

const COMPACTION = { channel: "compaction", id: "compaction" };
/** Before Pi 0.84.3 a failure raises nothing. The cap is long, since ending a live one early is a false "done". */
export const COMPACTION_CAP_MS = 5 * 60_000;

export interface Compaction {
  start(signal: AbortSignal, ctx: HostContext): void;
  end(): void;
}

export function createCompaction(tracker: Tracker): Compaction {
  const cap = createTimer();
  let cancellation: AbortSignal | undefined;

  function end(): void {
    cap.clear();
    cancellation?.removeEventListener("abort", end);
    cancellation = undefined;
    tracker.dispatch({ type: "release", ...COMPACTION });
  }

  // A host that is not idle is still compacting, however long it takes.
  const endAtCap = (ctx: HostContext): void => cap.set(COMPACTION_CAP_MS, () => (ctx.isIdle() ? end() : endAtCap(ctx)));

  return {
    start(signal, ctx) {
      end();
      if (signal.aborted) return;
      tracker.dispatch({ type: "hold", hold: { ...COMPACTION, state: "working", label: "compacting" } });
      cancellation = signal;
      signal.addEventListener("abort", end);
      endAtCap(ctx);
    },
    end,
  };
}
