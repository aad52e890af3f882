// The script in docs/scripting.md, as the page has it.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI } from "../support/hosts.ts";
import { gate } from "../support/model.ts";
import { bareEnv, REPO, scratchDir, write } from "../support/scratch.ts";
import { quote } from "../support/terminal.ts";
import { startTui } from "../support/tui.ts";

const { HERDR_BIN } = process.env;
const [, SCRIPT] = readFileSync(join(REPO, "docs/scripting.md"), "utf8").match(/```sh\n(.*?)```/s);

/** Runs a shell script that finds `herdr` on its PATH. The stand-in for that notes each command that has returned. */
function runScript({ pane, home }, script, ...args) {
  const bin = scratchDir();
  const program = HERDR_BIN ? [HERDR_BIN] : [process.execPath, join(REPO, "test/support/herdr-cli.mjs")];
  const log = write(join(bin, "log"), "");
  write(join(bin, "herdr"), `#!/bin/sh\n${program.map(quote).join(" ")} "$@" && echo "$*" >> ${log}\n`, 0o700);
  const env = bareEnv(home, { HERDR_SOCKET_PATH: pane.socketPath, PATH: `${bin}:${process.env.PATH}` });
  const ended = new Promise((resolve) =>
    execFile("sh", ["-c", script, "ask", pane.paneId, ...args], { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
  return { ended, hasSeenWork: () => readFileSync(log, "utf8").includes("--until working") };
}

test.each([ATOMIC, KIMCHI, PI])("$id: the script tells how a prompt ended, and answers no question", async (host) => {
  // A real Kimchi asks for permission by itself.
  const asksItself = host === KIMCHI && host.bin;
  const tui = await startTui(host, asksItself ? { env: { KIMCHI_PERMISSIONS: "default" } } : {});
  async function ask(prompt, step) {
    const reply = gate(step);
    tui.model.turns.push(reply);
    const { ended, hasSeenWork } = runScript(tui, SCRIPT, prompt);
    await tui.pane.waitFor(hasSeenWork);
    reply.open();
    return ended;
  }

  expect(await ask("Run the tests", { text: "All pass." })).toEqual({
    status: 0,
    output: expect.stringContaining("All pass."),
  });
  expect(await ask("Again", { status: 401, error: "Incorrect API key" })).toMatchObject({ status: 2 });
  await tui.pane.shows({ tokens: { failed: "login" } });
  const question = asksItself ? { tool: "bash", args: { command: "rm -rf build" } } : { tool: "probe_ask" };
  expect(await ask("Clean up", question)).toMatchObject({ status: 3 });

  const refused = await runScript(tui, SCRIPT, "And now this").ended;
  expect(refused).toEqual({ status: 4, output: expect.stringContaining("nothing was sent") });
  expect(tui.pane.timeline).toEqual(["idle", "working", "done", "working", "done", "working", "blocked"]);
});

test.skipIf(!HERDR_BIN).each([ATOMIC, PI])("$id: herdr agent prompt works only for Pi", async (host) => {
  const { status } = await runScript(await startTui(host), 'herdr agent prompt "$1" Again').ended;
  expect(status === 0).toBe(host === PI);
});
