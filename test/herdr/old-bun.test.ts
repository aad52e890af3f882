// Bun before 1.5 throws away a reply that comes before it has seen the connection open.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { bunPath, OLD_BUNS } from "../support/bun.ts";
import { bareEnv, REPO, scratchDir } from "../support/scratch.ts";
import { createStandIn, listen } from "../support/stand-in.ts";

const ROUNDS = 10;

/** Like the real Herdr, it closes the whole connection after its reply. Bun loses nothing to a half-closed one. */
async function startClosingHerdr() {
  const herdr = createStandIn();
  const socketPath = join(scratchDir(), "herdr.sock");
  await listen(socketPath, (line, socket) => socket.end(`${JSON.stringify(herdr.handle(line))}\n`).destroySoon());
  return Object.assign(herdr, { socketPath });
}

describe.each([...OLD_BUNS, "newest"])("on Bun %s, while the host is busy after each request", (version) => {
  /** Gives the outcome of each of the requests. */
  async function sendFromBun(socketPath, method, params) {
    const bun = bunPath(version === "newest" ? undefined : version);
    const args = [join(REPO, "test/support/busy-client.ts"), socketPath, method, JSON.stringify(params), `${ROUNDS}`];
    return JSON.parse((await promisify(execFile)(bun, args, { env: bareEnv(scratchDir()) })).stdout);
  }

  test("every state is answered", async () => {
    const herdr = await startClosingHerdr();
    const state = { pane_id: herdr.paneId, source: "s", agent: "a", state: "working", seq: 1 };
    expect(await sendFromBun(herdr.socketPath, "pane.report_agent", state)).toEqual(Array(ROUNDS).fill("ok"));
    expect(herdr.timeline).toEqual(["working"]);
  });

  test("every alert is answered, and shown once", async () => {
    const herdr = await startClosingHerdr();
    expect(await sendFromBun(herdr.socketPath, "notification.show", { title: "Hi" })).toEqual(Array(ROUNDS).fill("ok"));
    expect(herdr.alerts).toHaveLength(ROUNDS);
  });

  test("a server that hangs up is a failure, after one more try at most", async () => {
    const path = join(scratchDir(), "herdr.sock");
    let requests = 0;
    await listen(path, (_line, socket) => ++requests && socket.destroy());
    expect(await sendFromBun(path, "ping", {})).toEqual(Array(ROUNDS).fill("failed"));
    expect(requests).toBeLessThanOrEqual(2 * ROUNDS);
  });
});
