import { createTimer } from "../../quiet.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { HostContext } from "../api.ts";
import type { Source } from "./source.ts";

const COMPACTION = { channel: "compaction", id: "compaction" };
/** Before Pi 0.84.3 a failure raises nothing. The cap is long, since ending a live one early is a false "done". */
export const COMPACTION_CAP_MS = 5 * 60_000;

export function createCompaction(tracker: Tracker): Source {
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
    stop: end,
    on: {
      session_before_compact({ signal }, ctx) {
        end();
        if (signal.aborted) return;
        tracker.dispatch({ type: "hold", hold: { ...COMPACTION, state: "working", label: "compacting" } });
        cancellation = signal;
        signal.addEventListener("abort", end);
        endAtCap(ctx);
      },
      session_compact: end,
      session_compact_failed: end,
      agent_start: end,
      agent_settled(_event, ctx) {
        if (ctx.isIdle()) end();
      },
    },
  };
}
