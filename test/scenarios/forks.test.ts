// What only the real Atomic and the real Kimchi do. These run when ATOMIC_BIN or KIMCHI_BIN is set.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ATOMIC, KIMCHI } from "../support/hosts.ts";
import { BAD_REQUEST, gate, NEVER } from "../support/model.ts";
import { write } from "../support/scratch.ts";
import { ENTER, startTui } from "../support/tui.ts";

const CTRL_X = "\x18";
const WORKFLOW = `import { workflow } from "@bastani/workflows";
export default workflow({ name: "ship", description: "One stage and a gate", inputs: {}, outputs: {}, async run(ctx) {
  await ctx.task("build", { prompt: "STAGE-TASK" });
  await ctx.ui.confirm("Ship it?");
  return {};
} });`;
const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
const ASK_A_COLOUR = {
  tool: "ask_user_question",
  args: { questions: [{ question: "Which?", header: "Colour", options }] },
};

describe.skipIf(!ATOMIC.bin)("Atomic", () => {
  /** Runs the workflow, with the steps that its stages take. It skips the test on an Atomic that has no workflows. */
  async function startWorkflow({ skip }, stages, source = WORKFLOW) {
    const tui = await startTui(ATOMIC, {
      prepare: ({ agentDir }) => write(join(agentDir, "workflows/ship.ts"), source),
    });
    const commands = JSON.parse(readFileSync(join(tui.home, "commands.json"), "utf8"));
    skip(!commands.some(({ name }) => name === "workflow"), "This Atomic has no workflows.");
    Object.assign(tui.model.subagents, stages);
    await tui.submit("/workflow ship");
    await tui.pane.waitFor(() => Object.values(stages).flat().length === 0);
    return tui;
  }

  test("a workflow works through its stage, and then blocks at its gate", async (context) => {
    const stage = gate();
    const tui = await startWorkflow(context, { "STAGE-TASK": [stage] });
    await tui.pane.shows({ agent_status: "working", tokens: { reason: "workflow" } });
    stage.open();
    await tui.pane.raises("atomic needs attention");
    await tui.pane.shows({ display_agent: "atomic · workflow waits" });
    expect(tui.pane.timeline).toEqual(["idle", "working", "blocked"]);
    await tui.submit("/probe-ask {}");
    await tui.pane.raises("atomic needs attention", "atomic needs attention");
  });

  test("a workflow that throws ends as failed", async (context) => {
    const source = WORKFLOW.replace('await ctx.ui.confirm("Ship it?")', 'throw new Error("SECRET")');
    const tui = await startWorkflow(context, {}, source);
    await tui.pane.raises("atomic finished");
    await tui.pane.shows({ display_agent: "atomic · failed", tokens: { failed: "error" } });
    expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
  });

  test("a workflow that gives up ends as unfinished", async (context) => {
    const source = WORKFLOW.replace('await ctx.ui.confirm("Ship it?")', 'ctx.exit({ status: "blocked" })');
    const tui = await startWorkflow(context, {}, source);
    await tui.pane.raises("atomic finished");
    await tui.pane.shows({ state_labels: { done: "failed" }, tokens: { failed: "unfinished" } });
    expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
  });

  test("behind a workflow's gate, a finish and a refused key each raise one alert", async (context) => {
    const { pane, model, submit } = await startWorkflow(context, { "STAGE-TASK": [{}] });
    const alerts = (count) => pane.raises(...Array(count).fill("atomic needs attention"));
    await alerts(1);
    await submit("Say hello");
    await alerts(2);
    model.turns.push({ status: 401, error: "invalid api key" });
    await submit("Say more");
    await alerts(3);
    await pane.shows({ agent_status: "blocked", tokens: { failed: "login" } });
    expect(pane.timeline).not.toContain("done");
  });

  test.for([
    ["is killed", (tui) => process.kill(Number(readFileSync(join(tui.home, "probe.pid"), "utf8")), "SIGKILL")],
    ["crashes", (tui) => tui.submit("/probe-crash")],
  ])("when the engine %s in a run, its replacement raises one alert", async ([_how, end]) => {
    const tui = await startTui(ATOMIC);
    tui.model.turns.push(NEVER);
    await tui.submit("Never finish");
    await tui.pane.reaches("working");
    await end(tui);
    await tui.pane.raises("atomic finished");
    await tui.pane.shows({ state_labels: { done: "failed" }, tokens: { failed: "interrupted" } });
    expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
  });

  test("one stage asks while another runs", async (context) => {
    const both =
      'Promise.all([ctx.task("build", { prompt: "STAGE-TASK" }), ctx.task("lint", { prompt: "OTHER-TASK" })])';
    const source = WORKFLOW.replace(/ctx\.task\(.*\)/, both);
    const tui = await startWorkflow(context, { "STAGE-TASK": [ASK_A_COLOUR], "OTHER-TASK": [NEVER] }, source);
    await tui.pane.raises("atomic needs attention");
    expect(tui.pane.timeline).toEqual(["idle", "working", "blocked"]);
  });

  test("a stage's model asks a question", async (context) => {
    const tui = await startWorkflow(context, { "STAGE-TASK": [ASK_A_COLOUR] });
    await tui.pane.raises("atomic needs attention");
    expect(tui.pane.timeline).toEqual(["idle", "working", "blocked"]);
  });

  test("the workflow graph, opened in a turn and then hidden, leaves the pane working", async (context) => {
    const tui = await startWorkflow(context, { "STAGE-TASK": [NEVER] });
    const { pane, model } = tui;
    const runId = await pane.waitFor(
      async () => (await pane.screen()).match(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/)?.[0],
    );
    const reply = gate({ tool: "probe_ask" });
    model.turns.push(reply);
    await tui.submit("Meanwhile");
    await pane.waitFor(() => model.turns.length === 0);
    await tui.submit(`/workflow connect ${runId}`);
    await pane.reaches("blocked");
    await pane.sees("GRAPH");
    await pane.type(CTRL_X);
    await pane.reaches("working");
    reply.open();
    await pane.sees("Yes please");
    await pane.type(ENTER);
    await pane.waitFor(() => pane.timeline.length === 6);
    expect(pane.timeline).toEqual(["idle", "working", "blocked", "working", "blocked", "working"]);
  });

  // A newer Atomic moves the command to the background after 10 s, ends the turn, and wakes the agent at its end.
  test("a command that takes 15 s is one job, which ends after the command", async () => {
    const tui = await startTui(ATOMIC);
    const marker = join(tui.home, "slept");
    tui.model.turns.push({ tool: "bash", args: { command: `sleep 15; touch ${marker}` } });
    await tui.submit("Take your time");
    await tui.pane.raises("atomic finished");
    expect(existsSync(marker)).toBe(true);
    expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
  });

  // The built-in shows working while that command runs in the background, so there the alert is our alert.
  test("with the built-in reporter on, a question after a long command is announced once", async () => {
    const tui = await startTui(ATOMIC, { settings: { herdr: { enabled: true } } });
    tui.model.turns.push({ tool: "bash", args: { command: "sleep 15" } }, { tool: "probe_ask" });
    await tui.submit("Build, and then ask");
    await tui.pane.sees("Yes please");
    await tui.pane.raises("atomic needs attention");
    expect(tui.pane.timeline).not.toContain("done");
  });

  test("a turn that interrupts is done when it ends", async () => {
    const after = `pi.registerCommand("nudge", { handler: async () => {
      pi.sendMessage({ customType: "nudge", content: "Look", display: true }, { deliverAs: "interrupt", triggerTurn: true });
    } });`;
    const tui = await startTui(ATOMIC, { neighbours: { after } });
    await tui.submit("/nudge");
    await tui.pane.raises("atomic finished");
    expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
  });

  test("an HTTP 400 is a failure, although another agent_end handler is slow", async () => {
    const tui = await startTui(ATOMIC, { neighbours: { after: `pi.on("agent_end", () => sleep(400))` } });
    tui.model.turns.push(BAD_REQUEST);
    await tui.submit("Fail");
    await tui.pane.shows({ agent_status: "done", state_labels: { done: "failed" } });
  });

  test.for([ATOMIC, KIMCHI])("$id: a /compact that another extension cancels ends at once", async (host) => {
    const after = `pi.on("session_before_compact", () => sleep(300).then(() => ({ cancel: true })))`;
    const tui = await startTui(host, { neighbours: { after } });
    tui.model.turns.push({ text: "A line to compact.\n\n".repeat(40) });
    await tui.submit("Write a lot");
    await tui.pane.reaches("done");
    await tui.turn("And a little more");
    await tui.submit("/compact");
    await tui.pane.waitFor(() => tui.pane.timeline.length === 7);
    expect(tui.pane.timeline).toEqual(["idle", "working", "done", "working", "done", "working", "done"]);
  });
});

test.skipIf(!KIMCHI.bin)("Kimchi: a reload aborts running and queued subagents, and ends the span", async () => {
  const tui = await startTui(KIMCHI);
  const args = {
    prompt: "CHILD-TASK",
    description: "A job",
    subagent_type: "General-Purpose",
    run_in_background: true,
  };
  tui.model.subagents["CHILD-TASK"] = Array(8).fill(NEVER);
  tui.model.turns.push(...Array(8).fill({ tool: "Agent", args }), { text: "They run in the background" });
  await tui.submit("Delegate this");
  await tui.pane.sees("They run in the background");
  await tui.pane.shows({ agent_status: "working", tokens: { reason: "subagents" } });
  await tui.reload();
  await tui.pane.reaches("done");
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
});
