// The Freebuff loaders that users have in ~/.agents. An update does not rewrite them, so each must keep working.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO } from "./scratch.ts";

export const LOADER_VERSIONS = [1, 2, 3];

/** A stored loader ends with this line if setup had to make ~/.agents for it. */
export const FOLDER_NOTE = "// Setup also made this folder.\n";

/** The loader of this version, as it was written for a plugin in `root`. */
export function storedLoader(version, root) {
  const template = readFileSync(join(REPO, `test/fixtures/loaders/version-${version}.mjs`), "utf8");
  return template.replace('PLUGIN_ROOT = ""', () => `PLUGIN_ROOT = ${JSON.stringify(root)}`);
}
