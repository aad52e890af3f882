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

test("when another extension throws from a timer, the row and our text go", async () => {
  const tui = await inMidTurn(KIMCHI);
  await tui.submit("/probe-crash");
  await tui.pane.reaches("none");
  await tui.pane.shows({ tokens: undefined });
  expect(tui.pane.timeline).toEqual(["idle", "working", "none"]);
});

test("at SIGTERM, Kimchi's row and our text go", async () => {
  const tui = await inMidTurn(KIMCHI);
  process.kill(tui.pid, "SIGTERM");
  await tui.pane.shows({ agent_status: "unknown", tokens: undefined });
  expect(tui.pane.timeline).not.toContain("done");
});

test("an agent that starts itself again, while its old process waits, is heard", async () => {
  const after = `pi.on("session_shutdown", () => {
    if (process.env.IS_RESTARTED) return;
    const { spawnSync } = process.getBuiltinModule("node:child_process");
    const options = { stdio: "inherit", env: { ...process.env, IS_RESTARTED: "1" } };
    process.on("exit", () => spawnSync(process.execPath, process.argv.slice(1), options));
  })`;
  const { pane, submit } = await startTui({ ...ATOMIC, bin: undefined }, { neighbours: { after } });
  await submit("/quit");
  await pane.waitFor(() => pane.timeline.length === 3);
  expect(pane.timeline).toEqual(["idle", "none", "idle"]);
});

const PROGRAM = `
import { createReporter } from "${REPO}/src/herdr/reporter.ts";
import { createCounter } from "${REPO}/src/herdr/writer.ts";
import { onExit } from "${REPO}/src/runtime/quiet.ts";
const pane = { endpoint: process.argv[2], id: "w1:p1" };
const identity = { source: "custom:a", agent: "a" };
const reporter = createReporter({ pane, counter: createCounter(), identity, stored: {}, labelled: true, servedAgents: [] });
onExit(reporter.leave);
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
    await until(() => herdr.timeline.length > 0);
    return { herdr, child };
  }

  test.each([
    ["running out of work", "", [0, null]],
    ["process.exit", "process.exit(3)", [3, null]],
    ["a rejection", "Promise.reject(new Error('Broken'))", [1, null]],
  ])("a process that ends by %s releases its row, and ends as it would have", async (_how, code, ending) => {
    const { herdr, child } = await startWorking();
    child.stdin.end(code);
    expect(await child.ended).toEqual(ending);
    expect(herdr.timeline).toEqual(["working", "none"]);
  });

  test("a request that gets no answer does not keep the process alive", async () => {
    const child = start(await FAULTY_SOCKETS.deaf());
    child.stdin.end();
    expect(await child.ended).toEqual([0, null]);
  });
});
