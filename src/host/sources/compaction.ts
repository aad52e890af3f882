// A compaction is work. Older hosts raise nothing when one fails or another extension cancels it, so there we also
// watch for the return of the host's own call.

import { createTimer, quietly } from "../../runtime/quiet.ts";
import { fieldsOf } from "../../runtime/unchecked.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { HostContext, HostModule } from "../api.ts";
import { whenOver, wrapMethod } from "../wrap.ts";
import type { Source } from "./source.ts";

const COMPACTION = { channel: "compaction", id: "compaction" };
const HOST_METHODS = ["compact", "_runAutoCompaction"];
/** The backstop is long. Atomic says that it is idle while it compacts, and ending that early is a false "done". */
export const COMPACTION_CAP_MS = 30 * 60_000;

export function createCompaction(tracker: Tracker, { AgentSession }: HostModule): Source {
  const cap = createTimer();
  let cancellation: AbortSignal | undefined;
  let openCalls = 0;

  function end(): void {
    cap.clear();
    cancellation?.removeEventListener("abort", end);
    cancellation = undefined;
    tracker.dispatch({ type: "release", ...COMPACTION });
  }

  function endAtCap(ctx: HostContext): void {
    cap.set(COMPACTION_CAP_MS, () => (ctx.isIdle() && openCalls === 0 ? end() : endAtCap(ctx)));
  }

  function onReturn(): void {
    openCalls--;
    if (openCalls === 0) quietly(end);
  }

  return {
    look({ sessionManager }) {
      for (const method of HOST_METHODS) {
        wrapMethod(AgentSession?.prototype ?? {}, method, (call, args, session) => {
          // Subagents in this process are sessions of the same class.
          if (fieldsOf(session).sessionManager !== sessionManager) return call(args);
          openCalls++;
          return whenOver(() => call(args), onReturn);
        });
      }
    },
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
        if (ctx.isIdle() && openCalls === 0) end();
      },
    },
  };
}
