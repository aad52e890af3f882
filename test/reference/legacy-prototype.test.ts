import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC } from "../support/hosts.ts";
import { REPO } from "../support/scratch.ts";
import { startTui } from "../support/tui.ts";

test("copied into a project, the prototype shows a turn, a simulated block and a quit", async () => {
  const prepare = ({ cwd }) =>
    cpSync(join(REPO, "reference/legacy-prototype.ts"), join(cwd, ".atomic/extensions/legacy-prototype.ts"));
  const tui = await startTui(ATOMIC, { link: null, prepare, args: ["--approve"] });
  await tui.turn();
  await tui.submit("/herdr-block");
  await tui.pane.reaches("blocked");
  await tui.submit("/herdr-block");
  await tui.pane.reaches("done");
  await tui.quit();
  await tui.pane.reaches("none");
  expect(tui.pane.timeline).toEqual(["idle", "working", "done", "blocked", "done", "none"]);
});
