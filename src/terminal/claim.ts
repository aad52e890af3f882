// An agent that a tool starts inherits the variables of its parent's pane or terminal, and would speak over its parent.
// So the parent leaves a marker in its environment. That names a place and a process, so it silences no other place and
// no later run.

import { paneFromEnv } from "../herdr/pane.ts";
import { pidExists, pidNamespace } from "../runtime/pids.ts";
import { parseFields } from "../runtime/unchecked.ts";
import { isInHc } from "./hc.ts";

const MARKER = "HERDR_ATOMIC_OWNER";

/** No variable tells one terminal of any other kind from the next. */
function thisPlace(env: NodeJS.ProcessEnv): string | undefined {
  if (paneFromEnv(env)) return `${env.HERDR_SOCKET_PATH} ${env.HERDR_PANE_ID}`;
  return isInHc(env) ? `${env.HC_TERMINAL_SOCKET} ${env.HC_TERMINAL_ID}` : undefined;
}

/** The pid of the live agent that this one runs inside, in the same pane or terminal. */
export function outerAgent(): number | undefined {
  const { pane, pid, namespace = pidNamespace() } = parseFields(process.env[MARKER] ?? "{}");
  if (pane !== thisPlace(process.env) || typeof pid !== "number") return undefined;
  // From a sandbox with its own pids we cannot ask whether the agent that started us is alive, so we assume that it is.
  if (namespace !== pidNamespace()) return pid;
  return pid !== process.pid && pidExists(pid) ? pid : undefined;
}

/** Gives false if the pane or terminal belongs to an outer agent. */
export function claimTerminal(): boolean {
  if (outerAgent()) return false;
  const pane = thisPlace(process.env);
  if (pane) process.env[MARKER] = JSON.stringify({ pane, pid: process.pid, namespace: pidNamespace() });
  return true;
}

/** An agent that has quit can start itself again and wait for that process, which then has the pane. */
export function giveUpTerminal(): void {
  delete process.env[MARKER];
}
