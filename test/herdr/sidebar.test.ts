// What the default sidebar displays of a row, which is its name and nothing else of ours.

import { expect, test } from "vitest";
import { tokensOf } from "../../src/herdr/desired.ts";
import { fakeHost, pass } from "../support/fake-host.ts";

const NAMED = { api: { getSessionName: () => "api" } };
const rename = ({ herdr }, name) => herdr.call("agent.rename", { target: herdr.paneId, name });

async function rowOf({ herdr }, afterMs = 1500) {
  await pass(afterMs);
  return herdr.get().display_agent;
}

test("the reason comes before the session's name, goes with its cause, and cancels no alert", async () => {
  const host = await fakeHost(NAMED);
  await host.startRun();
  await host.send("herdr:busy", { active: true, label: "indexing" });
  expect(await rowOf(host)).toBe("atomic · indexing · api");
  host.ctx.ui.select("Deploy now?\nSECRET");
  expect(await rowOf(host)).toBe("atomic · Deploy now? · api");
  host.ctx.ui.dialogs[0].resolve();
  await host.send("herdr:busy", { active: false });
  expect(await rowOf(host)).toBe("atomic · api");
  await host.endRun("error");
  expect(await rowOf(host)).toBe("atomic · failed · api");
  await host.startRun();
  expect(await rowOf(host)).toBe("atomic · api");
  expect(host.herdr.alerts).toEqual(["atomic needs attention", "atomic finished"]);
});

test.each([
  ["question", ({ ctx }) => ctx.ui.select("Run rm SECRET?")],
  ["permission", ({ bus, ctx }) => bus.emit("permissions:ui_prompt", {}) && ctx.ui.custom(() => {})],
  ["login", ({ ctx }) => ctx.ui.custom(() => {}, { blocked: { kind: "auth" } })],
])("a %s with no title that may be shown gets that word", async (word, ask) => {
  const host = await fakeHost({ name: "kimchi" });
  ask(host);
  expect(await rowOf(host)).toBe(`kimchi · ${word}`);
});

test("Herdr's Goto picker, which adds the state's label to the name, has the reason for work or a question once", async () => {
  const host = await fakeHost();
  async function inPicker() {
    const name = await rowOf(host);
    const { agent_status, state_labels } = host.herdr.get();
    return `${name} · ${state_labels?.[agent_status] ?? agent_status}`;
  }
  await host.send("herdr:busy", { active: true, label: "indexing" });
  expect(await inPicker()).toBe("atomic · indexing · working");
  await host.send("herdr:blocked", { active: true });
  expect(await inPicker()).toBe("atomic · question · blocked");
});

test("a name that the user gives stays visible, and a long one leaves room for the reason", async () => {
  const host = await fakeHost(NAMED);
  rename(host, "planner");
  expect(await rowOf(host, 11_000)).toBe("planner · api");
  await host.startRun();
  rename(host, "the-backend-api-planner");
  await pass(2500);
  await host.endRun("error");
  expect(await rowOf(host)).toBe("the-backend-… · failed · api");
  expect(host.herdr.alerts).toEqual(["atomic finished"]);
});

test("with nothing to say we leave the name to Herdr", async () => {
  const host = await fakeHost();
  rename(host, "planner");
  await host.startRun();
  expect(await rowOf(host)).toBeUndefined();
});

test("$elapsed counts the minutes in one state, through a new label and a reload", async () => {
  const host = await fakeHost();
  const elapsedAfter = (ms) => pass(ms).then(() => host.herdr.get().tokens?.elapsed);
  await host.send("herdr:busy", { active: true, id: "job" });
  expect(await elapsedAfter(50_000)).toBeUndefined();
  await host.send("herdr:busy", { active: true, id: "job", label: "indexing" });
  await host.restart("reload");
  expect(await elapsedAfter(11.5 * 60_000)).toBe("12m");
  await host.send("herdr:blocked", { active: true });
  expect(await elapsedAfter(500)).toBeUndefined();
  expect(await elapsedAfter(65_000)).toBe("1m");
  expect(host.herdr.alerts).toEqual(["atomic needs attention"]);
});

test("$elapsed shows whole hours from the sixtieth minute", () => {
  const after = (minutes) => tokensOf({ status: { state: "blocked" }, tokens: {}, since: 0 }, minutes * 60_000).elapsed;
  expect([59.9, 60, 179, 3000].map(after)).toEqual(["59m", "1h", "2h", "50h"]);
});

test("$reason follows the row at once, also during work, and holds neither a name nor a failure's kind", async () => {
  const host = await fakeHost(NAMED);
  const tokens = () => pass(500).then(() => host.herdr.get().tokens);
  await host.startRun();
  expect((await tokens()).reason).toBeUndefined();
  await host.send("herdr:busy", { active: true, label: "indexing" });
  expect((await tokens()).reason).toBe("indexing");
  await host.send("herdr:busy", { active: false });
  expect((await tokens()).reason).toBeUndefined();
  host.ctx.ui.select("Deploy now?\nSECRET");
  expect((await tokens()).reason).toBe("Deploy now?");
  await pass(1000);
  host.ctx.ui.dialogs[0].resolve();
  await host.endRun("length");
  await pass(1000);
  expect(await tokens()).toMatchObject({ reason: "failed", failed: "unfinished" });
  expect(host.herdr.alerts).toEqual(["atomic needs attention", "atomic finished"]);
});

test.each([
  ["an idle failure", { state: "idle", ending: "failed", failure: "quota" }, "1"],
  ["a reply that asks", { state: "idle", ending: "asks" }, "2"],
  ["a finish", { state: "idle", ending: "finished" }, undefined],
  ["a failure behind a question", { state: "blocked", ending: "failed", failure: "quota" }, undefined],
])("the sort's rank for %s", (_title, status, rank) => {
  expect(tokensOf({ status, tokens: {}, since: 0 }, 0).ending_rank).toBe(rank);
});

test("HERDR_ATOMIC_FAILURE_BLOCKS=1 keeps a failed run blocked until the next prompt, and not a stopped one", async () => {
  const host = await fakeHost({ env: { HERDR_ATOMIC_FAILURE_BLOCKS: "1" } });
  await host.startRun();
  await host.endRun("error");
  await pass(2000);
  await host.restart("reload");
  expect(await rowOf(host, 60_000)).toBe("atomic · failed");
  await host.startRun();
  await host.endRun("aborted");
  await pass(2000);
  expect(host.herdr.timeline).toEqual(["idle", "working", "blocked", "working", "done"]);
  expect(host.herdr.alerts).toEqual(["atomic needs attention", "atomic finished"]);
});
