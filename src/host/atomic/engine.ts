// Atomic runs its extensions in a child process, the engine. When that dies, Atomic starts another with nobody there.
// Nothing tells a new engine that it is a replacement, so the first one leaves an empty file, named after its parent.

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

/** Gives nothing in a process that is no engine. It must be called once in a process. */
export function registerEngine(host: Host): Engine | undefined {
  if (!host.runsExtensionsInChild || process.stdin.isTTY) return undefined;
  const marker = join(tmpdir(), `${PACKAGE_NAME}-engine-of-${process.ppid}`);
  const isReplacement = existsSync(marker);
  // `wx` follows no link that another user may have put in a shared folder.
  if (!isReplacement) quietly(() => writeFileSync(marker, "", { flag: "wx" }));
  return { parentPid: process.ppid, marker, isReplacement };
}

/** An engine that exits with an error is replaced, unless Atomic itself has gone. Signal 0 throws if it has. */
export const willBeReplaced = ({ parentPid }: Engine, exitCode: number): boolean =>
  exitCode !== 0 && quietly(() => process.kill(parentPid, 0)) === true;

export const unregisterEngine = ({ marker }: Engine): void => quietly(() => rmSync(marker, { force: true }));
