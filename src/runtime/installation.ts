// Where this copy of the project is, and which version it is.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { quietly } from "./quiet.ts";
import { parseFields } from "./unchecked.ts";

export const PACKAGE_NAME = "herdr-atomic-reporter";
/** The id in herdr-plugin.toml. */
export const PLUGIN_ID = "freebuff.integration";
export const ROOT = resolve(fileURLToPath(import.meta.url), "../../..");
/** How the user runs setup from that folder. Windows has no `sh`. */
export const SETUP = process.platform === "win32" ? "node scripts/setup.cjs" : "scripts/setup";

export const manifestIn = (folder: string): Record<string, unknown> =>
  parseFields(readFileSync(join(folder, "package.json"), "utf8"));

/** Read once at load, so that after a `git pull` this is still the version that is running. */
export const VERSION = quietly(() => manifestIn(ROOT).version) ?? "of unknown version";
