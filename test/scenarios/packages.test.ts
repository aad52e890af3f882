// Real packages, each doing its main job beside us in a real TUI.

import { spawn } from "node:child_process";
import { cpSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { PI } from "../support/hosts.ts";
import { gate, NEVER, onceWorking } from "../support/model.ts";
import { onCleanup, REPO, write } from "../support/scratch.ts";
import { withoutWork } from "../support/stand-in-pane.ts";
import { ENTER, ESC, startTui } from "../support/tui.ts";

const ONE_SPAN = ["idle", "working", "done"];
const ONE_QUESTION = ["idle", "working", "blocked", "working", "done"];

const startWith = (name, options) =>
  startTui(PI, { ...options, settings: { packages: [realpathSync(join(REPO, "node_modules", name))] } });

/** Has the model start a background job, and waits until the parent's own turn is over. */
async function delegate(tui, tool, args, childStep) {
  tui.model.subagents["CHILD-TASK"] = [childStep];
  tui.model.turns.push({ tool, args }, { text: "It runs in the background" }, { text: "The job is over" });
  await tui.submit("Delegate this");
  await tui.pane.sees("It runs in the background");
  await tui.pane.waitFor(() => tui.model.subagents["CHILD-TASK"].length === 0);
}

test("pi-subagents: a background job is one span, also with its fleet view open", async () => {
  const tui = await startWith("pi-subagents");
  const child = gate();
  await delegate(tui, "subagent", { agent: "delegate", task: "CHILD-TASK", async: true }, child);
  await tui.submit("/subagents-fleet");
  await tui.pane.waitFor(async () => /fleet inspector/i.test(await tui.pane.screen()));
  child.open();
  await tui.pane.raises("pi finished");
  expect(tui.model.turns).toEqual([]);
  expect(tui.pane.timeline).toEqual(ONE_SPAN);
});

const BACKGROUND_AGENT = {
  prompt: "CHILD-TASK",
  description: "A job",
  subagent_type: "general-purpose",
  run_in_background: true,
};

test("@tintinweb/pi-subagents: a background job and the turn that it wakes are one span", async () => {
  const tui = await startWith("@tintinweb/pi-subagents");
  const child = gate();
  await delegate(tui, "Agent", BACKGROUND_AGENT, child);
  child.open();
  await tui.pane.sees("The job is over");
  await tui.pane.raises("pi finished");
  expect(tui.pane.timeline).toEqual(ONE_SPAN);
});

test("@tintinweb/pi-subagents: a reload aborts the job, and ends the span", async () => {
  const tui = await startWith("@tintinweb/pi-subagents");
  await delegate(tui, "Agent", BACKGROUND_AGENT, NEVER);
  await tui.reload();
  await tui.pane.reaches("done");
  expect(tui.pane.timeline).toEqual(ONE_SPAN);
});

const askAboutBash = ({ extensions }) =>
  write(join(extensions, "pi-permission-system/config.json"), { permission: { "*": "allow", bash: { "*": "ask" } } });
const BASH = { tool: "bash", args: { command: "echo SECRET" } };

test("@gotgenes/pi-permission-system: its own approval blocks, and so does one that a subagent forwards", async () => {
  const tui = await startWith("@gotgenes/pi-permission-system", { prepare: askAboutBash, tapped: true });
  async function refuse() {
    await tui.pane.reaches("blocked");
    await tui.pane.sees("Permission Required");
    await tui.pane.type(ESC);
    await tui.pane.reaches("done");
  }
  tui.model.turns.push(BASH);
  await tui.submit("Run it");
  await refuse();

  const parent = basename((await tui.pane.get()).agent_session.value, ".jsonl").split("_")[1];
  const [file, ...args] = tui.argv;
  const env = { ...tui.env, PI_IS_SUBAGENT: "1", PI_SUBAGENT_PARENT_SESSION: parent };
  tui.model.turns.push(BASH);
  const subagent = spawn(file, [...args, "--print", "Run it too"], { env, cwd: tui.cwd, stdio: "ignore" });
  onCleanup(() => subagent.kill("SIGKILL"));
  await refuse();
  expect(withoutWork(tui.pane.timeline)).toEqual(["idle", "blocked", "done", "blocked", "done"]);
  expect(JSON.stringify(tui.pane.tapped)).not.toContain("SECRET");
});

test("@juicesharp/rpiv-ask-user-question: its question is announced once", async () => {
  const tui = await startWith("@juicesharp/rpiv-ask-user-question");
  const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
  const args = { questions: [{ question: "Which?", header: "Colour", options }] };
  tui.model.turns.push(onceWorking(tui.pane, { tool: "ask_user_question", args }));
  await tui.submit("Ask me");
  await tui.pane.raises("pi needs attention");
  await tui.pane.sees("Blue");
  await tui.pane.type(ENTER);
  await tui.pane.raises("pi needs attention", "pi finished");
  expect(tui.pane.timeline).toEqual(ONE_QUESTION);
});

test.each([
  ["permission-gate.ts", "⚠️ Dangerous command:"],
  ["rpc-demo.ts", "Dangerous command"],
])("Pi's example %s: the title is shown, and the command in it is not sent", async (name, blocked) => {
  const example = join(REPO, "node_modules", PI.base, "examples/extensions", name);
  const prepare = ({ extensions }) => cpSync(example, join(extensions, name));
  const tui = await startTui(PI, { prepare, tapped: true });
  tui.model.turns.push({ tool: "bash", args: { command: "sudo env TOKEN=SECRET true" } });
  await tui.submit("Run it");
  await tui.pane.shows({ agent_status: "blocked", display_agent: `pi · ${blocked}` });
  expect(JSON.stringify(tui.pane.tapped)).not.toMatch(/sudo|SECRET/);
});
