// A sandbox such as `bwrap --unshare-pid` numbers its processes afresh, so a pid from outside means nothing in it.

import { readlinkSync } from "node:fs";

/** Whether a process has this pid, as this process numbers them. */
export function pidExists(pid: unknown): boolean {
  if (typeof pid !== "number" || pid <= 0) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Names our pid namespace. Two processes with the same one agree on pids. Empty where there is no `/proc`. */
export function pidNamespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}
