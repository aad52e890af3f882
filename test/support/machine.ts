// A user's machine for scripts/setup: a home whose path has a space, a fresh clone, and a PATH of its own.

import { spawnSync } from "node:child_process";
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { copyPlugin } from "./freebuff.ts";
import { REPO, scratchDir, write } from "./scratch.ts";
import { quote } from "./terminal.ts";

export const LINKS = {
  atomic: ".atomic/agent/extensions/herdr-atomic-reporter",
  kimchi: ".config/kimchi/harness/extensions/herdr-atomic-reporter",
  pi: ".pi/agent/extensions/herdr-atomic-reporter",
};
export const LOADER = ".agents/herdr-freebuff.mjs";

/** Keeps the plugin's folder in a file, outside the home. */
const fakeHerdr = (registry, version) => `#!/bin/sh
case "$1 $2" in
  "--version ") echo "herdr ${version}" ;;
  "plugin link") printf '{"result":{"plugins":[{"plugin_root":"%s"}]}}' "$3" > ${registry} ;;
  "plugin list") cat ${registry} 2>/dev/null || echo '{"result":{"plugins":[]}}' ;;
  "plugin unlink") rm ${registry} ;;
esac`;

export function freshClone(folder = join(scratchDir(), "my clone")) {
  copyPlugin(folder);
  for (const name of ["index.ts", "scripts"]) cpSync(join(REPO, name), join(folder, name), { recursive: true });
  return folder;
}

/** `programs` gives each installed program's version. */
export function newMachine(programs = {}, env = {}) {
  const [home, bin, clone] = [join(scratchDir(), "Jo Doe"), scratchDir(), freshClone()];
  const registry = join(scratchDir(), "plugins.json");
  mkdirSync(home);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const tool of ["dirname", "cat", "sed", "rm"]) {
    symlinkSync(spawnSync("sh", ["-c", `command -v ${tool}`], { encoding: "utf8" }).stdout.trim(), join(bin, tool));
  }
  for (const [name, version] of Object.entries(programs)) {
    write(
      join(bin, name),
      name === "herdr" ? fakeHerdr(registry, version) : `#!/bin/sh\necho ${quote(version)}`,
      0o700,
    );
  }

  function setup(...args) {
    const options = { cwd: home, env: { HOME: home, PATH: bin, ...env }, encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync(join(clone, "scripts/setup"), args, options);
    return { status, output: stdout + stderr };
  }

  /** Everything in the home, with each file's text and each link's target. */
  function tree(folder = home) {
    return readdirSync(folder).flatMap((name) => {
      const path = join(folder, name);
      if (lstatSync(path).isDirectory()) return [path, ...tree(path)];
      return `${path}: ${lstatSync(path).isSymbolicLink() ? readlinkSync(path) : readFileSync(path, "utf8")}`;
    });
  }

  function link(path, target) {
    mkdirSync(join(home, path, ".."), { recursive: true });
    symlinkSync(target, join(home, path));
  }
  return { home, bin, clone, registry, setup, tree, link, put: (path, text) => write(join(home, path), text) };
}
