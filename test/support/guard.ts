// Loaded before every test file, so that no test can reach a live Herdr pane or the real home folder.

import { Socket } from "node:net";
import { resolve } from "node:path";
import { afterEach, beforeEach, vi } from "vitest";
import { cleanUp, forgetLog, SCRATCH_PREFIX, scratchDir } from "./scratch.ts";

if (process.env.HERDR_ENV === "1" || process.env.HERDR_SOCKET_PATH || process.env.HC_TERMINAL_ID) {
  throw new Error("Herdr reporting is on in this environment. Run scripts/test, which clears its variables.");
}

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [target] = args.flat();
  const path = typeof target === "string" ? target : target?.path;
  if (path && !resolve(path).startsWith(SCRATCH_PREFIX)) throw new Error(`Tests may not connect to ${path}`);
  return connect.apply(this, args);
};

beforeEach(() => {
  const home = scratchDir();
  for (const name of ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"]) vi.stubEnv(name, home);
  // The log then goes under whichever home a test has.
  vi.stubEnv("XDG_STATE_HOME", undefined);
});
afterEach(() => cleanUp().finally(forgetLog));
