// On each real base, in process, beside an extension that loads before or after ours and takes its time.

import { describe, expect, test } from "vitest";
import { BASES, KIMCHI, PI } from "../support/hosts.ts";
import { startSession } from "../support/in-process.ts";
import { BAD_REQUEST, gate } from "../support/model.ts";
import { withoutWork } from "../support/stand-in-pane.ts";

const ONE_SPAN = ["idle", "working", "done"];

describe.each(BASES)("$id", (host) => {
  test.each(["before", "after"])("a subagent wakes its parent past a slow handler %s ours: one done", async (order) => {
    const wake = `
      pi.on("before_agent_start", () => sleep(700));
      pi.registerCommand("wake", { handler: async () => {
        pi.events.emit("herdr:busy", { active: false });
        pi.sendUserMessage("The subagent has finished");
      } });`;
    const { session, model, herdr, reaches, waitFor } = await startSession(host, { neighbours: { [order]: wake } });
    await session.prompt('/probe-emit ["herdr:busy",{"active":true}]');
    await reaches("working");
    await session.prompt("/wake");
    await waitFor(() => model.calls === 1 && !session.isStreaming);
    await reaches("done");
    expect(herdr.timeline).toEqual(ONE_SPAN);
  });

  test("a reply that is cut off at the output limit is marked as failed", async () => {
    const { session, model, herdr, waitFor } = await startSession(host, {
      settings: { compaction: { enabled: false } },
    });
    model.turns.push({ text: "The first half", finish: "length" });
    await session.prompt("Write a lot");
    await waitFor(() => herdr.get().state_labels?.done === "failed" && herdr.timeline.at(-1) === "done");
    expect(herdr.timeline).toEqual(ONE_SPAN);
  });

  test.each(["is cancelled by another extension", "fails"])("a compaction that %s ends at once", async (how) => {
    const after =
      how === "fails" ? "" : `pi.on("session_before_compact", () => sleep(100).then(() => ({ cancel: true })))`;
    const { session, model, herdr, reaches, waitFor } = await startSession(host, { neighbours: { after } });
    await session.prompt("Something to compact");
    await reaches("done");
    model.summaries.push(BAD_REQUEST);
    await expect(session.compact()).rejects.toThrow();
    await waitFor(() => herdr.timeline.length === 5);
    expect(herdr.timeline).toEqual([...ONE_SPAN, "working", "done"]);
  });
});

// Older bases stay idle until `agent_start`, so there a slow handler before ours cannot be told from a handled prompt.
test.each([{ ...PI, order: "before" }, ...BASES.map((host) => ({ ...host, order: "after" }))])(
  "$id: a typed prompt is working while a handler $order ours prepares it",
  async ({ order, ...host }) => {
    const preparing = gate();
    globalThis.preparing = preparing.after;
    const neighbours = { [order]: `pi.on("before_agent_start", () => globalThis.preparing)` };
    const { session, model, herdr, reaches } = await startSession(host, { neighbours });
    const turn = session.prompt("Work");
    await reaches("working");
    expect(model.calls).toBe(0);
    preparing.open();
    await turn;
    await reaches("done");
    expect(herdr.timeline).toEqual(ONE_SPAN);
  },
);

test.each([PI, KIMCHI])("$id: an earlier extension judges the run in agent_settled, and continues it", async (host) => {
  const before = `let isFirst = true;
    pi.on("agent_settled", async () => {
      if (!isFirst) return;
      isFirst = false;
      await sleep(1500);
      pi.sendUserMessage("Go on");
    });`;
  const { session, model, herdr, reaches, waitFor } = await startSession(host, { neighbours: { before } });
  await session.prompt("Work");
  await waitFor(() => model.calls === 2);
  await reaches("done");
  expect(herdr.timeline).toEqual(ONE_SPAN);
});

test("a quick answer is one block, although another listener holds up the dialog's start event", async () => {
  const listening = gate();
  globalThis.listening = listening.after;
  const neighbours = { before: `pi.on("ui_prompt_start", () => globalThis.listening)` };
  const { session, ui, herdr, reaches, waitFor } = await startSession(PI, { neighbours });
  session.prompt("/probe-ask {}");
  await reaches("blocked");
  ui.dialogs[0].resolve("Yes");
  await waitFor(() => herdr.alerts.includes("pi finished"));
  listening.open();
  await session.prompt("Work");
  await waitFor(() => herdr.alerts.length === 2);
  expect(withoutWork(herdr.timeline)).toEqual(["idle", "blocked", "done", "done"]);
});

test.each([PI, KIMCHI])(
  "$id: after a tool's own newSession(), Herdr would restore the new conversation",
  async (host) => {
    const { session, herdr, waitFor } = await startSession(host, { version: "0.9.5" });
    const restores = () => herdr.get().agent_session?.value ?? herdr.hidden().resume?.at(-1);
    const isCurrent = () => restores()?.includes(session.sessionManager.getSessionId());
    await session.prompt("The old conversation");
    await waitFor(isCurrent);
    const old = restores();
    session.sessionManager.newSession();
    await session.prompt("The new conversation");
    await waitFor(isCurrent);
    expect(restores()).not.toBe(old);
  },
);
