import { expect, test } from "vitest";
import { ATOMIC } from "../support/hosts.ts";
import { MAIN_JOB_STEPS, mainJob } from "../support/main-job.ts";
import { startTui } from "../support/tui.ts";

test.each([ATOMIC])("$id: a turn, a question, a reload and a quit", async (host) => {
  const tui = await startTui(host);
  expect((await tui.pane.get()).agent).toBe(host.name);
  await mainJob(tui);
  expect(tui.pane.timeline).toEqual(MAIN_JOB_STEPS);
});
