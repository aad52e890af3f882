// Always on the stand-in, which can play Herdr 0.9.

import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, OLD_KIMCHI } from "../support/hosts.ts";
import { scratchDir } from "../support/scratch.ts";
import { launch, startTui } from "../support/tui.ts";

test.each([ATOMIC, KIMCHI, OLD_KIMCHI])(
  "$id: the command outlives a signal, restores the chat, and goes at a quit",
  async (host) => {
    const args = [
      "--session-dir",
      join(scratchDir(), "my sessions"),
      "--api-key",
      "SECRET-key",
      "--model",
      "mock/scripted",
    ];
    const tui = await startTui(host, { version: "0.9.2", args });
    const { pane } = tui;
    await tui.turn("Remember this prompt");
    const [program, ...resume] = await pane.waitFor(() => pane.hidden().resume);
    pane.stopSweeping();
    process.kill(tui.pid, "SIGHUP");
    await tui.exited();
    expect(pane.timeline).toEqual(["idle", "working", "done"]);
    expect(program).toBe(host.name);
    expect(resume.join()).not.toMatch(/SECRET|Remember/);

    await pane.type("clear\r");
    await pane.waitFor(() => !pane.screen().includes("Remember this prompt"));
    const restored = await launch(tui, pane, { args: resume });
    await pane.sees("Remember this prompt");
    await restored.quit();
    expect(pane.hidden().resume).toBeUndefined();
  },
);

test("on an older Herdr a signal releases the row", async () => {
  const tui = await startTui(KIMCHI, { version: "0.8.2" });
  process.kill(tui.pid, "SIGTERM");
  await tui.exited();
  expect(tui.pane.timeline).toEqual(["idle", "none"]);
});
