// Atomic runs its extensions in a child process, the engine. When that dies, Atomic starts another by itself, and the
// user may be away and needs an alert. Atomic does not tell an engine that it is a replacement, so the first one leaves
// an empty file that is named after its parent's pid.

import { existsSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_NAME } from "../../runtime/installation.ts";
import { quietly } from "../../runtime/quiet.ts";
import type { Host } from "../hosts.ts";

export interface Engine {
  parentPid: number;
  marker: string;
  isReplacement: boolean;
}

/**
 * Gives nothing in a process that is not an engine. Call it only once in a process: a second call would find our own
 * file.
 */
export function registerEngine(host: Host): Engine | undefined {
  if (!host.runsExtensionsInChild || process.stdin.isTTY) return undefined;
  const marker = join(tmpdir(), `${PACKAGE_NAME}-engine-of-${process.ppid}`);
  const isReplacement = existsSync(marker);
  // The flag `wx` keeps us from writing through a link that another user has put in the shared folder.
  if (!isReplacement) quietly(() => writeFileSync(marker, "", { flag: "wx" }));
  return { parentPid: process.ppid, marker, isReplacement };
}

/** Atomic replaces an engine that exits with an error, unless Atomic itself has gone. In that case signal 0 throws. */
export const willBeReplaced = ({ parentPid }: Engine, exitCode: number): boolean =>
  exitCode !== 0 && quietly(() => process.kill(parentPid, 0)) === true;

export const unregisterEngine = ({ marker }: Engine): void => quietly(() => rmSync(marker, { force: true }));
