// Run by scripts/demo: the main job on a real TUI, with a live timeline of what the pane shows.

import { deepStrictEqual } from "node:assert";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { ATOMIC } from "./support/hosts.ts";
import { MAIN_JOB_STEPS, mainJob } from "./support/main-job.ts";
import { bareEnv, cleanUp, REPO } from "./support/scratch.ts";
import { startTui } from "./support/tui.ts";

process.env.HERDR_BIN ||= spawnSync("sh", ["-c", "command -v herdr"], { encoding: "utf8" }).stdout.trim();
process.once("SIGINT", () => cleanUp().finally(() => process.exit(130)));

try {
  const tui = await startTui(ATOMIC);
  const { timeline, kind } = tui.pane;
  console.log(`${ATOMIC.bin ?? "Pi's TUI under the name atomic"}, a scripted model and ${kind}\n`);
  const began = Date.now();
  const print = (text) => console.log(`${((Date.now() - began) / 1000).toFixed(1).padStart(5)} s  ${text}`);
  let printed = 0;
  function printNewSteps() {
    for (const step of timeline.slice(printed)) print(`pane: ${step === "none" ? "row released" : step}`);
    printed = timeline.length;
  }
  setInterval(printNewSteps, 5).unref();
  await mainJob(tui, (action) => {
    printNewSteps();
    print(`you:  ${action}`);
  });
  printNewSteps();
  deepStrictEqual(timeline, MAIN_JOB_STEPS);
  console.log("\nThe same run, as `scripts/setup report` tells it:\n");
  console.log(execFileSync(join(REPO, "scripts/setup"), ["report"], { env: bareEnv(tui.home), encoding: "utf8" }));
} finally {
  await cleanUp();
}
