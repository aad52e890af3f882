import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bunPath } from "../support/bun.ts";
import { FAULTY_SOCKETS } from "../support/faulty-sockets.ts";
import { ATOMIC, KIMCHI } from "../support/hosts.ts";
import { NEVER } from "../support/model.ts";
import { bareEnv, onCleanup, REPO, scratchDir, write } from "../support/scratch.ts";
import { startStandIn } from "../support/stand-in.ts";
import { startTui } from "../support/tui.ts";
import { until } from "../support/until.ts";

async function inMidTurn(host) {
  const tui = await startTui(host);
  tui.model.turns.push(NEVER);
  await tui.submit("Never finish");
  await tui.pane.shows({ agent_status: "working", tokens: { model: "scripted" } });
  return tui;
}

test.each([ATOMIC, KIMCHI])(
  "$id: when another extension throws from a timer, the row and our text go",
  async (host) => {
    const tui = await inMidTurn(host);
    await tui.submit("/probe-crash");
    await tui.pane.reaches("none");
    await tui.pane.shows({ tokens: undefined });
    expect(tui.pane.timeline).toEqual(["idle", "working", "none"]);
  },
);

test.each(["SIGINT", "SIGQUIT", "SIGTERM"])("at %s, Kimchi's row and our text go", async (signal) => {
  const tui = await inMidTurn(KIMCHI);
  process.kill(tui.pid, signal);
  await tui.pane.shows({ agent_status: "unknown", tokens: undefined });
  expect(tui.pane.timeline).not.toContain("done");
});

const PROGRAM = `
import { createReporter } from "${REPO}/src/herdr/reporter.ts";
import { createCounter } from "${REPO}/src/herdr/sequence.ts";
import { onProcessEnd } from "${REPO}/src/process-end.ts";
const pane = { endpoint: process.argv[2], id: "w1:p1" };
const identity = { source: "custom:a", agent: "a" };
const reporter = createReporter({ pane, counter: createCounter(), identity, stored: {}, labelled: true });
onProcessEnd(() => reporter.leaveNow(false));
reporter.show({ state: "working" });
process.stdin.on("data", (code) => (0, eval)(String(code)));
`;

describe.each([
  ["Node", process.execPath],
  ["Bun", bunPath()],
])("under %s", (_name, runtime) => {
  function start(socketPath) {
    const file = write(join(scratchDir(), "program.mjs"), PROGRAM);
    const child = spawn(runtime, [file, socketPath], { env: bareEnv(scratchDir()), stdio: ["pipe", "pipe", "ignore"] });
    onCleanup(() => child.kill("SIGKILL"));
    return Object.assign(child, { ended: once(child, "exit") });
  }

  async function startWorking() {
    const herdr = await startStandIn();
    const child = start(herdr.socketPath);
    herdr.setProcess("node", {}, () => child.pid);
    await until(() => herdr.subscribers.size > 0 && herdr.timeline.length > 0);
    return { herdr, child };
  }

  test.each([
    ["running out of work", "", [0, null]],
    ["process.exit", "process.exit(3)", [3, null]],
    ["a rejection", "Promise.reject(new Error('Broken'))", [1, null]],
    ["a signal", "process.kill(process.pid, 'SIGHUP'); setInterval(() => {}, 1000)", [null, "SIGHUP"]],
    [
      "a signal that its only listener raises again",
      `process.once("SIGTERM", () => process.kill(process.pid, "SIGTERM"));
       setTimeout(() => process.kill(process.pid, "SIGTERM")); setInterval(() => {}, 1000)`,
      [null, "SIGTERM"],
    ],
  ])("a process that ends by %s releases its row, and ends as it would have", async (_how, code, ending) => {
    const { herdr, child } = await startWorking();
    child.stdin.end(code);
    expect(await child.ended).toEqual(ending);
    expect(herdr.timeline).toEqual(["working", "none"]);
  });

  test("a signal that the host handles and survives leaves the row", async () => {
    const { herdr, child } = await startWorking();
    child.stdin.write(`process.on("SIGINT", () => console.log(process.listenerCount("SIGINT")));
      setTimeout(() => process.kill(process.pid, "SIGINT"))`);
    expect(String(await once(child.stdout, "data")).trim()).toBe("1");
    expect(herdr.timeline).toEqual(["working"]);
  });

  test("a request that gets no answer does not keep the process alive", async () => {
    const child = start(await FAULTY_SOCKETS.deaf());
    child.stdin.end();
    expect(await child.ended).toEqual([0, null]);
  });
});
