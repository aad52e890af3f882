// An agent that a tool starts inherits the pane's variables, and would mute or release its parent. The parent leaves
// a marker in its environment. The marker names a pane and a process, so it silences no other pane and no later run.

import { parseFields } from "../unchecked.ts";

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
