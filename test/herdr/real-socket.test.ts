// The extension on a real socket, under fake timers. Time stands still while a test waits for the pane, so a retry or
// a later look cannot make up for a mechanism that is dead. Nothing here may ask a question or quit: those hold the
// thread until the clock moves.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { onCleanup, scratchDir } from "../support/scratch.ts";
import { createStandIn, listen, paneEnv, startStandIn } from "../support/stand-in.ts";
import { until } from "../support/until.ts";

vi.unmock("../../src/herdr/socket.ts");

async function waitFor(herdr, check) {
  await until(
    () => pass(0).then(check),
    () => `The pane showed ${herdr.timeline}`,
  );
}

/** Waits until the state has been read back, after which the reporter does not look again for a while. */
function showsSteadily(herdr, state) {
  const lastOf = (name) => herdr.requests.findLastIndex(({ method }) => method === name);
  return waitFor(herdr, () => herdr.timeline.at(-1) === state && lastOf("agent.get") > lastOf("pane.report_agent"));
}

async function idleHost(herdr, env) {
  vi.useFakeTimers();
  onCleanup(() => vi.useRealTimers());
  const host = await fakeHost({ herdr, env, start: false });
  await host.emit("session_start", { reason: "startup" });
  await pass(300);
  await showsSteadily(herdr, "idle");
  return host;
}

test("a state that meets Herdr's sleep is sent again after 4 ms and after 12 ms, unchanged", async () => {
  const herdr = createStandIn();
  const path = join(scratchDir(), "herdr.sock");
  const copies = [];
  await listen(path, (line, socket) => {
    const isAsleep = JSON.parse(line).params.state === "working" && copies.push(line) < 3;
    if (!isAsleep) socket.end(`${JSON.stringify(herdr.handle(line))}\n`);
  });
  const host = await idleHost(herdr, paneEnv(path, herdr.paneId));

  host.idle = false;
  await host.instance.emit("agent_start");
  await waitFor(herdr, () => copies.length === 1);
  await pass(4);
  await waitFor(herdr, () => copies.length === 2);
  await pass(8);
  await showsSteadily(herdr, "working");
  expect(copies).toEqual(Array(3).fill(copies[0]));
  expect(herdr.timeline).toEqual(["idle", "working"]);
});

function linkTo(path) {
  const link = join(scratchDir(), "link.sock");
  symlinkSync(path, link);
  return link;
}

test.each([
  ["the socket", (path) => path],
  ["a link to the socket", linkTo],
])("given %s, an idle row is back within 2 s of each of two handoffs", async (_name, pathTo) => {
  const herdr = await startStandIn();
  await idleHost(herdr, paneEnv(pathTo(herdr.socketPath), herdr.paneId));
  for (let time = 0; time < 2; time++) {
    herdr.handoff();
    await pass(2000);
    await showsSteadily(herdr, "idle");
  }
  expect(herdr.timeline).toEqual(["idle", "none", "idle", "none", "idle"]);
  expect(herdr.alerts).toEqual([]);
});
