import { expect, test } from "vitest";
import { ATOMIC, PI } from "../support/hosts.ts";
import { MISHAPS, rival, wedge } from "../support/mishaps.ts";
import { BAD_REQUEST, gate, NEVER, SERVER_ERROR } from "../support/model.ts";
import { ENTER, ESC, launch, startTui } from "../support/tui.ts";

async function asking(host) {
  const tui = await startTui(host);
  await tui.submit("/probe-ask {}");
  await tui.pane.shows({ agent_status: "blocked", tokens: { reason: "Deploy now?" } });
  return tui;
}

test.each(Object.entries(MISHAPS))(
  "a question comes back after %s, in a pane that has moved",
  async (_name, mishap) => {
    const { pane } = await asking(ATOMIC);
    await pane.move();
    // Only a repair by the reporter shows that it has read the new id.
    await MISHAPS["a cleared row"](pane);
    await pane.shows({ agent_status: "blocked" });
    await mishap(pane);
    const tokens = { model: "scripted" };
    await pane.shows({
      agent_status: "blocked",
      agent_session: undefined,
      display_agent: "atomic · Deploy now?",
      tokens,
    });
    await pane.type(ENTER);
    await pane.shows({ agent_status: "done" });
    expect(pane.timeline.filter((step) => step === "done").length).toBeLessThanOrEqual(1);
  },
);

test("Pi is heard again after a wedge and after a handoff", async () => {
  const { pane } = await asking(PI);
  const { agent_session } = await pane.get();
  await pane.handoff();
  await pane.shows({ agent_status: "blocked", agent_session });
  await wedge(pane);
  await pane.type(ENTER);
  // Whether this idle is the first that Herdr sees of the process, and so not "done", depends on its detector.
  await pane.waitFor(() => ["idle", "done"].includes(pane.timeline.at(-1)));
  expect((await pane.get()).agent_session).toEqual(agent_session);
});

test.each([ATOMIC, PI])("$id: a handoff at rest gives no done", async (host) => {
  const { pane } = await startTui(host);
  const { agent_status } = await pane.get();
  await pane.handoff();
  await pane.shows({ agent_status, tokens: { model: "scripted" } });
  expect(pane.timeline.filter((step) => step !== "none" && step !== agent_status)).toEqual([]);
});

test("/herdr names a rival, and a quit under a nested session leaves the pane usable", async () => {
  const tui = await startTui(ATOMIC);
  const { pane } = tui;
  await pane.shows({ tokens: { model: "scripted" } });
  await rival(pane, "working");
  await tui.submit("/herdr");
  await pane.sees("Problem: Another reporter");
  await tui.submit("/herdr reset");
  await pane.shows({ agent: "atomic" });
  await MISHAPS["a nested agent's session"](pane);
  await tui.quit();
  await pane.shows({ agent_status: "unknown", agent_session: undefined, tokens: undefined });
  await pane.reaches("none");
  await (await launch(tui, pane)).turn();
});

test("the sidebar has the tokens, and says retrying, failed, and nothing after Esc", async () => {
  const tui = await startTui(ATOMIC);
  const { pane, model } = tui;
  await tui.submit("/name api");
  await pane.shows({ display_agent: "atomic · api" });
  await tui.turn();
  const tokens = { session: "api", model: "scripted", context: "13%" };
  await pane.shows({ display_agent: "atomic · api", tokens });
  // Each call costs $0.15, and the real Atomic makes one of its own after a turn.
  await pane.waitFor(async () => (await pane.get()).tokens.cost === `$${(0.15 * model.calls).toFixed(2)}`);

  const retry = gate(BAD_REQUEST);
  model.turns.push(SERVER_ERROR, retry, NEVER);
  await tui.submit("Fail");
  await pane.shows({ agent_status: "working", tokens: { reason: "retrying" } });
  retry.open();
  await pane.shows({ agent_status: "done", state_labels: { done: "failed" } });
  await tui.submit("Never finish");
  await pane.waitFor(() => model.turns.length === 0);
  await pane.type(ESC);
  await pane.shows({ agent_status: "done", state_labels: { done: "stopped" } });

  await tui.newSession();
  await pane.shows({ tokens: { session: undefined, cost: undefined, model: "scripted" } });
});
