// Node will not run TypeScript under node_modules, which is where a packed copy is installed.

import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LINKS, newMachine } from "../support/machine.ts";
import { bareEnv, scratchDir } from "../support/scratch.ts";

test("the scripts run through links to a tarball that is unpacked under node_modules, with no warning", () => {
  const { home, bin, clone, run } = newMachine({ pi: "1" });
  const env = bareEnv(scratchDir(), { npm_config_update_notifier: "false" });
  const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: clone, env, encoding: "utf8" }).trim();
  const installed = join(scratchDir(), "node_modules/herdr-atomic-reporter");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["-xf", join(clone, tarball), "-C", installed, "--strip-components=1"]);
  const [setup, ask] = ["setup", "ask"].map((name) => {
    symlinkSync(join(installed, "scripts", name), join(bin, name));
    return join(bin, name);
  });

  const results = [run(ask, "--help"), run(setup), run(setup, "check")];
  expect(realpathSync(join(home, LINKS.pi))).toBe(installed);
  const report = run(setup, "report");
  results.push(run(setup, "remove"));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect(report.output).toMatch(/no log/i);
  expect(results.map(({ output }) => output).join("")).not.toMatch(/ExperimentalWarning/);
  expect(run(ask, "w1:p1", "Hello")).toEqual({ status: 1, output: expect.stringContaining("not on the PATH") });
});
