// The host's version, for the log.

import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { manifestIn } from "../runtime/installation.ts";
import type { HostModule } from "./api.ts";

/**
 * On most hosts we do not import the host's package, so there we read the `package.json` in which Pi finds its own
 * version.
 */
export function hostVersion({ VERSION }: HostModule): unknown {
  if (VERSION) return VERSION;
  const script = process.argv[1] ?? "";
  // A script is in `dist` or just under it. A program that Bun has compiled has no script, and its manifest is beside it.
  const near = dirname(existsSync(script) && !script.includes("$bunfs") ? realpathSync(script) : process.execPath);
  const folders = [process.env.PI_PACKAGE_DIR, near, dirname(near), dirname(dirname(near))];
  const found = folders.find((folder) => folder && existsSync(join(folder, "package.json")));
  return found && manifestIn(found).version;
}
