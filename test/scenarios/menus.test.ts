// A plan mode opens its menu as a plain panel, once the run has ended.

import { expect, test } from "vitest";
import { ATOMIC, KIMCHI } from "../support/hosts.ts";
import { onceWorking } from "../support/model.ts";
import { ENTER, startTui } from "../support/tui.ts";

const MENU = `const menu = (ctx) => ctx.ui.custom((_tui, _theme, _keys, done) =>
  ({ render: () => ["What next?"], invalidate() {}, handleInput: () => done(undefined) }));`;
const OPENERS = [
  { from: "agent_settled", opens: `pi.on("agent_settled", (_event, ctx) => menu(ctx))` },
  {
    from: "a timer after agent_end",
    opens: `pi.on("agent_end", (_event, ctx) => void setTimeout(() => menu(ctx), 0))`,
  },
];

test.each([ATOMIC, KIMCHI].flatMap((host) => OPENERS.map((opener) => ({ ...host, ...opener }))))(
  "$id: a menu opened from $from is a question for as long as it is open",
  async ({ from: _from, opens, ...host }) => {
    const tui = await startTui(host, { neighbours: { after: MENU + opens } });
    tui.model.turns.push(onceWorking(tui.pane));
    await tui.submit("Make a plan");
    await tui.pane.sees("What next?");
    await tui.pane.raises(`${host.name} needs attention`);
    expect(tui.pane.timeline).toEqual(["idle", "working", "blocked"]);
    await tui.pane.type(ENTER);
    await tui.pane.raises(`${host.name} needs attention`, `${host.name} finished`);
  },
);

test.each([ATOMIC, KIMCHI])("$id: a panel that the user opens just after a run is no question", async (host) => {
  const tui = await startTui(host);
  await tui.turn();
  await tui.submit('/probe-ask {"kind":"custom"}');
  await tui.pane.sees("A custom panel");
  await tui.pane.raises(`${host.name} finished`);
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
});
