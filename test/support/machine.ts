// A user's machine for scripts/setup: a home whose path has a space, a fresh clone, and a PATH of its own.

import { spawnSync } from "node:child_process";
import {
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { bunPath } from "./bun.ts";
import { copyPlugin } from "./freebuff.ts";
import { REPO, scratchDir, write } from "./scratch.ts";
import { quote } from "./terminal.ts";

export const LINKS = {
  atomic: ".atomic/agent/extensions/herdr-atomic-reporter",
  kimchi: ".config/kimchi/harness/extensions/herdr-atomic-reporter",
  pi: ".pi/agent/extensions/herdr-atomic-reporter",
};
export const LOADER = ".agents/herdr-freebuff.mjs";

export function freshClone(folder = join(scratchDir(), "my clone")) {
  copyPlugin(folder);
  for (const name of ["index.ts", "scripts"]) cpSync(join(REPO, name), join(folder, name), { recursive: true });
  return folder;
}

/** `programs` gives each installed program's version. A `herdr` that is a path is the real one. */
export function newMachine(programs = {}, env = {}) {
  const [home, bin, NODE_COMPILE_CACHE] = [join(scratchDir(), "Jo Doe"), scratchDir(), scratchDir()];
  const herdrState = write(join(scratchDir(), "herdr.json"), { version: programs.herdr });
  mkdirSync(home);
  symlinkSync(process.execPath, join(bin, "node"));
  // Setup runs Herdr's command line many times, and Bun starts in a fifth of Node's time.
  const fakeHerdr = [bunPath(), join(REPO, "test/support/herdr-program.mjs"), herdrState].map(quote).join(" ");
  for (const [name, version] of Object.entries(programs)) {
    const line =
      name === "herdr" ? `exec ${version.startsWith("/") ? quote(version) : fakeHerdr} "$@"` : `echo ${version}`;
    write(join(bin, name), `#!/bin/sh\n${line}\n`, 0o700);
  }

  function run(file, ...args) {
    const options = { cwd: home, env: { HOME: home, PATH: bin, NODE_COMPILE_CACHE, ...env }, encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync(file, args, options);
    return { status, output: stdout + stderr };
  }

  /** Changes what the stand-in for Herdr's command line knows, and gives all of that. */
  function herdr(change = {}) {
    const state = { ...JSON.parse(readFileSync(herdrState, "utf8")), ...change };
    write(herdrState, state);
    return state;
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

  const machine = {
    ...{ home, bin, clone: freshClone(), run, herdr, tree, link },
    setup: (...args) => run(join(machine.clone, "scripts/setup"), ...args),
    put: (path, text) => write(join(home, path), text),
    moveClone(folder = join(scratchDir(), "moved")) {
      renameSync(machine.clone, folder);
      machine.clone = folder;
    },
  };
  return machine;
}
