import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI } from "../support/hosts.ts";
import { BAD_REQUEST, NEVER, onceWorking } from "../support/model.ts";
import { launch, startTui } from "../support/tui.ts";

describe.each([ATOMIC, KIMCHI, PI])("$id", (host) => {
  test("a question in words, a cut-off reply and a failed /compact are each marked, and alert once", async () => {
    const tui = await startTui(host, { settings: { compaction: { keepRecentTokens: 1 }, retry: { enabled: false } } });
    const { pane, model } = tui;
    const alerts = (count) => pane.raises(...Array(count).fill(`${host.name} finished`));
    // Atomic refuses to compact a session of only a few lines.
    model.turns.push(onceWorking(pane, { text: `${"It builds.\n\n".repeat(40)}**Shall I push it?**` }));
    await tui.submit("Build it");
    await alerts(1);
    await pane.shows({ state_labels: { done: "asks" }, tokens: { asks: "asks", failed: undefined } });

    // Newer hosts compact and try once more.
    model.turns.push(...[1, 2].map(() => onceWorking(pane, { text: "Pushing", finish: "length" })));
    await tui.submit("Go on");
    await alerts(2);
    await pane.shows({ state_labels: { done: "failed" }, tokens: { asks: undefined, failed: "unfinished" } });

    model.turns.length = 0;
    await tui.turn();
    await alerts(3);
    model.summaries.push(...Array.from({ length: 9 }, () => onceWorking(pane, BAD_REQUEST)));
    await tui.submit("/compact");
    await alerts(4);
    await pane.shows({ state_labels: { done: "failed" }, tokens: { failed: "error" } });
  });
});

test.each([ATOMIC, KIMCHI])("$id: started again by hand after kill -9, it is marked with no alert", async (host) => {
  const tui = await startTui(host);
  const { pane } = tui;
  await pane.call("agent.rename", { target: pane.paneId, name: "api" });
  tui.model.turns.push(NEVER);
  await tui.submit("Never finish");
  await pane.shows({ agent_status: "working" });
  // Atomic's engine has a process group of its own. If it outlived Atomic, it would release the row.
  const engine = Number(readFileSync(join(tui.home, "probe.pid"), "utf8"));
  for (const pid of new Set([engine, tui.pid])) process.kill(pid, "SIGKILL");
  await tui.exited();
  // The kill can come before the request that would have taken this turn.
  tui.model.turns.length = 0;
  // The terminal is still in raw mode, where Enter does not end a line.
  await pane.type("stty sane; echo is-$?\n");
  await pane.sees("is-0");

  const again = await launch(tui, pane);
  await pane.shows({ agent_status: "idle", display_agent: "api · failed: interrupted" });
  expect(again.opening).not.toContain("done");
  expect(pane.alerts).toEqual([]);
  await again.turn();
  await pane.waitFor(() => pane.alerts.length > 0);
  await pane.shows({ tokens: { failed: undefined } });
});
