import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI, prepareHost } from "../support/hosts.ts";
import { onCleanup, scratchDir } from "../support/scratch.ts";
import { openPane, withVerbs } from "../support/terminal.ts";
import { launch, startTui } from "../support/tui.ts";

test("an agent in a moved pane leaves alone the new pane that has its old id", async () => {
  const setup = await prepareHost(ATOMIC);
  const moved = await openPane(setup.cwd);
  const oldId = moved.paneId;
  await moved.move();
  await moved.handoff();
  const other = await startTui(KIMCHI, { pane: withVerbs(await moved.newPane(setup.cwd)) });
  expect(other.pane.paneId).toBe(oldId);
  await other.submit("/probe-ask {}");
  await moved.raises("kimchi needs attention");

  const tui = await launch(setup, moved);
  await tui.turn();
  await moved.raises("kimchi needs attention", "atomic finished");
  await tui.quit();
  await moved.reaches("none");
  expect(other.pane.timeline).toEqual(["idle", "blocked"]);
});

describe.skipIf(spawnSync("tmux", ["-V"]).error)("in tmux", () => {
  function inTmux(setup) {
    const tmux = ["tmux", "-f", "/dev/null", "-S", join(scratchDir(), "tmux.sock")];
    onCleanup(() => spawnSync("tmux", [...tmux.slice(1), "kill-server"]));
    return { ...setup, name: "tmux", argv: [...tmux, "new-session", ...setup.argv] };
  }

  test.each([ATOMIC, PI])("$id reports if it is the pane's only agent", async (host) => {
    const setup = await prepareHost(host);
    const tui = await launch(inTmux(setup), await openPane(setup.cwd));
    await tui.turn();
    await tui.pane.raises(`${host.name} finished`);
    await tui.quit();
    await tui.pane.reaches("none");
    expect(tui.pane.timeline).toEqual(["idle", "working", "done", "none"]);
  });

  test("an agent whose server has inherited the pane's id leaves the pane's own agent alone", async () => {
    const own = await startTui(ATOMIC);
    await own.submit("/probe-ask {}");
    await own.pane.raises("atomic needs attention");

    const inherited = { HERDR_SOCKET_PATH: own.pane.socketPath, HERDR_PANE_ID: own.pane.paneId };
    const setup = await prepareHost(ATOMIC, { env: inherited });
    const elsewhere = await openPane(setup.cwd, { version: "0.8.2" });
    const guest = await launch(inTmux(setup), elsewhere, { silent: true });
    setup.model.turns.push({ text: "The turn is over" });
    await guest.submit("Work");
    await elsewhere.sees("The turn is over");
    await guest.submit("/herdr");
    await elsewhere.sees("Another agent has the pane");
    await guest.quit();
    expect(own.pane.timeline).toEqual(["idle", "blocked"]);
  });
});

test("a run is heard although an earlier one, before the clock stepped back, left its mark an hour ahead", async () => {
  const setup = await prepareHost(ATOMIC);
  const pane = await openPane(setup.cwd);
  const earlier = { source: "herdr:atomic", agent: "atomic", seq: (Date.now() + 3_600_000) * 1000 };
  await pane.call("pane.report_agent", { ...earlier, state: "working" });
  await pane.call("pane.release_agent", { ...earlier, seq: earlier.seq + 1 });
  const tui = await launch(setup, pane);
  await tui.turn();
  await pane.raises("atomic finished");
  await tui.quit();
  await pane.reaches("none");
  expect(pane.timeline).toEqual(["idle", "working", "done", "none"]);
});
