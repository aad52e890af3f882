import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cutTitle } from "../../src/host/titles.ts";
import { fakeHost, pass } from "../support/fake-host.ts";

const command = "sudo env TOKEN=SECRET true";

test.each([
  ["the whole command", `Dangerous command: ${command}`, { command }, "Dangerous command"],
  ["it in quotes and colour", `Allow \`\u001b[31m${command}\u001b[0m\`?`, { command }, "Allow"],
  ["its start, shortened", "Run sudo…?", { command }, "Run"],
  ["its middle", "It sets TOKEN=SECRET. Go on?", { command }, "It sets"],
  ["it as JSON", `bash {"command":"a=\\"SECRET value\\""}`, { command: 'a="SECRET value"' }, "bash"],
  ["its short first line", "Run: k=7\nexport k", { command: "k=7\nexport k" }, "Run"],
  ["a short argument", "Delete a/b?", { paths: [{ path: "a/b" }] }, "Delete"],
  ["a number", "Send the code 4711?", { code: 4711 }, "Send the code"],
  ["nothing but an argument", "Which key is it?", { question: "Which key is it?" }, undefined],
  ["no argument", "Allow this tool to run?", { command, flag: "t", isSafe: true }, "Allow this tool to run?"],
])("a title that has %s is cut before that", (_case, title, args, expected) => {
  expect(cutTitle(title, [args])).toBe(expected);
});

test("wherever a title quotes an argument, nothing of the argument is left", async () => {
  const secrets = fc.stringMatching(/^[0-9][0-9 \n"=/-]{0,120}$/);
  const words = fc.stringMatching(/^[a-z :(`]{0,90}$/);
  const property = fc.property(words, secrets, words, (before, secret, after) => {
    expect(cutTitle(`${before} ${secret} ${after}`, [{ secret }]) ?? "").not.toMatch(/\d/);
  });
  await fc.assert(property, { seed: 22, numRuns: 500 });
});

const title = `Run: ${command}`;
const WAYS_TO_ASK = {
  "a dialog": (host) => void host.ctx.ui.confirm(title),
  "a panel": (host) => void host.ctx.ui.custom(() => {}, { blocked: { message: title } }),
  "the host's event": (host) => host.emit("ui_prompt_start", { kind: "select", title }),
  "the bus": (host) => host.send("herdr:blocked", { active: true, label: title }),
};

test.each(Object.keys(WAYS_TO_ASK))("the command is cut from a question that comes by %s", async (way) => {
  const host = await fakeHost();
  await host.emit("tool_execution_start", { toolCallId: "1", args: { command } });
  await WAYS_TO_ASK[way](host);
  await host.emit("tool_execution_end", { toolCallId: "1" });
  await pass(3000);
  expect([host.herdr.get().display_agent, host.herdr.hidden().message]).toEqual(["atomic · Run", "Run"]);
  expect(JSON.stringify(host.herdr.requests)).not.toContain("SECRET");
});

test.each(Object.keys(WAYS_TO_ASK))("with HERDR_ATOMIC_LABELS=0 no title from %s is sent", async (way) => {
  const host = await fakeHost({ env: { HERDR_ATOMIC_LABELS: "0" } });
  await WAYS_TO_ASK[way](host);
  await pass(3000);
  expect(host.herdr.timeline).toEqual(["idle", "blocked"]);
  expect(JSON.stringify(host.herdr.requests)).not.toContain("Run");
});

test("a subagent's command is cut from the question that its parent asks, and is forgotten with its run", async () => {
  const host = await fakeHost();
  const subagent = await host.load();
  await subagent.emit("tool_execution_start", { toolCallId: "1", args: { command } });
  host.ctx.ui.confirm(title);
  await pass(3000);
  expect(host.herdr.hidden().message).toBe("Run");
  host.ctx.mode = "print";
  await subagent.emit("agent_end");
  host.ctx.ui.confirm(title);
  await pass(3000);
  expect(host.herdr.hidden().message).toBe(title);
});

test("the host's event for a dialog that was cut does not bring the whole title, however late it comes", async () => {
  const host = await fakeHost();
  await host.emit("tool_execution_start", { toolCallId: "1", args: { command } });
  host.ctx.ui.select(title);
  await host.emit("tool_execution_end", { toolCallId: "1" });
  await host.emit("ui_prompt_start", { kind: "select", title });
  await pass(3000);
  expect(host.herdr.hidden().message).toBe("Run");
});
