// Only a terminal's report has a field for the kind of a question. A Herdr row shows the question's label instead.

import { expect, test } from "vitest";
import { fakeHost } from "../support/fake-host.ts";
import { createUi } from "../support/in-process.ts";

test.each([
  ["Permission: bash", "permission"],
  ["Ask for permission?", "question"],
])("a hold on the bus with the label %j is a %s", async (label, kind) => {
  const reports = [];
  const terminal = { programStatus: { state: "idle" }, setProgramStatus: (report) => reports.push(report) };
  const ui = { ...createUi(), setWidget: (_key, factory) => factory?.({ terminal }) };
  const host = await fakeHost({ name: "kimchi", env: { HERDR_ENV: "", HC_TERMINAL_ID: "t1" }, ctx: { ui } });
  await host.send("herdr:blocked", { active: true, label });
  expect(reports.at(-1)).toMatchObject({ state: "blocked", kind });
});
