import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { logFolder } from "../../src/log/files.ts";
import { fakeHost, pass, useFakeHerdr } from "../support/fake-host.ts";
import { endHost } from "../support/in-process.ts";
import { logFiles, logText, reportOf, statesIn } from "../support/log.ts";
import { replay } from "../support/replay.ts";
import { onCleanup, REPO, scratchDir, write } from "../support/scratch.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  const fault = {};
  const writeSync = (...args) => (fault.write ?? real.writeSync)(...args);
  return { ...real, writeSync, fault };
});

const folder = () => logFolder(process.env);
const V1 = fs.readFileSync(join(REPO, "test/fixtures/log-format-1.jsonl"), "utf8");

async function askAndFail(host) {
  await host.startRun();
  await host.send("herdr:blocked", { active: true, label: "Deploy?" });
  await pass(2000);
  await host.send("herdr:blocked", { active: false });
  await host.endRun("error", "429 Too many requests");
  await pass(3000);
}

test("the report gives the versions, each state with its cause, a failure's kind and what Herdr showed", async () => {
  await askAndFail(await fakeHost({ version: "0.9.2" }));
  const { status, text } = reportOf();
  expect(status).toBe(0);
  expect(text).toMatch(
    /^== Pane w1:p1 on server \w{4}\nreporter \d\S+, atomic \S+, Node \d\S+ on \w+, Herdr 0\.9\.2\n/,
  );
  expect(statesIn(text)).toEqual(["idle", "working", "blocked", "working", "idle"]);
  expect(text).toMatch(/ blocked .*herdr:blocked.*\n(.*\n)*.* sent blocked.*\n(.*\n)*.*Herdr shows atomic as blocked/);
  expect(text).toMatch(/ idle .*the run ended.*failed: quota\n(.*\n)*.*Herdr shows atomic as done/);
});

test("a report that Herdr answers with ok and drops is seen to have changed nothing", async () => {
  const host = await fakeHost();
  host.herdr.call("pane.report_agent", { source: "herdr:atomic", agent: "atomic", state: "idle", seq: 2 ** 52 });
  await host.startRun();
  await pass(100);
  expect(reportOf().text).toContain("sent working");
  expect(reportOf().text).not.toContain("as working");
});

test("an agent at rest, a long run and a Herdr that stays down each add nothing", async () => {
  const host = await fakeHost();
  for (const begin of [() => {}, host.startRun, () => Object.assign(host.herdr.line, { fault: "down" })]) {
    await begin();
    await pass(70_000);
    const before = logText();
    await pass(180_000);
    expect(logText()).toBe(before);
  }
  expect(reportOf().text).toContain("Herdr does not answer: ECONNREFUSED");
});

test("a swallowed error is logged by its class, code and line, and once while the status stays", async () => {
  const host = await fakeHost();
  host.ctx.isIdle = () => {
    throw Object.assign(new RangeError("in /home/jo"), { code: "EACCES" });
  };
  await host.emit("agent_settled");
  await host.emit("ui_prompt_end");
  await host.emit("agent_settled");
  expect(
    reportOf().text.match(/the reporter met an error, and went on \(RangeError, EACCES, index\.ts:\d+\)/g),
  ).toHaveLength(1);
  expect(logText()).not.toContain("/home/jo");
});

test("an instance that does not report logs nothing", async () => {
  const host = await fakeHost();
  const before = logText();
  const helper = await host.load();
  host.ctx = { ...host.ctx, sessionManager: { ...host.ctx.sessionManager, getSessionId: () => "a subagent's" } };
  await helper.emit("session_start", { reason: "startup" });
  await helper.emit("agent_start");
  expect(logText()).toBe(before);
  await host.send("herdr:busy", { active: true });
  expect(logText().match(/"is":"step".*herdr:busy/g)).toHaveLength(1);
});

test("/herdr-reporter log shows the end of the log, from before a reload too", async () => {
  const host = await fakeHost();
  await askAndFail(host);
  await host.restart("reload");
  const text = await host.command("log");
  expect(text).toMatch(/failed: quota(.*\n)*.*reporting stopped\n.*reporting started/);
  expect(text.split("\n")).toHaveLength(20);
});

test("HERDR_ATOMIC_LOG=0 writes nothing", async () => {
  const host = await fakeHost({ env: { HERDR_ATOMIC_LOG: "0" } });
  await askAndFail(host);
  expect(fs.readdirSync(process.env.HOME)).toEqual([]);
  expect(await host.command("log")).toContain("There is no log");
  expect(reportOf()).toEqual({ status: 1, text: expect.stringContaining("There is no log yet") });
});

