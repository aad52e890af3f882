// With HERDR_BIN, the alerts here are those that a real client writes to its terminal.

import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI } from "../support/hosts.ts";
import { rival } from "../support/mishaps.ts";
import { BAD_REQUEST, gate, onceWorking } from "../support/model.ts";
import { write } from "../support/scratch.ts";
import { ENTER, startTui } from "../support/tui.ts";

test.each([ATOMIC, PI])("$id: a question and a failed run each raise their alert", async (host) => {
  const tui = await startTui(host);
  const { pane, model } = tui;
  const [asked, finished] = [`${host.name} needs attention`, `${host.name} finished`];
  model.turns.push(onceWorking(pane, { tool: "probe_ask", args: { busLabel: "Deploy now?" } }), BAD_REQUEST);
  await tui.submit("Ship it");
  await pane.raises(asked);
  // The title repeats an argument of the tool call, so it is withheld.
  await pane.shows({ tokens: { reason: "question" } });
  await pane.type(ENTER);
  await pane.reaches("done");
  await tui.submit("/name renamed");
  await pane.raises(asked, finished);
  await pane.shows({ state_labels: { done: "failed" }, tokens: { session: "renamed" } });
  expect(pane.timeline).toEqual(["idle", "working", "blocked", "working", "done"]);
});

test.each([KIMCHI, PI])("$id: a question gets out although its panel holds the event loop", async (host) => {
  const tui = await startTui(host);
  tui.model.turns.push(onceWorking(tui.pane, { tool: "probe_ask", args: { kind: "blocking" } }));
  await tui.submit("Review this");
  await tui.pane.raises(`${host.name} needs attention`);
  write(join(tui.home, "reviewed"), "");
  await tui.pane.reaches("done");
  expect(tui.pane.timeline).toEqual(["idle", "working", "blocked", "working", "done"]);
});

test.each([ATOMIC, PI])("$id: a turn that ends at a handoff is announced once", async (host) => {
  const tui = await startTui(host);
  const reply = gate();
  tui.model.turns.push(reply);
  await tui.submit("Work");
  await tui.pane.reaches("working");
  await tui.pane.handoff({ meanwhile: reply.open });
  await tui.pane.raises(`${host.name} finished`);
  expect((await tui.pane.get()).agent_status).toBe("done");
});

test("a question comes back each time that another source takes and releases the row", async () => {
  const tui = await startTui(ATOMIC);
  await tui.submit("/probe-ask {}");
  for (let time = 0; time < 2; time++) {
    await tui.pane.shows({ agent: "atomic", agent_status: "blocked" });
    await rival(tui.pane, "working");
    await tui.pane.call("pane.release_agent", { source: "custom:x", agent: "x" });
  }
  await tui.pane.raises("atomic needs attention");
  expect(tui.pane.timeline).not.toContain("done");
});

test("a row that is lost comes back while a label keeps changing", async () => {
  const ticker = `export default (pi) => pi.registerCommand("tick", { handler: async () => {
    setInterval(() => pi.events.emit("herdr:busy", { active: true, id: "job", label: "at " + Date.now() }), 150);
  } });`;
  const tui = await startTui(ATOMIC, { prepare: ({ extensions }) => write(join(extensions, "ticker.ts"), ticker) });
  await tui.submit("/tick");
  await tui.pane.reaches("working");
  await tui.pane.call("pane.clear_agent_authority", { seq: Date.now() * 1000 + 500 });
  await tui.pane.waitFor(() => tui.pane.timeline.length === 4);
  expect(tui.pane.timeline).toEqual(["idle", "working", "none", "working"]);
});

test("the row keeps the name that the user gave it, and a question still raises its alert", async () => {
  const tui = await startTui(ATOMIC);
  await tui.submit("/name api");
  await tui.pane.shows({ display_agent: "atomic · api" });
  await tui.pane.call("agent.rename", { target: tui.pane.paneId, name: "planner" });
  await tui.submit("/probe-ask {}");
  await tui.pane.raises("atomic needs attention");
  await tui.pane.shows({ display_agent: "planner · Deploy now? · api" });
});

test("another extension keeps /herdr, and /herdr-reporter works", async () => {
  const after = `pi.registerCommand("herdr", { handler: async (args, ctx) => ctx.ui.notify("Theirs got " + args, "info") })`;
  const tui = await startTui(ATOMIC, { neighbours: { after } });
  await tui.submit("/herdr status");
  await tui.pane.sees("Theirs got status");
  await tui.submit("/herdr-reporter");
  await tui.pane.sees("Herdr shows:");
  expect(tui.model.calls).toBe(0);
});

test.each([ATOMIC, KIMCHI])("$id: a refused key, a spent quota and a server's error each say so", async (host) => {
  const tui = await startTui(host, { settings: { retry: { enabled: false } }, tapped: true });
  for (const [status, failed] of Object.entries({ 401: "login", 429: "quota", 500: "error" })) {
    tui.model.turns.push({ status: Number(status), error: "SECRET" });
    await tui.submit(`Fail with ${status}`);
    await tui.pane.shows({ agent_status: "done", state_labels: { done: "failed" }, tokens: { failed } });
  }
  await tui.turn();
  await tui.pane.shows({ state_labels: undefined, tokens: { failed: undefined } });
  const reasons = tui.pane.pushes.map((push) => push.match(/failed(: \w+)?/)?.[0]);
  expect(reasons).toEqual(["failed: login", "failed: quota", "failed", undefined]);
  expect(JSON.stringify(tui.pane.tapped)).not.toContain("SECRET");
});
