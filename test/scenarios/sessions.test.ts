import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI, prepareHost } from "../support/hosts.ts";
import { gate } from "../support/model.ts";
import { nestedAgent } from "../support/nested.ts";
import { REPO, write } from "../support/scratch.ts";
import { withoutWork } from "../support/stand-in-pane.ts";
import { openPane } from "../support/terminal.ts";
import { ENTER, ESC, launch, startTui } from "../support/tui.ts";

test.each([ATOMIC, KIMCHI])("$id: the row stays through /new, and a later run is heard", async (host) => {
  const tui = await startTui(host);
  await tui.turn();
  await tui.newSession();
  await tui.turn("In the new session");
  await tui.quit();
  await tui.pane.reaches("none");
  expect(tui.pane.timeline).toEqual(["idle", "working", "done", "working", "done", "none"]);
  await (await launch(tui, tui.pane)).turn("In a later run");
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
});

test("pi: Herdr's session follows /new, /resume and /fork", async () => {
  const tui = await startTui(PI);
  const { pane } = tui;
  const session = async () => (await pane.get()).agent_session?.value;
  const movedFrom = (...earlier) => pane.waitFor(async () => !earlier.includes(await session()) && session());
  // Herdr 0.8.2 calls the idle after a change of session "done", and 0.9 does not.
  const isAtRest = () => pane.waitFor(async () => ["idle", "done"].includes((await pane.get()).agent_status));
  const first = await movedFrom();
  await tui.turn("The first session");

  await tui.newSession();
  const second = await movedFrom(first);
  await isAtRest();
  await tui.submit(`/probe-resume ${first}`);
  expect(await movedFrom(second)).toBe(first);
  await tui.started("resume");
  await tui.submit("/probe-fork");
  await movedFrom(first, second);
  await isAtRest();

  // Herdr 0.8.2 passes through no state at each change of session.
  expect(pane.timeline.filter((step) => step === "working" || step === "blocked")).toEqual(["working"]);
  await tui.submit("/probe-ask {}");
  await pane.reaches("blocked");
});

/** Herdr's own Pi file on a real Herdr. Otherwise a reporter of the same source that steps its counter by one. */
function installHerdrsOwnFile({ env, extensions }) {
  if (process.env.HERDR_BIN) execFileSync(process.env.HERDR_BIN, ["integration", "install", "pi"], { env });
  else cpSync(join(REPO, "test/support/same-source-reporter.ts"), join(extensions, "same-source-reporter.ts"));
}

// After a change of session Herdr ignores the `seq` that mutes that file, so nothing is promised there.
test("pi beside Herdr's own file: a question in the first session is announced", async () => {
  const tui = await startTui(PI, { prepare: installHerdrsOwnFile });
  await tui.pane.shows({ tokens: { model: "scripted" } });
  await tui.submit("/probe-ask {}");
  await tui.pane.raises("pi needs attention");
  expect(tui.pane.timeline.at(-1)).toBe("blocked");
});

test("a question that holds up the start of the session blocks", async () => {
  const setup = await prepareHost(PI);
  const asker = `export default (pi) => pi.on("session_start", (_event, ctx) => ctx.ui.confirm("Trust this?", ""));`;
  write(join(setup.extensions, "a-first.ts"), asker);
  const pane = await openPane(setup.cwd);
  await pane.run(setup);
  await pane.reaches("blocked");
  await pane.sees("Trust this?");
  await pane.type(ENTER);
  await pane.waitFor(() => ["idle", "done"].includes(pane.timeline.at(-1)));
  expect(withoutWork(pane.timeline).slice(0, 2)).toEqual(["blocked", "idle"]);
});

test("a Pi that Atomic's tool starts in a terminal of its own is silent, and Atomic is still heard", async () => {
  const tui = await startTui(ATOMIC, { tapped: true });
  const nested = await nestedAgent(PI);
  const reply = gate();
  tui.model.turns.push({ tool: "bash", args: { command: nested.command } }, reply);
  await tui.submit("Run the other agent");
  await tui.pane.waitFor(() => tui.model.turns.length === 0);
  expect(nested.model.calls).toBe(1);
  reply.open();
  await tui.pane.reaches("done");
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
  expect(new Set(tui.pane.tapped.flatMap(({ agent }) => agent ?? []))).toEqual(new Set(["atomic"]));
});

test.each([
  { ...PI, isTrusted: true },
  { ...PI, isTrusted: false },
  { ...KIMCHI, bin: undefined, isTrusted: true },
])("$id asks whether to trust the project, and the answer $isTrusted stands", async ({ isTrusted, ...host }) => {
  const setup = await prepareHost(host);
  const marker = join(setup.home, "project-extension-ran");
  const extension = `import fs from "node:fs"; export default () => fs.writeFileSync(${JSON.stringify(marker)}, "");`;
  write(join(setup.cwd, host.configDir, "extensions/theirs.ts"), extension);
  const pane = await openPane(setup.cwd);
  await pane.run(setup);
  await pane.raises(`${host.name} needs attention`);
  await pane.sees("Trust project folder?");
  await pane.type(isTrusted ? ENTER : ESC);
  await pane.shows({ tokens: { model: "scripted" } });
  await pane.waitFor(() => ["idle", "done"].includes(pane.timeline.at(-1)));
  expect(existsSync(marker)).toBe(isTrusted);
});

test("with Atomic's built-in left on, whichever of us has the pane, a turn is one span and has our tokens", async () => {
  const tui = await startTui(ATOMIC, { settings: { herdr: { enabled: true } } });
  await tui.turn();
  await tui.pane.raises("atomic finished");
  await tui.pane.shows({ tokens: { model: "scripted" } });
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
});
