// The recipe in docs/scripting.md. It needs Herdr's own command line, so it runs only with HERDR_BIN.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI } from "../support/hosts.ts";
import { gate } from "../support/model.ts";
import { bareEnv } from "../support/scratch.ts";
import { startTui } from "../support/tui.ts";

const { HERDR_BIN } = process.env;

test.skipIf(!HERDR_BIN).each([ATOMIC, KIMCHI, PI])("$id: a script sends a prompt and waits for it", async (host) => {
  const { pane, model, home } = await startTui(host);
  const env = bareEnv(home, { HERDR_SOCKET_PATH: pane.socketPath });
  const herdr = async (...args) => (await promisify(execFile)(HERDR_BIN, args, { env })).stdout;
  const reply = gate({ text: "All tests pass." });
  model.turns.push(reply);

  await herdr("pane", "run", pane.paneId, "Run the tests");
  await herdr("agent", "wait", pane.paneId, "--until", "working", "--timeout", "10000");
  const waiting = herdr("agent", "wait", pane.paneId);
  reply.open();
  expect(JSON.parse(await waiting).result.agent.agent_status).toBe("done");
  expect(await herdr("agent", "read", pane.paneId)).toContain("All tests pass.");

  const prompting = herdr("agent", "prompt", pane.paneId, "Again").then(() => "accepted");
  expect(await prompting.catch(() => "refused")).toBe(host === PI ? "accepted" : "refused");
});
