// On each real base, in process. The back-off is 400 ms, longer than the grace, so a gap would show as "done".

import { describe, expect, test } from "vitest";
import { BASES, OLD_KIMCHI, PI } from "../support/hosts.ts";
import { startSession } from "../support/in-process.ts";
import { gate, NEVER, OVERFLOW, SERVER_ERROR } from "../support/model.ts";
import { withoutWork } from "../support/stand-in-pane.ts";

const ONE_SPAN = ["idle", "working", "done"];
const TWO_SPANS = [...ONE_SPAN, "working", "done"];

describe.each(BASES)("$id", (host) => {
  async function afterOneTurn() {
    const started = await startSession(host);
    await started.session.prompt("Something to compact");
    await started.reaches("done");
    return started;
  }

  test.each([
    ["succeed", [SERVER_ERROR, SERVER_ERROR, {}]],
    ["run out", [SERVER_ERROR, SERVER_ERROR, SERVER_ERROR]],
    ["start again after a tool call", [SERVER_ERROR, SERVER_ERROR, { tool: "read" }, SERVER_ERROR, {}]],
  ])("retries that %s are one span", async (_name, script) => {
    const { session, model, herdr, reaches } = await startSession(host);
    model.turns.push(...script);
    await session.prompt("Work");
    await reaches("done");
    expect(model.calls).toBe(script.length);
    expect(herdr.timeline).toEqual(ONE_SPAN);
  });

  test("a queued follow-up is part of the span", async () => {
    const { session, model, herdr, reaches } = await startSession(host);
    const first = gate();
    model.turns.push(first);
    const turn = session.prompt("Work");
    await reaches("working");
    await session.followUp("And then this");
    first.open();
    await turn;
    await reaches("done");
    expect(model.calls).toBe(2);
    expect(herdr.timeline).toEqual(ONE_SPAN);
  });

  test("an overflow, its compaction and the retry are one span", async () => {
    const { session, model, herdr, reaches } = await afterOneTurn();
    model.turns.push(OVERFLOW, SERVER_ERROR, SERVER_ERROR, { text: "Recovered" });
    await session.prompt("Too much");
    await reaches("done");
    expect(session.getLastAssistantText()).toBe("Recovered");
    expect(herdr.timeline).toEqual(TWO_SPANS);
  });

  test.each(["finishes", "is cancelled"])("a compaction that %s is a span", async (how) => {
    const { session, model, herdr, reaches } = await afterOneTurn();
    const summary = gate();
    model.summaries.push(summary);
    const compacting = session.compact().catch(() => {});
    await reaches("working");
    if (how === "finishes") summary.open();
    else session.abortCompaction();
    await compacting;
    await reaches("done");
    expect(herdr.timeline).toEqual(TWO_SPANS);
  });

  test("/compact in the middle of a turn does not leave the run open", async () => {
    const { session, model, herdr, reaches, waitFor } = await afterOneTurn();
    model.turns.push(NEVER);
    const turn = session.prompt("Never finish");
    await waitFor(() => model.turns.length === 0);
    await session.compact();
    await turn;
    await reaches("done");
    expect(herdr.timeline).toEqual(TWO_SPANS);
  });

  test("a subagent in this process sends nothing and does not release", async () => {
    const { session, open, herdr, reaches } = await startSession(host);
    for (const mode of ["print", "rpc", "tui"]) {
      const child = await open(mode);
      await child.session.prompt("Help");
      await child.shutDown("quit");
    }
    await session.prompt("Work");
    await reaches("done");
    expect(herdr.timeline).toEqual(ONE_SPAN);
    expect(herdr.requests.filter(({ method }) => method === "pane.release_agent")).toEqual([]);
  });

  test("a question clears on an answer, a throw and a reload, and the ui is wrapped once", async () => {
    const { session, ui, herdr, reaches } = await startSession(host);
    const ways = [({ resolve }) => resolve("Yes"), ({ reject }) => reject(new Error("Broken")), () => session.reload()];
    for (const leave of [...ways, ...ways]) {
      session.prompt("/probe-ask {}");
      await reaches("blocked");
      await leave(ui.dialogs.at(-1));
      await reaches("done");
    }
    expect(withoutWork(herdr.timeline)).toEqual(["idle", ...[...ways, ...ways].flatMap(() => ["blocked", "done"])]);
  });
});

test("a compaction that fails ends its span where the host says so", async () => {
  const { session, model, herdr, reaches } = await startSession(PI);
  await session.prompt("Something to compact");
  await reaches("done");
  const failure = gate({ status: 400, error: "no summary" });
  model.summaries.push(failure);
  const compacting = session.compact();
  await reaches("working");
  failure.open();
  await expect(compacting).rejects.toThrow("no summary");
  await reaches("done");
  expect(herdr.timeline).toEqual(TWO_SPANS);
});

test("Pi 0.79 keeps old bus listeners, yet a hold is counted once after a reload", async () => {
  const { session, herdr, reaches } = await startSession(OLD_KIMCHI);
  await session.reload();
  await session.prompt('/probe-emit ["herdr:busy",{"active":true}]');
  await reaches("working");
  await session.reload();
  await session.prompt('/probe-emit ["herdr:busy",{"active":false}]');
  await reaches("done");
  expect(herdr.timeline).toEqual(ONE_SPAN);
});
