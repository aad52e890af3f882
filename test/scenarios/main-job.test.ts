import { expect, test } from "vitest";
import { bunPath } from "../support/bun.ts";
import { HOSTS, KIMCHI } from "../support/hosts.ts";
import { MAIN_JOB_STEPS, mainJob } from "../support/main-job.ts";
import { startTui } from "../support/tui.ts";

const UNDER_BUN = { ...KIMCHI, bin: undefined, id: "kimchi under Bun", runtime: bunPath() };

test.each([...HOSTS, UNDER_BUN])("$id: a turn, a question, a reload and a quit", async (host) => {
  const tui = await startTui(host);
  expect((await tui.pane.get()).agent).toBe(host.name);
  await mainJob(tui);
  expect(tui.pane.timeline).toEqual(MAIN_JOB_STEPS);
});
