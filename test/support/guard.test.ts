import { spawnSync } from "node:child_process";
import { createConnection } from "node:net";
import { userInfo } from "node:os";
import { expect, test } from "vitest";
import { logFolder } from "../../src/log/files.ts";
import { bareEnv, REPO, SCRATCH_PREFIX, scratchDir } from "./scratch.ts";

test("a socket outside the scratch folders is refused before any connection", () => {
  const path = "/no-such-home/.config/herdr/herdr.sock";
  expect(() => createConnection(path)).toThrow("Tests may not connect");
  expect(() => createConnection({ path: `${SCRATCH_PREFIX}x/../..${path}` })).toThrow("Tests may not connect");
});

test("tests get a scratch home", () => {
  expect(process.env.HOME).not.toBe(userInfo().homedir);
  expect(process.env.HOME.startsWith(SCRATCH_PREFIX)).toBe(true);
});

test("the log of a test goes to its scratch home, on every system", () => {
  for (const platform of ["linux", "win32"]) expect(logFolder(process.env, platform)).toContain(process.env.HOME);
});

test("an inherited environment with reporting on stops the run", () => {
  const env = bareEnv(scratchDir(), { HERDR_ENV: "1" });
  const args = ["node_modules/vitest/vitest.mjs", "run", "test/status/reducer.test.ts"];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: REPO, env, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr).toContain("Herdr reporting is on");
});
