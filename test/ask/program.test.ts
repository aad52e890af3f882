// scripts/ask against the stand-in, with an agent that the test plays.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bunPath } from "../support/bun.ts";
import { bareEnv, REPO, scratchDir, write } from "../support/scratch.ts";
import { startStandIn } from "../support/stand-in.ts";
import { quote } from "../support/terminal.ts";
import { until } from "../support/until.ts";

const pasted = (text) => `\x1b[200~${text}\x1b[201~`;

/** By default the agent's run is over before Herdr has answered the Enter that began it. */
async function startAgent(agent) {
  const pane = await startStandIn();
  const identity = { source: `custom:${agent}`, agent };
  const typed = [];
  const report = (state) => pane.call("pane.report_agent", { ...identity, state });
  const label = (word) => pane.call("pane.report_metadata", { ...identity, state_labels: { idle: word, done: word } });
  const played = { pane, typed, report, label, ask, onPaste() {}, onEnter: () => ["working", "idle"].forEach(report) };
  pane.setProcess(agent);
  report("idle");
  pane.screen = () => typed.join("");
  pane.type = (text) => {
    typed.push(text);
    played[text === "\r" ? "onEnter" : "onPaste"]();
  };

  const bin = scratchDir();
  const herdr = [bunPath(), join(REPO, "test/support/herdr-cli.mjs")].map(quote).join(" ");
  write(join(bin, "herdr"), `#!/bin/sh\nexec ${herdr} "$@"\n`, 0o700);
  const env = bareEnv(bin, { HERDR_SOCKET_PATH: pane.socketPath, PATH: `${bin}:${process.env.PATH}` });
  function ask(...args) {
    return new Promise((resolve) =>
      execFile(join(REPO, "scripts/ask"), args, { env }, (error, _stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stderr }),
      ),
    );
  }
  return played;
}

test.each(["--remote=box", "--env-file=none", "--", "-h"])(
  "%s is a prompt, and its short run is seen",
  async (prompt) => {
    const { ask, typed } = await startAgent("kimchi");
    expect(await ask("w1:p1", prompt)).toEqual({ status: 0, stderr: "" });
    expect(typed).toEqual([pasted(prompt), "\r"]);
  },
);

test("the rest that came before the prompt is no result", async () => {
  const agent = await startAgent("kimchi");
  agent.onEnter = () => {};
  expect(await agent.ask("--timeout", "1", "w1:p1", "Hello")).toMatchObject({ status: 1 });
});

test.each([
  ["a question opens", (agent) => agent.report("blocked")],
  ["the agent dies", (agent) => agent.pane.setProcess(null)],
])("if %s after the paste, Enter is not pressed", async (_case, happen) => {
  const agent = await startAgent("kimchi");
  agent.onPaste = () => happen(agent);
  expect(await agent.ask("w1:p1", "Hello")).toEqual({ status: 1, stderr: expect.stringContaining("not pressed") });
  expect(agent.typed).toEqual([pasted("Hello")]);
});

test("on Atomic a label that follows the state still counts", async () => {
  const agent = await startAgent("atomic");
  const ended = agent.ask("w1:p1", "Hello");
  // The third read of the row is the first after Enter.
  await until(() => agent.pane.requests.filter(({ method }) => method === "agent.get").length >= 3);
  agent.label("stopped");
  expect(await ended).toMatchObject({ status: 2 });
});

test("Freebuff is given the focus, and a long prompt in pieces that it takes as text", async () => {
  const { ask, typed } = await startAgent("freebuff");
  expect(await ask("w1:p1", `${"😀".repeat(1000)}\nend`)).toMatchObject({ status: 0 });
  expect(typed).toEqual(["\x1b[I", pasted("😀".repeat(1000)), pasted("\nend"), "\r"]);
});

test("an agent in tmux needs --unseen", async () => {
  const { ask, pane, typed } = await startAgent("kimchi");
  pane.setProcess("tmux");
  expect(await ask("w1:p1", "Hello")).toEqual({ status: 4, stderr: expect.stringContaining("--unseen") });
  expect(typed).toEqual([]);
  expect(await ask("--unseen", "w1:p1", "Hello")).toMatchObject({ status: 0 });
});

test.each([
  [[]],
  [["w1:p1"]],
  [["w9:p9", "Hello"]],
  [["w1:p1", "Run", "tests"]],
  [["w1:p1", "Hello", "--unseen"]],
  [["--timeout", "soon", "w1:p1", "Hello"]],
  [["--force", "w1:p1", "Hello"]],
  [["--", "--session=other", "Hello"]],
  [["--command", "w1:p1", "Hello\rthere"]],
])("the arguments %j give 4", async (args) => {
  const { ask, typed } = await startAgent("kimchi");
  expect(await ask(...args)).toEqual({ status: 4, stderr: expect.stringContaining("Nothing was sent") });
  expect(typed).toEqual([]);
});
