import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI } from "../support/hosts.ts";
import { REPO, write } from "../support/scratch.ts";
import { startTui } from "../support/tui.ts";

const remove = (link) => rmSync(link, { recursive: true });

function corrupt(link) {
  remove(link);
  write(join(link, "index.ts"), "export default (");
}

test.each([
  { ...PI, how: "removed", spoil: remove },
  { ...ATOMIC, how: "removed", spoil: remove },
  { ...KIMCHI, how: "broken", spoil: corrupt },
])("$id: a reload with the extension $how ends our state, and a reinstall is heard", async ({ spoil, ...host }) => {
  const tui = await startTui(host);
  const { pane } = tui;
  const link = join(tui.extensions, "herdr-atomic-reporter");
  await tui.submit('/probe-emit ["herdr:busy", {"active": true, "id": "job"}]');
  await pane.shows({ agent_status: "working", tokens: { model: "scripted" } });
  spoil(link);
  await tui.reload();
  await pane.reaches("none");
  await pane.shows({ agent_status: "unknown", tokens: undefined });
  expect(pane.timeline).toEqual(["idle", "working", "none"]);

  rmSync(link, { recursive: true, force: true });
  symlinkSync(REPO, link);
  await tui.reload();
  await pane.reaches("working");
  await tui.submit('/probe-emit ["herdr:busy", {"active": false, "id": "job"}]');
  await pane.reaches("done");
  expect(pane.timeline).toEqual(["idle", "working", "none", "working", "done"]);
});