test("only the owner can read the log, even if its folder was open to all", async () => {
  fs.mkdirSync(folder(), { recursive: true, mode: 0o755 });
  await fakeHost();
  expect([folder(), ...logFiles()].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("the folder follows XDG_STATE_HOME if that is absolute, and LOCALAPPDATA on Windows", () => {
  const ours = (...base) => join(...base, "herdr-atomic-reporter/log");
  expect(logFolder({ XDG_STATE_HOME: "/state" })).toBe(ours("/state"));
  expect(logFolder({ XDG_STATE_HOME: "state", LOCALAPPDATA: "/local" })).toBe(ours(process.env.HOME, ".local/state"));
  expect(logFolder({ LOCALAPPDATA: "/local" }, "win32")).toBe(ours("/local"));
});

function fillDisk() {
  fs.fault.write = () => {
    throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  };
  onCleanup(() => delete fs.fault.write);
}

test.each([
  ["its folder cannot be made", { before: () => vi.stubEnv("XDG_STATE_HOME", write(join(scratchDir(), "file"), "")) }],
  ["the disk is full", { after: fillDisk }],
  ["its folder has been removed", { after: () => fs.rmSync(folder(), { recursive: true }), staysAway: true }],
])("when %s, every alert comes and nothing is printed", async (_case, { before, after, staysAway }) => {
  const printing = [vi.spyOn(process.stderr, "write"), vi.spyOn(console, "error"), vi.spyOn(console, "log")];
  before?.();
  const host = await fakeHost();
  after?.();
  await askAndFail(host);
  expect(host.herdr.alerts).toEqual(["atomic needs attention", "atomic finished"]);
  for (const spy of printing) expect(spy).not.toHaveBeenCalled();
  if (staysAway) expect(fs.existsSync(folder())).toBe(false);
});

test.each([
  ["the disk had been full", fillDisk],
  ["another process deleted its file", () => fs.rmSync(logFiles()[0])],
])("after %s, the log goes on and can be replayed", async (_case, mishap) => {
  const host = await fakeHost();
  mishap();
  await host.send("herdr:busy", { active: true });
  delete fs.fault.write;
  await pass(2000);
  await askAndFail(host);
  const [{ logged, replayed }] = replay(reportOf().text);
  expect(replayed).toEqual(logged);
  expect(replayed.map(({ state }) => state)).toContain("blocked");
  expect(replayed.at(-1).state).toBe("working");
});

test("with a pane the report shows that pane only, and inside Herdr only on that server", async () => {
  await fakeHost({ name: "kimchi", env: { HERDR_SOCKET_PATH: "/other.sock" } });
  endHost();
  await fakeHost({ name: "pi", herdr: useFakeHerdr().newPane() });
  endHost();
  await fakeHost({ name: "atomic" });
  const hostsIn = (pane) => [...reportOf(pane).text.matchAll(/^reporter \S+ (\w+)/gm)].map(([, name]) => name).sort();
  expect(hostsIn()).toEqual(["atomic", "kimchi", "pi"]);
  expect(hostsIn("w2:p1")).toEqual(["pi"]);
  expect(hostsIn("w1:p1")).toEqual(["atomic"]);
  vi.stubEnv("HERDR_ENV", undefined);
  expect(hostsIn("w1:p1")).toEqual(["atomic", "kimchi"]);
  expect(new Set(reportOf("w1:p1").text.match(/on server \w+/g)).size).toBe(2);
  expect(reportOf("w9:p9")).toEqual({ status: 1, text: expect.stringContaining("nothing on pane w9:p9") });
});

test("a log of format 1 opens and replays", () => {
  write(join(folder(), "old.0.jsonl"), V1);
  const { text } = reportOf("w2:p1");
  expect(statesIn(text).slice(0, 5)).toEqual(["idle", "working", "idle", "working", "blocked"]);
  expect(text).not.toContain("damaged");
  const [{ logged, replayed }] = replay(text);
  expect(replayed.map(({ state }) => state)).toEqual(logged.map(({ state }) => state));
});

test.each([
  ["a torn last line", `${V1}{"at":17`, "damaged or cut short"],
  [
    "junk",
    `\0\xff\n[1]\nnull\n${V1}{"at":1e99,"is":"step","event":{"type":{"toString":0}},"statuses":[null]}`,
    "damaged",
  ],
  ["an unknown format", '{"at":1,"is":"about","format":99}\n{"at":2,"is":"new"}\n', "has format 99"],
  ["escape sequences", `${V1}{"at":1,"is":"note","text":"\\u001b]0;x\\u0007\\u009b2J\\n\`\`\`"}\n`, "?]0;x??2J????"],
])("a file with %s gets a clear line, and the rest is shown", (_case, content, message) => {
  write(join(folder(), "odd.0.jsonl"), content);
  write(join(folder(), "good.0.jsonl"), V1);
  const { status, text } = reportOf();
  expect(status).toBe(0);
  expect(text).toContain(message);
  expect(statesIn(text)).toContain("blocked");
  expect(text).toMatch(/^[ -~\n]*$/);
});
