// scripts/ask against running agents, and the shell recipe that users have copied from the docs of 0.3.0.

import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI } from "../support/hosts.ts";
import { gate } from "../support/model.ts";
import { bareEnv, REPO, scratchDir, write } from "../support/scratch.ts";
import { quote } from "../support/terminal.ts";
import { ESC, startTui } from "../support/tui.ts";

const { HERDR_BIN } = process.env;
const ASK = join(REPO, "scripts/ask");
const RECIPE = join(REPO, "test/fixtures/ask-0.3.0.sh");
const NOT_SENT = { status: 4, output: expect.stringMatching(/nothing was sent/i) };

/** Runs a shell script that finds `herdr` on its PATH. The stand-in for that notes each command that has returned. */
function runScript({ pane, home }, ...args) {
  const bin = scratchDir();
  const program = HERDR_BIN ? [HERDR_BIN] : [process.execPath, join(REPO, "test/support/herdr-cli.mjs")];
  const log = write(join(bin, "log"), "");
  write(join(bin, "herdr"), `#!/bin/sh\n${program.map(quote).join(" ")} "$@" && echo "$*" >> ${log}\n`, 0o700);
  const env = bareEnv(home, { HERDR_SOCKET_PATH: pane.socketPath, PATH: `${bin}:${process.env.PATH}` });
  const ended = new Promise((resolve) =>
    execFile("sh", args, { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
  return { ended, commands: () => readFileSync(log, "utf8") };
}

const ask = (tui, prompt, ...options) => runScript(tui, ASK, ...options, tui.pane.paneId, prompt).ended;

/** Resolves once the run is under way. The model never answers. */
async function askForever(tui, ...options) {
  tui.model.turns.push(gate());
  const ended = ask(tui, "Take your time", ...options);
  await tui.pane.waitFor(() => tui.model.turns.length === 0);
  await tui.pane.shows({ agent_status: "working" });
  return { ended };
}

/** A real Kimchi asks for permission by itself. */
async function startAsker(host) {
  const asksItself = host === KIMCHI && host.bin;
  const tui = await startTui(host, asksItself ? { env: { KIMCHI_PERMISSIONS: "default" } } : {});
  return { tui, question: asksItself ? { tool: "bash", args: { command: "rm -rf build" } } : { tool: "probe_ask" } };
}

test.each([ATOMIC, KIMCHI, PI])("$id: ask tells how a prompt ended, and answers no question", async (host) => {
  const { tui, question } = await startAsker(host);
  tui.model.turns.push({ status: 401, error: "Incorrect API key" });
  expect(await ask(tui, "Run the tests")).toEqual({ status: 2, output: expect.stringContaining('"failed"') });

  const { ended } = await askForever(tui);
  expect(await ask(tui, "Me too")).toEqual(NOT_SENT);
  await tui.pane.type(ESC);
  expect(await ended).toEqual({ status: 2, output: expect.stringContaining('"stopped"') });

  tui.model.turns.push({ text: "All pass." });
  expect(await ask(tui, "Again")).toEqual({ status: 0, output: expect.stringContaining("All pass.") });

  tui.model.turns.push(question);
  expect(await ask(tui, "Clean up")).toMatchObject({ status: 3 });
  expect(await ask(tui, "And now this")).toEqual(NOT_SENT);
  expect(tui.pane.timeline.at(-1)).toBe("blocked");
});

test.each([ATOMIC, KIMCHI, PI])("$id: the model gets an awkward prompt as it is", async (host) => {
  const tui = await startTui(host);
  const long = "`é` $(x) 😀 ".repeat(400).trim();
  for (const prompt of ["--session=other", "--help", "One line\n/and another", "Look in C:\\", long]) {
    tui.model.turns.push({ text: "Noted." });
    expect(await ask(tui, prompt)).toMatchObject({ status: 0 });
    expect(JSON.stringify(tui.model.lastMessages)).toContain(JSON.stringify(prompt));
  }
});

test.each([ATOMIC, KIMCHI, PI])("$id: a death in mid-run gives 1, and the shell gets no prompt", async (host) => {
  const tui = await startTui(host);
  const { ended } = await askForever(tui);
  process.kill(-tui.pid, "SIGKILL");
  await tui.exited();
  expect(await ended).toEqual({ status: 1, output: expect.stringContaining("exited") });
  expect(await ask(tui, "Hello")).toEqual(NOT_SENT);
});

test.each(["SIGSTOP", "SIGKILL"])("after a %s at rest nothing is typed, even with --unseen", async (signal) => {
  const tui = await startTui(KIMCHI);
  process.kill(-tui.pid, signal);
  await tui.exited();
  const script = runScript(tui, ASK, "--unseen", tui.pane.paneId, "Explain `touch ran`");
  expect(await script.ended).toEqual(NOT_SENT);
  expect(script.commands()).not.toContain("send-text");
  // A suspended job outlives the test's own cleanup, which takes the shell's report of it for an exit.
  if (signal === "SIGSTOP") process.kill(-tui.pid, "SIGKILL");
});

test("a command is sent only with --command, and --timeout ends the wait", async () => {
  const tui = await startTui(PI);
  const ran = join(tui.cwd, "ran");
  expect(await ask(tui, "  !touch ran")).toEqual(NOT_SENT);
  expect(existsSync(ran)).toBe(false);
  await ask(tui, "!touch ran", "--command", "--timeout", "1");
  await tui.pane.waitFor(() => existsSync(ran));
  await tui.pane.waitFor(() => tui.pane.timeline.at(-1) !== "working");

  const { ended } = await askForever(tui, "--timeout=0.5");
  expect(await ended).toEqual({ status: 1, output: expect.stringContaining("--timeout ran out") });
});

test.skipIf(!ATOMIC.bin)("beside Atomic's built-in reporter, ask waits for the label of a stopped run", async () => {
  const tui = await startTui(ATOMIC, { settings: { herdr: { enabled: true } } });
  const { ended } = await askForever(tui);
  await tui.pane.type(ESC);
  expect(await ended).toEqual({ status: 2, output: expect.stringContaining('"stopped"') });
  tui.model.turns.push({ text: "All pass." });
  expect(await ask(tui, "Again")).toMatchObject({ status: 0 });
});

test("ask waits through a live handoff", async () => {
  const tui = await startTui(KIMCHI);
  const reply = gate({ text: "Still here." });
  tui.model.turns.push(reply);
  const { ended, commands } = runScript(tui, ASK, tui.pane.paneId, "Take your time");
  await tui.pane.reaches("working");
  // A handoff restarts Herdr's count of changes, so ask must have seen the run by then.
  const reads = () => commands().split("agent get").length;
  const before = reads();
  await tui.pane.waitFor(() => reads() >= before + 2);
  await tui.pane.handoff();
  await tui.pane.shows({ agent_status: "working" });
  reply.open();
  expect(await ended).toEqual({ status: 0, output: expect.stringContaining("Still here.") });
});

test.each([
  ["HERDR_ATOMIC_FAILURE_BLOCKS", "1", { status: 401, error: "Incorrect API key" }, 3],
  ["HERDR_ATOMIC_LABELS", "0", { text: "All pass." }, 0],
])("with %s=%s the reply %j gives %i", async (name, value, reply, status) => {
  const tui = await startTui(PI, { env: { [name]: value } });
  tui.model.turns.push(reply);
  expect(await ask(tui, "Run the tests")).toMatchObject({ status });
});

test.each([ATOMIC, KIMCHI, PI])("$id: a copy of the released recipe still works", async (host) => {
  const { tui, question } = await startAsker(host);
  async function runRecipe(prompt, step) {
    const reply = gate(step);
    tui.model.turns.push(reply);
    const { ended, commands } = runScript(tui, RECIPE, tui.pane.paneId, prompt);
    await tui.pane.waitFor(() => commands().includes("--until working"));
    reply.open();
    return ended;
  }

  expect(await runRecipe("Run the tests", { text: "All pass." })).toEqual({
    status: 0,
    output: expect.stringContaining("All pass."),
  });
  expect(await runRecipe("Again", { status: 401, error: "Incorrect API key" })).toMatchObject({ status: 2 });
  await tui.pane.shows({ tokens: { failed: "login" } });
  expect(await runRecipe("Clean up", question)).toMatchObject({ status: 3 });
  expect(await runScript(tui, RECIPE, tui.pane.paneId, "And now this").ended).toEqual(NOT_SENT);
  expect(tui.pane.timeline).toEqual(["idle", "working", "done", "working", "done", "working", "blocked"]);
});

test.skipIf(!HERDR_BIN).each([ATOMIC, PI])("$id: herdr agent prompt works only for Pi", async (host) => {
  const tui = await startTui(host);
  const { status } = await runScript(tui, "-c", 'herdr agent prompt "$0" Again', tui.pane.paneId).ended;
  expect(status === 0).toBe(host === PI);
});
