import { isAbsolute } from "node:path";
import type { Session } from "../herdr/ledger.ts";
import { textOf } from "../unchecked.ts";
import type { EarlyContext, HostContext, HostEvents } from "./api.ts";

export type StartReason = HostEvents["session_start"]["reason"];

export function isInteractive(ctx: EarlyContext): boolean {
  const admitsRpc = process.env.HERDR_ATOMIC_TEST_ALLOW_RPC_ROOT === "1";
  return !ctx.isPresentationOnly && (ctx.mode === "tui" || (admitsRpc && ctx.mode === "rpc"));
}

export function sessionOf({ sessionManager }: HostContext, reason: StartReason = "resume"): Session | undefined {
  const file = textOf(sessionManager.getSessionFile?.());
  const id = textOf(sessionManager.getSessionId());
  // Herdr does not know `reload`, and a reload is our first word after an install. `resume` is right either way.
  const start = reason === "reload" ? "resume" : reason;
  if (file && isAbsolute(file)) return { ref: { agent_session_path: file }, start };
  return id ? { ref: { agent_session_id: id }, start } : undefined;
}

/** Pi and Kimchi call a signal `quit` too, but leave raw mode first only for a real one. Newer Atomics say which. */
export const isSignal = ({ fromSignal }: HostEvents["session_shutdown"]): boolean =>
  fromSignal ?? process.stdin.isRaw === true;
