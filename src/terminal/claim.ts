// An agent that a tool starts inherits the variables of its parent's pane or terminal, and would overwrite its parent's
// status. So the parent puts a marker in its environment. The marker names the pane and the parent's pid, so an agent
// that inherits it still reports in another pane, or once the parent has gone.

import { paneFromEnv } from "../herdr/pane.ts";
import { pidExists, pidNamespace } from "../runtime/pids.ts";
import { parseFields } from "../runtime/unchecked.ts";
import { isInHc } from "./hc.ts";

const MARKER = "HERDR_ATOMIC_OWNER";

/** Identifies this Herdr pane or hc terminal. Other terminals set no variable that identifies them. */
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

/**
 * Removes the marker. An agent that has quit can start itself again and wait for the new process, which must then
 * report.
 */
export function giveUpTerminal(): void {
  delete process.env[MARKER];
}
