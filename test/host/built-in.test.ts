// Beside Atomic's built-in reporter, which is a fake here. It shows working for as long as any task runs.

import { expect, test } from "vitest";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass, reportsTo } from "../support/fake-host.ts";

const ASKED = "atomic needs attention";

async function besideBuiltIn(env) {
  playAtomic({ VERSION: "0.10.4" });
  const host = await fakeHost({ env: { HERDR_BIN_PATH: "/bin/herdr", ...env }, api: { getSessionName: () => "api" } });
  const builtIn = (state) => host.herdr.call("pane.report_agent", { source: "custom:atomic", agent: "atomic", state });
  builtIn("working");
  await host.startRun();
  const alerts = () => host.herdr.requests.filter(({ method }) => method === "notification.show");
  return { host, herdr: host.herdr, builtIn, alerts };
}

test("each question that its row hides raises one alert, and the row is left alone", async () => {
  const { host, herdr, alerts } = await besideBuiltIn();
  for (const title of ["Deploy?\nSECRET", "Sure?"]) {
    host.ctx.ui.select(title);
    await pass(60_000);
    host.ctx.ui.dialogs.at(-1).resolve();
    await pass(1000);
  }
  expect(alerts()).toEqual(
    ["shop · 1 · Deploy? · api", "shop · 1 · Sure? · api"].map((body) => ({
      method: "notification.show",
      title: ASKED,
      body,
      sound: "request",
    })),
  );
  expect(reportsTo(herdr).map(({ source }) => source)).toEqual(["custom:atomic"]);
});

test("a question that it shows, even late and even for a while only, raises its alert and none of ours", async () => {
  const { host, herdr, builtIn, alerts } = await besideBuiltIn();
  host.ctx.ui.select("Deploy?");
  await pass(700);
  builtIn("blocked");
  await pass(5000);
  builtIn("working");
  await pass(60_000);
  expect([herdr.alerts, alerts()]).toEqual([[ASKED], []]);
});

test("the alert names the tab too, if the workspace has several", async () => {
  const { host, herdr, alerts } = await besideBuiltIn();
  herdr.user.tabs = ["1", "billing"];
  host.ctx.ui.select("Deploy?");
  await pass(5000);
  expect(alerts().map(({ body }) => body)).toEqual(["shop · 1 · billing · Deploy? · api"]);
});

test("a question that opens while no client is attached raises one alert when the user comes back", async () => {
  const { host, herdr } = await besideBuiltIn();
  herdr.user.isAttached = false;
  host.ctx.ui.select("Deploy?");
  await pass(600_000);
  expect(herdr.alerts).toEqual([]);
  herdr.user.isAttached = true;
  await pass(60_000);
  expect(herdr.alerts).toEqual([ASKED]);
});

test("an alert that Herdr turns down is tried again until it is shown", async () => {
  const { host, herdr } = await besideBuiltIn();
  herdr.alertRefusals.push(...Array(20).fill("busy"), "rate_limited", "a_new_reason");
  host.ctx.ui.select("Deploy?");
  await pass(120_000);
  expect(herdr.alerts).toEqual([ASKED]);
});

test.each([
  ["the question is answered", ["busy", "busy"], (host) => host.ctx.ui.dialogs[0].resolve()],
  ["alerts are off", ["disabled"], () => {}],
])("it is not tried again once %s", async (_when, refusals, meanwhile) => {
  const { host, herdr, alerts } = await besideBuiltIn();
  herdr.alertRefusals.push(...refusals);
  host.ctx.ui.select("Deploy?");
  await pass(2500);
  meanwhile(host);
  await pass(60_000);
  expect(alerts()).toHaveLength(1);
});

test("a slow Herdr gets one alert, and with labels off it has no reason", async () => {
  const { host, herdr, alerts } = await besideBuiltIn({ HERDR_ATOMIC_LABELS: "0" });
  herdr.line.delayMs = (method) => (method === "notification.show" ? 2000 : 0);
  host.ctx.ui.select("Deploy?");
  await pass(60_000);
  expect(alerts()).toEqual([{ method: "notification.show", title: ASKED, body: "shop · 1", sound: "request" }]);
});

test("a reason leaves the row's name when the work is done, though the user has not looked", async () => {
  const { host, herdr, builtIn } = await besideBuiltIn();
  await host.send("herdr:busy", { active: true, label: "indexing" });
  await host.endRun();
  await pass(3000);
  expect(herdr.get().display_agent).toBe("atomic · indexing · api");
  builtIn("idle");
  await host.send("herdr:busy", { active: false });
  await pass(5000);
  expect(herdr.get()).toMatchObject({ agent_status: "done", display_agent: "atomic · api" });
});
