import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { Session } from "../herdr/ledger.ts";
import { textOf } from "../unchecked.ts";
import type { HostContext, HostEvents } from "./api.ts";

export type StartReason = HostEvents["session_start"]["reason"];

export function sessionOf({ sessionManager }: HostContext, reason: StartReason = "resume"): Session | undefined {
  const file = textOf(sessionManager.getSessionFile?.());
  const id = textOf(sessionManager.getSessionId());
  // Herdr does not know `reload`, and a reload is our first word after an install. `resume` is right either way.
  const start = reason === "reload" ? "resume" : reason;
  if (file && isAbsolute(file)) return { ref: { agent_session_path: file }, start };
  return id ? { ref: { agent_session_id: id }, start } : undefined;
}

/** Built from the session alone, never from this process's arguments, which can hold a prompt or a key. */
export function resumeCommand(program: string, { sessionManager: session }: HostContext): string[] | undefined {
  const file = session.getSessionFile?.();
  // Resuming an unsaved session exits 1. Without a file to look for, go by the first reply, which is when hosts save.
  const hasReply = (): boolean =>
    session.getEntries().some((entry) => entry.type === "message" && entry.message.role === "assistant");
  if (!(file ? existsSync(file) : session.isPersisted?.() !== false && hasReply())) return undefined;
  const directory = session.usesDefaultSessionDir?.() === false && session.getSessionDir();
  return [program, ...(directory ? ["--session-dir", resolve(directory)] : []), "--session", session.getSessionId()];
}

/** Pi and Kimchi call a signal `quit` too, but leave raw mode first only for a real one. Newer Atomics say which. */
export const isSignal = ({ fromSignal }: HostEvents["session_shutdown"]): boolean =>
  fromSignal ?? process.stdin.isRaw === true;
