// ATOMIC_PACKAGE is the folder of an installed @bastani/atomic.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { isAtLeast } from "../../src/herdr/wire.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";

const { ATOMIC_PACKAGE } = process.env;

/** The members that an Atomic may lack. Each is checked by one of the canary's two Atomics, unless it is in both lists. */
const MAY_LACK = {
  before0_10: [
    ...["getSettings", "isPresentationOnly", "getExtensionPaths", "observeWorkflowActivity", "getAgentTaskHost"],
    ...["getSessionStore", "getOmittedHistoryTotals", "fromSignal"],
  ],
  from0_10: ["observeWorkflowActivity"],
};

test.skipIf(!ATOMIC_PACKAGE)("each member that we expect of Atomic is in its own types", () => {
  const { version, types } = JSON.parse(readFileSync(join(ATOMIC_PACKAGE, "package.json"), "utf8"));
  const mayLack = isAtLeast(version, "0.10") ? MAY_LACK.from0_10 : MAY_LACK.before0_10;
  const folder = scratchDir();
  write(
    join(folder, "check.mts"),
    `import type { Missing } from ${JSON.stringify(join(REPO, "test/types/atomic.ts"))};
     declare const missing: Exclude<Missing, ${mayLack.map((name) => `"${name}"`).join(" | ")}>;
     export const none: never = missing;`,
  );
  write(join(folder, "tsconfig.json"), {
    extends: join(REPO, "tsconfig.json"),
    compilerOptions: {
      // Atomic's declarations import some of its sources, which use syntax that ours may not.
      erasableSyntaxOnly: false,
      typeRoots: [join(REPO, "node_modules/@types")],
      paths: { "@bastani/atomic": [resolve(ATOMIC_PACKAGE, types)] },
    },
    include: ["check.mts"],
  });
  const { status, stdout } = spawnSync(join(REPO, "node_modules/.bin/tsc"), ["-p", folder], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
