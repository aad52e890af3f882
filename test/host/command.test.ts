import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass, useFakeHerdr } from "../support/fake-host.ts";
import { MISHAPS } from "../support/mishaps.ts";
import { REPO, write } from "../support/scratch.ts";

test("a healthy pane: our state, since when and why, and what Herdr shows", async () => {
  const host = await fakeHost();
  await host.startRun();
  await pass(30_000);
  await host.send("herdr:busy", { active: true, label: "indexing" });
  expect((await host.command()).split("\n")).toEqual([
    "Status: working for 30 s",
    `Busy with: the agent's turn, another extension ("indexing", announced on herdr:busy)`,
    "Herdr shows: atomic, working in pane w1:p1",
    "Restore: this agent will not be restored yet: its session has not been saved",
    "Last error: none",
  ]);
});

test("a dialog is named by its title, and a workflow that asks is named once", async () => {
  const roots = [{ rootRunId: "r", state: "blocked" }];
  function observeWorkflowActivity(observer) {
    observer({ kind: "snapshot", availability: "ready", roots });
    return { dispose() {} };
  }
  const host = await fakeHost({ ctx: { observeWorkflowActivity } });
  host.ctx.ui.confirm("Deploy now?");
  expect(await host.command()).toContain('\nWaiting for you: a workflow, a dialog ("Deploy now?")\n');
});

test("two problems each keep their own fix", async () => {
  const host = await fakeHost({ commandsOfOthers: ["herdr-block"] });
  host.herdr.line.fault = "down";
  expect(await host.command()).toMatch(/does not answer.\nFix: Check that.*\nProblem: .*prototype.*\nFix: Remove it/);
});

test.each([
  ["HERDR_ENV is not set", { HERDR_ENV: "" }, "HERDR_ENV=1 is not set"],
  ["HERDR_SOCKET_PATH is not set", { HERDR_SOCKET_PATH: "" }, "HERDR_SOCKET_PATH is not set"],
  ["HERDR_PANE_ID is not set", { HERDR_PANE_ID: "" }, "HERDR_PANE_ID is not set"],
  [
    "a parent agent reports for the pane",
    { HERDR_ATOMIC_OWNER: JSON.stringify({ pane: "/fake.sock w1:p1", pid: process.ppid }) },
    "shows the agent that started this one",
  ],
  ["Atomic reports as Pi without HERDR_AGENT=pi", { HERDR_ATOMIC_REPORT_AS_PI: "1" }, "Launch with HERDR_AGENT=pi"],
])("when %s, the command names that cause", async (_case, env, cause) => {
  const host = await fakeHost({ env });
  await pass(10_000);
  expect(await host.command()).toContain(cause);
});

test("an outage: the error and the fix", async () => {
  const host = await fakeHost();
  host.herdr.line.fault = "down";
  expect(await host.command()).toMatch(/Fix: Check that Herdr is running.*\n.*\nLast error: pane.get: ECONNREFUSED/);
});

test("a pane that an earlier run left frozen", async () => {
  const herdr = useFakeHerdr();
  MISHAPS["a nested agent's session"](herdr);
  const host = await fakeHost({ herdr });
  await pass(10_000);
  expect(await host.command()).toMatch(/another reporter \(herdr:claude\).*\nFix: .*new pane/);
});

test("a built-in that is silent, and the prototype, are named", async () => {
  playAtomic({ VERSION: "0.9.20" });
  const commandsOfOthers = [];
  const host = await fakeHost({ env: { HERDR_BIN_PATH: "/bin/herdr" }, commandsOfOthers });
  expect(await host.command()).toMatch(/Problem: Atomic's built-in.*\nFix: .*herdr.enabled/);
  playAtomic({});
  commandsOfOthers.push("herdr-block");
  await host.restart("reload");
  expect(await host.command()).toContain("legacy-prototype.ts, is loaded too");
});

test("Herdr's own Pi reporter is named with its fix, although the row is right", async () => {
  write(join(process.env.HOME, ".pi/agent/extensions/herdr-agent-state.ts"), "");
  const host = await fakeHost({ name: "pi" });
  expect(await host.command()).toMatch(
    /Problem: .*Herdr's own Pi reporter.*\nFix: Run: herdr integration uninstall pi/,
  );
});

test("reset drops leaked holds, keeps a live run and reports afresh; another word does nothing", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", { active: true });
  await host.send("herdr:blocked", { active: true });
  await host.startRun();
  expect(await host.command("rest")).toContain("Usage");
  expect(host.herdr.timeline.at(-1)).toBe("blocked");
  await host.command("reset");
  await host.endRun();
  await pass(2000);
  MISHAPS["a cleared row"](host.herdr);
  await host.command("reset");
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked", "working", "done", "none", "idle"]);
});

test.each([
  ["the end of the other work shows", (host) => host.send("herdr:busy", { active: false }), "failed"],
  ["reset drops", (host) => host.command("reset"), undefined],
])("%s the failure of a job that ended during other work", async (_name, end, label) => {
  const host = await fakeHost({ name: "kimchi" });
  await host.send("herdr:busy", { active: true });
  for (const event of ["run_started", "run_failed"]) await host.send("workflow:telemetry", { event, run_id: "r" });
  await end(host);
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "done"]);
  expect(host.herdr.get().state_labels?.done).toBe(label);
});

test.each([
  [[], ["herdr-reporter", "herdr"]],
  [["herdr"], ["herdr-reporter"]],
  [["herdr:1", "herdr:2"], ["herdr-reporter"]],
])("beside the commands %j, ours are %j", async (commandsOfOthers, ours) => {
  const host = await fakeHost({ commandsOfOthers });
  expect(Object.keys(host.instance.commands)).toEqual(ours);
});

test.each([{}, { HERDR_ENV: "" }])("with the variables %j, it ends with the version and the folder", async (env) => {
  const host = await fakeHost({ env });
  await host.command();
  expect(host.ctx.ui.messages[0].split("\n").at(-1)).toBe(`herdr-atomic-reporter ${manifest.version}, in ${REPO}`);
});

test("it suggests a reset once a hold is old, although turns and questions have come since", async () => {
  const host = await fakeHost();
  await host.send("herdr:busy", { active: true });
  expect(await host.command()).not.toContain("reset");
  await pass(20 * 60_000);
  for (const active of [true, false]) await host.send("herdr:blocked", { active });
  expect(await host.command()).toMatch(/Advice: .* not been idle for 20 min.* run \/herdr-reporter reset/);
});

test("with two copies, one reports, and the one that has the command says so", async () => {
  const host = await fakeHost();
  const second = await host.load();
  await second.emit("session_start", { reason: "startup" });
  expect(await host.command()).toContain(`Another copy of this extension is reporting, from ${REPO}`);
  for (const copy of [host.instance, second]) await copy.emit("ui_prompt_start", { kind: "select" });
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
  expect(host.herdr.alerts).toEqual(["atomic needs attention"]);
});

test("after an error in the extension, it names the error", async () => {
  const sessionManager = { getSessionId: () => JSON.parse("{") };
  const host = await fakeHost({ ctx: { sessionManager } });
  expect(await host.command()).toMatch(/^Not reporting: This extension failed to start \(SyntaxError/);
});
