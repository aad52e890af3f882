import { execFileSync } from "node:child_process";
import { REPO, scratchDir } from "./scratch.ts";

export const RELEASES = { "0.1.0": "c2f807a", "0.2.0": "0262b78" };
export const SHIPPED = ["index.ts", "src", "package.json"];

/** A folder with the extension as it was released. It comes from this repository's history. */
export function releasedCopy(version) {
  const folder = scratchDir();
  const input = execFileSync("git", ["archive", RELEASES[version], ...SHIPPED], { cwd: REPO });
  execFileSync("tar", ["-x"], { cwd: folder, input });
  return folder;
}

/** The Freebuff loader that this release wrote for a plugin in `root`. */
export function releasedLoader(version, root) {
  const template = execFileSync("git", ["show", `${RELEASES[version]}:src/freebuff/plugin/loader.mjs`], { cwd: REPO });
  return `${template}`.replace('PLUGIN_ROOT = ""', `PLUGIN_ROOT = ${JSON.stringify(root)}`);
}
