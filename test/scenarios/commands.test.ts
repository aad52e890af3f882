// Commands that outlive their tool call, and a tool that waits in the browser, in a real TUI.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bunPath, OLD_BUNS } from "../support/bun.ts";
import { ATOMIC, KIMCHI } from "../support/hosts.ts";
import { BAD_REQUEST, onceWorking } from "../support/model.ts";
import { write } from "../support/scratch.ts";
import { startTui } from "../support/tui.ts";

const ONE_SPAN = ["idle", "working", "done"];
const WAITS_FOR_A_COMMAND = { agent_status: "working", tokens: { reason: "command" } };
/** It runs until the test makes the file `go`, or removes the folder. */
const SCRIPT = 'while [ -d "$HOME" ] && [ ! -e "$HOME/go" ]; do sleep 0.1; done; touch "$HOME/ended"';

/** Has the model call a tool that runs `SCRIPT`, under a name that tells its kind, and then end its turn. */
async function startCommand(
  tui,
  name,
  { tool = "bash", args = {}, reply = { text: "It runs in the background" } } = {},
) {
  write(join(tui.cwd, name), SCRIPT);
  tui.model.turns.push({ tool, args: { command: `sh ${name}`, ...args } }, reply);
  await tui.submit("Run it");
}

async function expectOneSpanUntilItEnds(tui) {
  await tui.pane.sees("It runs in the background");
  await tui.pane.shows(WAITS_FOR_A_COMMAND);
  write(join(tui.home, "go"), "");
  await tui.pane.raises(`${tui.name} finished`);
  expect(existsSync(join(tui.home, "ended"))).toBe(true);
  expect(tui.pane.timeline).toEqual(ONE_SPAN);
}

const TOOLS = `
  const tool = (name, execute) => pi.registerTool({
    name, label: name, description: name, parameters: { type: "object", properties: {} },
    execute: async (_id, args) => ({ content: [{ type: "text", text: await execute(args) }], details: {} }),
  });
  tool("background", async ({ command }) => {
    const child = (await import("node:child_process")).spawn("sh", ["-c", command]);
    child.stdout.resume();
    child.on("close", () => pi.sendMessage({ customType: "exit", content: "Over" }, { triggerTurn: true }));
    return "Started";
  });
  tool("review", async () => {
    const [{ createServer }, { writeFileSync }] = [await import("node:http"), await import("node:fs")];
    const { promise, resolve } = Promise.withResolvers();
    const server = createServer(({ url }, response) => response.end("", () => url === "/approve" && resolve("Approved")));
    server.listen(0, "127.0.0.1", () => writeFileSync(process.env.HOME + "/port", String(server.address().port)));
    return promise;
  });`;

// The forks are Bun programs, and Bun has its own `child_process` and `http`.
test.each([["Node", undefined], ...OLD_BUNS.map((version) => [`Bun ${version}`, bunPath(version)])])(
  "on %s, a page is a question, a banner ends the wait for a command, and a job is work until it ends",
  async (_name, runtime) => {
    const tui = await startTui({ ...KIMCHI, bin: undefined, runtime }, { neighbours: { after: TOOLS } });
    const { pane, model } = tui;
    write(join(tui.cwd, "a.sh"), `echo "Listening on http://localhost:3000"; sleep 1; exec cat`);
    model.turns.push(onceWorking(pane, { tool: "review" }), { tool: "background", args: { command: "sh a.sh" } });
    await tui.submit("Review it");
    await pane.shows({ agent_status: "blocked", tokens: { reason: "browser" } });
    const port = readFileSync(join(tui.home, "port"), "utf8");
    await fetch(`http://127.0.0.1:${port}/approve`, { headers: { "user-agent": "Mozilla/5.0" } });
    await pane.reaches("done");

    await startCommand(tui, "test.sh", { tool: "background" });
    await pane.shows(WAITS_FOR_A_COMMAND);
    write(join(tui.home, "go"), "");
    await pane.reaches("done");
    expect(existsSync(join(tui.home, "ended"))).toBe(true);
    expect(pane.timeline).toEqual(["idle", "working", "blocked", "working", "done", "working", "done"]);
  },
);

test.skipIf(!KIMCHI.bin)("Kimchi: a job that it moves to the background is work until it ends", async () => {
  const tui = await startTui(KIMCHI);
  await startCommand(tui, "test.sh");
  await expectOneSpanUntilItEnds(tui);
});

test.skipIf(!KIMCHI.bin).each([
  ["a server", "serve.sh", undefined],
  ["a job, after a run that fails,", "test.sh", BAD_REQUEST],
])("Kimchi: %s is not waited for", async (_name, name, reply) => {
  const tui = await startTui(KIMCHI);
  await startCommand(tui, name, { reply });
  await tui.pane.raises("kimchi finished");
  expect(existsSync(join(tui.home, "ended"))).toBe(false);
  expect(tui.pane.timeline).toEqual(ONE_SPAN);
});

// Either sign will do, so that an Atomic that renames one of them fails these tests and does not skip them.
const NOTE_TASKS = `pi.on("session_start", async (_event, ctx) => {
  const canWait = pi.getAllTools().some(({ name, parameters }) => name === "bash" && parameters.properties.wait);
  if (canWait || ctx.getAgentTaskHost) (await import("node:fs")).writeFileSync(process.env.HOME + "/has-tasks", "");
});`;

test.skipIf(!ATOMIC.bin).for([
  ["that it moves to the background", {}],
  ["that the model puts in the background", { wait: { kind: "background" } }],
])("Atomic: a job %s is work until it ends", async ([_name, args], { skip }) => {
  const tui = await startTui(ATOMIC, { neighbours: { before: NOTE_TASKS } });
  skip(!existsSync(join(tui.home, "has-tasks")), "This Atomic has no tasks.");
  await startCommand(tui, "test.sh", { args });
  await expectOneSpanUntilItEnds(tui);
});

// A real heartbeat takes 15 minutes to come, so this sends one with the options that Atomic gives its own.
const BEATS = `pi.on("session_start", async () => {
  const { existsSync, rmSync } = await import("node:fs");
  setInterval(() => {
    if (!existsSync(process.env.HOME + "/beat")) return;
    rmSync(process.env.HOME + "/beat");
    const options = { triggerTurn: true, deliverAs: "steer", persistWhenStreaming: true };
    pi.sendMessage({ customType: "task-heartbeat", content: "Still running", display: true }, options);
  }, 100).unref();
});`;

test.skipIf(!ATOMIC.bin)("Atomic: a heartbeat's run shows nothing unless it calls a tool", async () => {
  const tui = await startTui(ATOMIC, { neighbours: { after: BEATS } });
  await tui.turn();
  tui.model.turns.push({ text: "All is well" });
  write(join(tui.home, "beat"), "");
  await tui.pane.sees("All is well");
  expect(tui.pane.timeline).toEqual(ONE_SPAN);

  tui.model.turns.push({ tool: "bash", args: { command: "true" } }, onceWorking(tui.pane, { text: "I have looked" }));
  write(join(tui.home, "beat"), "");
  await tui.pane.sees("I have looked");
  await tui.pane.reaches("done");
  expect(tui.pane.timeline).toEqual([...ONE_SPAN, "working", "done"]);
});
