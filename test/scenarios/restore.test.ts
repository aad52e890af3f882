// Herdr is restarted, and must bring the agent back. A real Herdr is used where it can restore that agent.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI, prepareHost } from "../support/hosts.ts";
import { scratchDir, write } from "../support/scratch.ts";
import { isModern } from "../support/stand-in.ts";
import { openPane, quote } from "../support/terminal.ts";
import { ENTER, launch, startTui } from "../support/tui.ts";

const { HERDR_BIN } = process.env;
const realOneRestores = HERDR_BIN && isModern(execFileSync(HERDR_BIN, ["--version"]).toString().match(/\d\S+/)[0]);

/** Starts the host in a pane whose shell finds it by its bare name, as a restore needs. */
async function startRestorable(host, args) {
  const setup = await prepareHost(host);
  const bin = scratchDir();
  const variables = Object.entries(setup.env).map(([name, value]) => quote(`${name}=${value}`));
  write(
    join(bin, host.name),
    `#!/bin/sh\nexec env ${variables.join(" ")} ${setup.argv.map(quote).join(" ")} "$@"\n`,
    0o700,
  );
  const version = realOneRestores || host === PI ? undefined : "0.9.5";
  return launch(setup, await openPane(setup.cwd, { version, tapped: true, PATH: `${bin}:${process.env.PATH}` }), {
    args,
  });
}

async function restart(tui) {
  await tui.pane.restart(tui);
  await tui.pane.sees("Remember this prompt");
  await tui.pane.shows({ agent: tui.name, tokens: { model: "scripted" } });
}

test.each([ATOMIC, KIMCHI])("$id: it comes back with its chat, and still may not run bash", async (host) => {
  const store = ["--session-dir", join(scratchDir(), "my sessions")];
  const secrets = ["--api-key", "SECRET-key", "--model", "mock/scripted"];
  const yolo = host.bin && host.name === "kimchi" ? ["--yolo"] : [];
  const tui = await startRestorable(host, [...store, ...secrets, ...yolo, "--exclude-tools", "bash"]);
  const { pane, model } = tui;
  await tui.turn("Remember this prompt");
  await pane.waitFor(() => pane.tapped.some(({ resume_argv }) => resume_argv));
  expect(JSON.stringify(pane.tapped)).not.toMatch(/SECRET|Remember/);
  await restart(tui);

  const marker = join(tui.home, "bash-ran");
  model.turns.push({ tool: "bash", args: { command: `touch ${marker}` } }, { text: "That was tried" });
  await tui.submit("Try bash");
  await pane.sees("That was tried");
  expect(existsSync(marker)).toBe(false);

  await pane.type("/quit");
  await pane.sees("/quit");
  await pane.type(ENTER);
  await pane.shows({ agent: undefined });
  expect(pane.hidden?.().resume).toBeUndefined();
});

test("pi: Herdr brings it back by the session that we announced", async () => {
  const tui = await startRestorable(PI, []);
  await tui.turn("Remember this prompt");
  const { agent_session } = await tui.pane.get();
  await restart(tui);
  expect((await tui.pane.get()).agent_session).toEqual(agent_session);
});

test("on an older Herdr a signal releases the row", async () => {
  const tui = await startTui(KIMCHI, { version: "0.8.2" });
  process.kill(tui.pid, "SIGTERM");
  await tui.exited();
  expect(tui.pane.timeline).toEqual(["idle", "none"]);
});
