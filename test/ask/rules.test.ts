import { expect, test } from "vitest";
import { faultInPrompt, hasLeft, isCommand, obstacleIn, readerOf, resultOfRun } from "../../src/ask/rules.ts";

const row = (state, label) => ({ paneId: "w1:p1", agent: "pi", state, label });
const proc = (pid, name, details = {}) => ({ pid, names: [name], stdin: "/dev/pts/1", ...details });

test.each([
  ["the agent", [proc(2, "pi")], "sends"],
  ["the agent in bubblewrap", [proc(2, "bwrap"), proc(3, "pi", { parentPid: 2 })], "sends"],
  ["the agent under a wrapper of its name", [proc(2, "pi"), proc(3, "pi", { parentPid: 2 })], "sends"],
  ["the agent and its tool", [proc(2, "pi"), proc(3, "bash", { parentPid: 2, stdin: "pipe:[7]" })], "sends"],
  ["the agent, where there is no /proc", [{ pid: 2, names: ["node", "pi"] }], "sends"],
  ["Atomic under Pi's name", [proc(2, "atomic")], "sends"],
  ["the agent and its editor", [proc(2, "pi"), proc(3, "vim", { parentPid: 2 })], "needs --unseen"],
  ["tmux", [proc(2, "tmux: client")], "needs --unseen"],
  ["another agent", [proc(2, "kimchi")], "needs --unseen"],
  ["nothing that Herdr lists", [], "needs --unseen"],
  ["a login shell", [proc(1, "-zsh")], "refuses"],
  ["a stopped agent under a wrapper", [proc(2, "bwrap"), proc(3, "pi", { isStopped: true })], "refuses"],
])("with %s in the foreground", (_case, processes, verdict) => {
  const sends = (allowsUnseen) => !obstacleIn(row("idle"), readerOf(processes, "pi"), allowsUnseen);
  expect([sends(false), sends(true)]).toEqual([verdict === "sends", verdict !== "refuses"]);
});

test.each(["working", "blocked", "unknown"])("an agent whose state is %s is sent nothing", (state) => {
  expect(obstacleIn(row(state), { kind: "agent", pid: 2 }, true)).toContain("not idle");
});

test.each([
  ["idle", undefined, 0],
  ["idle", "asks", 0],
  ["idle", "failed", 2],
  ["idle", "stopped", 2],
  ["idle", "a label from a later release", 2],
  ["blocked", "failed", 3],
  ["working", undefined, undefined],
  ["unknown", undefined, undefined],
])("the state %s with the label %s gives %s", (state, label, status) => {
  expect(resultOfRun(row(state, label))?.status).toBe(status);
});

test("an agent has left when another process has its name, but not when its editor opens", () => {
  const reader = { kind: "agent", pid: 2 };
  expect(hasLeft(reader, [proc(9, "pi")], "pi")).toBe(true);
  expect(hasLeft(reader, [proc(2, "pi"), proc(3, "vim", { parentPid: 2 })], "pi")).toBe(false);
});

test.each(["a\rb", "\x1b[201~", "\x03", "a\x7f", "a\x9b", " \n"])("the prompt %j is refused", (prompt) => {
  expect(faultInPrompt(prompt)).toBeDefined();
});

test("a newline and a tab are text", () => {
  expect(faultInPrompt("a\n\tb")).toBeUndefined();
});

test.each([
  ["!ls", "pi", true],
  [" \n\t\u00a0/new", "pi", true],
  ["Read /etc/hosts!\n/too", "pi", false],
  ["exit", "kimchi", true],
  [" N ", "freebuff", true],
  ["new tests, please", "freebuff", false],
  ["n", "pi", false],
])("%j is a command for %s: %s", (prompt, agent, expected) => {
  expect(isCommand(prompt, agent)).toBe(expected);
});
