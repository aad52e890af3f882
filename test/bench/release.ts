// The release beside which the benchmark measures today's code. It comes from git, so the clone needs its history.

import { execFileSync } from "node:child_process";
import { REPO, scratchDir } from "../support/scratch.ts";

export const RELEASE = "635cacb";

/** Gives the folder of a fresh copy. */
export function checkOutRelease() {
  const root = scratchDir();
  execFileSync("tar", ["-xC", root], {
    input: execFileSync("git", ["archive", RELEASE], { cwd: REPO, maxBuffer: 1e8 }),
  });
  return root;
}
