import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "./until.ts";

export const REPO = fileURLToPath(new URL("../..", import.meta.url)).replace(/[\\/]$/, "");
// On macOS os.tmpdir() is too long for a socket's path, and /tmp is a link.
export const SCRATCH_PREFIX = join(realpathSync.native(process.platform === "win32" ? tmpdir() : "/tmp"), "har-");

const cleanups = [];

export function onCleanup(work) {
  cleanups.push(work);
}

/** Undoes, newest first, all that the support files have started. */
export async function cleanUp() {
  while (cleanups.length > 0) await cleanups.pop()();
}

/** Runs `work`, and gives false if it fails with an error code that matches. */
export function unless(code, work) {
  try {
    work();
    return true;
  } catch (error) {
    if (!error.code?.match(code)) throw error;
    return false;
  }
}

export function scratchDir() {
  const dir = mkdtempSync(SCRATCH_PREFIX);
  // A process that has just been killed, or its shell, can still add a file, and on Windows can keep one open.
  onCleanup(() => until(() => unless(/ENOTEMPTY|EBUSY|EPERM/, () => rmSync(dir, { recursive: true, force: true }))));
  return dir;
}

export function write(path, content, mode = 0o600) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode });
  return path;
}

/** The whole environment of a child: no provider key, Herdr variable or real home gets through. */
export function bareEnv(home, extra = {}) {
  // Most of the time that a TUI takes to start goes into compiling the same code again.
  const NODE_COMPILE_CACHE = join(REPO, "node_modules/.cache/node");
  return { HOME: home, NODE_COMPILE_CACHE, PATH: process.env.PATH, TERM: "xterm-256color", LANG: "C.UTF-8", ...extra };
}

/** Closes the log, so that the next host in this process opens its own. */
export function forgetLog() {
  const key = Symbol.for("herdr-atomic-reporter:log:v1");
  globalThis[key]?.file.close();
  delete globalThis[key];
}
