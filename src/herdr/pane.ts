// What the environment says about this process's pane: where it is, and whether an outer agent has it.

import { parseFields } from "../unchecked.ts";

export interface Pane {
  /** What to connect to. */
  endpoint: string;
  /** Changes when the pane moves to another workspace. */
  id: string;
}

/** The first variable that keeps this process from being in a Herdr pane. */
export function missingVariable(env: NodeJS.ProcessEnv): string | undefined {
  if (env.HERDR_ENV !== "1") return "HERDR_ENV=1";
  return ["HERDR_SOCKET_PATH", "HERDR_PANE_ID"].find((name) => !env[name]);
}

export function endpointOf(socketPath: string, platform: string = process.platform): string {
  return platform === "win32" ? `\\\\.\\pipe\\${socketPath}` : socketPath;
}

export function paneFromEnv(env: NodeJS.ProcessEnv): Pane | undefined {
  const { HERDR_SOCKET_PATH: socketPath = "", HERDR_PANE_ID: id = "" } = env;
  return missingVariable(env) ? undefined : { endpoint: endpointOf(socketPath), id };
}

/**
 * An agent that a tool starts inherits the pane's variables, and would mute or release its parent. The parent leaves
 * this marker in its environment. It names a pane and a process, so it silences no other pane and no later run.
 */
const MARKER = "HERDR_ATOMIC_OWNER";

const thisPane = (): string => `${process.env.HERDR_SOCKET_PATH} ${process.env.HERDR_PANE_ID}`;

/** The pid of the live agent that this one runs inside, in this pane. */
export function outerAgent(): number | undefined {
  const { pane, pid } = parseFields(process.env[MARKER] ?? "{}");
  if (pane !== thisPane() || typeof pid !== "number" || pid <= 0 || pid === process.pid) return undefined;
  try {
    process.kill(pid, 0);
    return pid;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? pid : undefined;
  }
}

/** False if the pane belongs to an outer agent. */
export function claimPane(): boolean {
  if (outerAgent()) return false;
  process.env[MARKER] = JSON.stringify({ pane: thisPane(), pid: process.pid });
  return true;
}
