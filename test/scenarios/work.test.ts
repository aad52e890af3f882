import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, OLD_KIMCHI } from "../support/hosts.ts";
import { gate, NEVER, SERVER_ERROR } from "../support/model.ts";
import { withoutWork } from "../support/stand-in-pane.ts";
import { ENTER, ESC, startTui } from "../support/tui.ts";

// Pi 0.79 never settles a run.
test.each([ATOMIC, OLD_KIMCHI])("$id: a retry, Esc and a cancelled /compact are one span each", async (host) => {
  const tui = await startTui(host);
  const { pane, model } = tui;
  model.turns.push(SERVER_ERROR, SERVER_ERROR, { text: `${"A line to compact.\n\n".repeat(40)}Third time lucky` });
  await tui.submit("Retry this");
  await pane.sees("Third time lucky");
  await pane.reaches("done");

  for (const [script, input] of [
    [model.turns, "Never finish"],
    [model.summaries, "/compact"],
  ]) {
    script.push(NEVER);
    await tui.submit(input);
    await pane.reaches("working");
    await pane.waitFor(() => script.length === 0);
    await pane.type(ESC);
    await pane.reaches("done");
  }
  expect(pane.timeline).toEqual(["idle", "working", "done", "working", "done", "working", "done"]);
});

// Pi 0.84 raises no event for a dialog.
test.each([ATOMIC, KIMCHI])(
  "$id: a question clears on Esc and on a timeout, and a viewer is no question",
  async (host) => {
    const tui = await startTui(host);
    const { pane } = tui;
    await tui.submit('/probe-ask {"kind":"custom"}');
    await pane.sees("A custom panel");
    await pane.type(ENTER);
    await pane.waitFor(async () => !(await pane.screen()).includes("A custom panel"));

    await tui.submit('/probe-ask {"busLabel":"Permission"}');
    await pane.reaches("blocked");
    await pane.sees("Yes please");
    await pane.type(ESC);
    await pane.reaches("done");

    await tui.submit('/probe-ask {"timeout":1000}');
    await pane.waitFor(() => withoutWork(pane.timeline).length >= 5);
    expect(withoutWork(pane.timeline)).toEqual(["idle", "blocked", "done", "blocked", "done"]);
  },
);

// Pi 0.79 keeps bus listeners across a reload.
test.each([ATOMIC, OLD_KIMCHI])(
  "$id: background work outlasts a turn and a reload, and a leaked block does not",
  async (host) => {
    const tui = await startTui(host);
    const { pane, model } = tui;
    await tui.submit('/probe-emit ["herdr:busy",{"active":true}]');
    await pane.reaches("working");
    const reply = gate({ text: "The turn is over" });
    model.turns.push(reply);
    await tui.submit("A turn meanwhile");
    reply.open();
    await pane.sees("The turn is over");
    await tui.submit('/probe-emit ["herdr:blocked",{"active":true}]');
    await pane.reaches("blocked");
    await tui.reload();
    await pane.reaches("working");
    await tui.submit('/probe-emit ["herdr:busy",{"active":false}]');
    await pane.reaches("done");
    expect(pane.timeline).toEqual(["idle", "working", "blocked", "working", "done"]);
  },
);
