import { isAbsolute } from "node:path";
import type { Session } from "../herdr/row.ts";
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
