import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  BUSY,
  chatFolder,
  copyPlugin,
  FINISH,
  freebuffProgram,
  IDLE,
  QUESTION,
  runAction,
  saveChat,
  setUpHome,
  startFreebuff,
  TURN_START,
} from "../support/freebuff.ts";
import { MISHAPS } from "../support/mishaps.ts";
import { bareEnv, onCleanup, REPO, scratchDir, write } from "../support/scratch.ts";
import { startStandIn } from "../support/stand-in.ts";
import { FOLDER_NOTE, LOADER_VERSIONS, storedLoader } from "../support/stored-loaders.ts";
import { openPane } from "../support/terminal.ts";

const ONE_TURN = ["idle", "working", "done"];
const [OLD, OLDER] = ["2020-02-02T08-19-00.767Z", "2020-01-01T08-19-00.767Z"];
const offers = ({ pane }, ...argv) => pane.waitFor(() => `${pane.hidden().resume}` === `${argv}`);

/** With the screen left idle, only the log can have started this turn. The screen then ends it. */
async function turnFromLog({ tell, pane }) {
  const reply = await tell("log", TURN_START);
  await pane.reaches("working");
  await tell("log", FINISH);
  await pane.reaches("done");
  return reply;
}

test("a turn, a question, a repair and an exit, with no text sent and nothing printed", async () => {
  const place = await setUpHome();
  const freebuff = await startFreebuff(place, { pane: await openPane(place.project, { tapped: true }) });
  const { pane } = freebuff;
  await freebuff.startTurn();
  await freebuff.tell("log", { msg: "Start agent base step 1 (Prompt: SECRET)", data: { key: "SECRET" } });
  await freebuff.draw(`  SECRET\n${QUESTION}`);
  await pane.notifies("freebuff needs attention");
  await pane.shows({ agent_status: "blocked", display_agent: "freebuff · question" });
  await pane.handoff();
  await pane.shows({ agent: "freebuff", agent_status: "blocked" });
  await pane.reaches("blocked");
  await freebuff.draw(BUSY);
  await pane.reaches("working");
  await freebuff.draw("A screen of our own");
  await freebuff.tell("log", FINISH);
  await pane.reaches("done");
  expect((await pane.screen()).trim()).toBe("A screen of our own");
  await MISHAPS["a nested agent's session"](pane);
  expect(await freebuff.quit()).toBe(0);
  await pane.shows({ agent_status: "unknown", agent_session: undefined });
  expect(pane.timeline.filter((step) => step !== "none").join(" ")).toMatch(/^idle working (blocked )+working done/);
  expect(pane.tapped.map(({ state }) => state)).toContain("blocked");
  expect(JSON.stringify(pane.tapped)).not.toContain("SECRET");
});

test("two Freebuffs in one project never mix, even in one chat", async () => {
  const place = await setUpHome();
  const [one, two] = [await startFreebuff(place), await startFreebuff(place)];
  await two.tell("newChat");
  const { chatId } = await turnFromLog(two);
  expect(one.pane.timeline).toEqual(["idle"]);
  saveChat(place, chatId);
  await one.tell("resume", chatId);
  await offers(one, "freebuff", "--continue", chatId);
  await turnFromLog(one);
  await turnFromLog(two);
  expect([one.pane.timeline, two.pane.timeline]).toEqual([ONE_TURN, [...ONE_TURN, "working", "done"]]);
});

test("the row and its resume command follow --continue, /new, /history and a change of project", async () => {
  const place = await setUpHome();
  for (const id of [OLD, OLDER]) saveChat(place, id);
  const freebuff = await startFreebuff(place, { args: ["--continue", OLD] });
  const { pane, tell } = freebuff;
  await offers(freebuff, "freebuff", "--continue", OLD);
  await turnFromLog(freebuff);

  await tell("newChat");
  const { chatId } = await turnFromLog(freebuff);
  await offers(freebuff, "true");

  // An earlier process with our pid left this chat in the middle of a turn.
  write(join(chatFolder(place, OLDER), "log.jsonl"), `${JSON.stringify({ ...TURN_START, pid: freebuff.pid })}\n`);
  await tell("resume", OLDER);
  await offers(freebuff, "freebuff", "--continue", OLDER);
  expect(pane.timeline.at(-1)).toBe("done");
  await turnFromLog(freebuff);

  const other = { ...place, project: join(scratchDir(), "other") };
  mkdirSync(other.project);
  await tell("resume", chatId);
  await tell("chdir", other.project);
  saveChat(other, chatId);
  await offers(freebuff, "freebuff", "--continue", chatId, "--cwd", other.project);
  await turnFromLog(freebuff);
  expect(pane.timeline).toEqual(["idle", ...Array(4).fill(["working", "done"]).flat()]);
  await freebuff.quit();
  expect(pane.hidden()).toEqual({});
});

test.each([
  ["0.9.2", "done"],
  ["0.8.2", "none"],
])("on Herdr %s, a hang-up leaves the row at %s", async (version, last) => {
  const place = await setUpHome();
  const freebuff = await startFreebuff(place, { version });
  await freebuff.pane.type("a prompt\r");
  await freebuff.draw(IDLE);
  const { chatId } = await turnFromLog(freebuff);
  saveChat(place, chatId);
  await freebuff.pane.waitFor(() => freebuff.pane.requests.some(({ resume_argv }) => resume_argv));
  freebuff.pane.stopSweeping();
  process.kill(freebuff.pid, "SIGHUP");
  await freebuff.exited();
  expect(freebuff.pane.timeline.at(-1)).toBe(last);
});

test("junk in the log starts no turn, and a deleted config folder stops no later one", async () => {
  const place = await setUpHome();
  const freebuff = await startFreebuff(place);
  const { log, chatId } = await freebuff.tell("log", { msg: `${TURN_START.msg} (not quite)` }, { msg: 7 });
  const escaping = { pid: freebuff.pid, msg: "Loaded chat state from chat directory", data: { chatId: "../.." } };
  appendFileSync(log, `not JSON\nnull\n{"pid":\n\xff\n${JSON.stringify(escaping)}\n${"x".repeat(5_000_000)}\n`);
  saveChat(place, chatId);
  await offers(freebuff, "freebuff", "--continue", chatId);
  await turnFromLog(freebuff);
  rmSync(join(place.home, ".config"), { recursive: true });
  await offers(freebuff, "true");
  await turnFromLog(freebuff);
  expect(freebuff.pane.timeline).toEqual([...ONE_TURN, "working", "done"]);
});

/** A `herdr` that lists the plugin at `root`, and writes any other command to `toast`. */
function herdrListing(root) {
  const dir = scratchDir();
  const listing = write(join(dir, "listing"), { result: { plugins: [{ plugin_root: root }] } });
  const script = `#!/bin/sh\nif [ "$1" = plugin ]; then cat ${listing}; else echo "$@" > ${dir}/toast; fi`;
  return { env: { HERDR_BIN_PATH: write(join(dir, "herdr"), script, 0o700) }, toast: join(dir, "toast") };
}

test.each(["is gone", "is still there"])("after an update the new code runs, when the old folder %s", async (fate) => {
  const old = copyPlugin();
  const place = await setUpHome(old);
  if (fate === "is gone") rmSync(old, { recursive: true });
  else write(join(old, "src/freebuff/hook.ts"), "export function start() {}");
  const freebuff = await startFreebuff(place, herdrListing(copyPlugin()));
  await turnFromLog(freebuff);
  expect(freebuff.pane.timeline).toEqual(ONE_TURN);
});

test("a hook that does not load raises a toast, and Freebuff runs on", async () => {
  const root = copyPlugin();
  const place = await setUpHome(root);
  write(join(root, "src/freebuff/hook.ts"), "throw new Error('Broken');");
  const { env, toast } = herdrListing(root);
  const freebuff = await startFreebuff(place, { env, silent: true });
  await freebuff.pane.waitFor(
    () => existsSync(toast) && readFileSync(toast, "utf8").includes("did not load: Error: Broken"),
  );
  expect(await freebuff.quit()).toBe(0);
});

test("an error is marked with its kind, and Esc as stopped", async () => {
  const freebuff = await startFreebuff(await setUpHome());
  const failure = (error, msg = "Agent execution failed") => ({ msg, data: { error } });
  const rows = [];
  for (const lines of [
    [failure({ statusCode: 402, message: "SECRET" }), failure({ message: "SECRET" }, "SDK client.run() failed")],
    [failure({ statusCode: 401, message: "SECRET" })],
    [failure({ message: "SECRET" })],
    [failure({ message: "user-interrupt" })],
  ]) {
    await freebuff.startTurn();
    await freebuff.tell("log", ...lines);
    await freebuff.draw(IDLE);
    await freebuff.pane.reaches("done");
    rows.push(freebuff.pane.get().display_agent);
  }
  expect(rows).toEqual([
    "freebuff · failed: quota",
    "freebuff · failed: login",
    "freebuff · failed",
    "freebuff · stopped",
  ]);
  expect(JSON.stringify(freebuff.pane.requests)).not.toContain("SECRET");
});

test("a key makes the hook look at the screen, where a message may be waiting to be sent", async () => {
  const freebuff = await startFreebuff(await setUpHome());
  await freebuff.draw(IDLE);
  const looks = () => freebuff.pane.requests.filter(({ method }) => method === "pane.read").length;
  await freebuff.pane.type("\r");
  await freebuff.pane.waitFor(() => looks() >= 5);
  await freebuff.draw("┌───┐\n│ Enter: take over  Esc: back to draft │\n└───┘");
  await freebuff.pane.notifies("freebuff needs attention");
  expect(freebuff.pane.timeline).toEqual(["idle", "blocked"]);
});

test.each([
  ["/opt/my freebuff", ["env", "FREEBUFF_BIN_PATH=/opt/my freebuff", "/opt/my freebuff", "--continue", OLD]],
  ["/opt/a=b/freebuff", undefined],
  ["/opt/it's/freebuff", undefined],
])("with FREEBUFF_BIN_PATH=%s, the resume command is %j", async (FREEBUFF_BIN_PATH, command) => {
  const place = await setUpHome();
  saveChat(place, OLD);
  const freebuff = await startFreebuff(place, { args: ["--continue", OLD], env: { FREEBUFF_BIN_PATH } });
  await turnFromLog(freebuff);
  await freebuff.pane.notifies("freebuff finished");
  expect(freebuff.pane.hidden().resume).toEqual(command);
});

test.each([
  ["outside Herdr", { env: { HERDR_ENV: "" } }],
  ["in another program", { name: "codebuff" }],
  ["with the plugin removed", { env: { HERDR_BIN_PATH: "/bin/false" }, removed: true }],
  ["with no socket", { env: { HERDR_SOCKET_PATH: "/no/such.sock" } }],
])("%s, nothing is sent or printed and Freebuff exits cleanly", async (_name, options) => {
  const root = copyPlugin();
  const place = await setUpHome(root);
  if (options.removed) rmSync(root, { recursive: true });
  const freebuff = await startFreebuff(place, { ...options, silent: true });
  // Another Freebuff's whole turn is the measure of "long enough".
  await freebuff.tell("log", TURN_START);
  await turnFromLog(await startFreebuff(await setUpHome()));
  expect(freebuff.pane.screen().trim()).toMatch(/^freebuff *\nin my project$/);
  expect(await freebuff.quit()).toBe(0);
  expect(freebuff.pane.requests).toEqual([]);
});

test("a helper process with no terminal sends nothing", async () => {
  const place = await setUpHome();
  const herdr = await startStandIn();
  const env = bareEnv(place.home, { ...herdr.env, FREEBUFF_CONTROL: join(scratchDir(), "s") });
  const helper = spawn(freebuffProgram(), { env, cwd: place.project });
  onCleanup(() => helper.kill("SIGKILL"));
  await once(helper.stdout, "data");
  await turnFromLog(await startFreebuff(place));
  expect(herdr.requests).toEqual([]);
});

test("a Freebuff that another agent has started in its pane sends nothing", async () => {
  const place = await setUpHome();
  const pane = await openPane(place.project, { version: "0.9.2" });
  const HERDR_ATOMIC_OWNER = JSON.stringify({ pane: `${pane.socketPath} ${pane.paneId}`, pid: process.pid });
  const nested = await startFreebuff(place, { pane, env: { HERDR_ATOMIC_OWNER }, silent: true });
  await nested.tell("log", TURN_START);
  await turnFromLog(await startFreebuff(await setUpHome()));
  expect(await nested.quit()).toBe(0);
  expect(pane.requests).toEqual([]);
});

test.each(LOADER_VERSIONS)("a stored loader of version %i runs this code, and refresh renews it", async (version) => {
  const place = await setUpHome();
  const path = join(place.home, ".agents/herdr-freebuff.mjs");
  const current = readFileSync(path, "utf8");
  write(path, storedLoader(version, REPO) + FOLDER_NOTE);
  const freebuff = await startFreebuff(place);
  await turnFromLog(freebuff);
  expect(freebuff.pane.timeline).toEqual(ONE_TURN);
  expect(await runAction("refresh", place.home)).toMatchObject({ status: 0 });
  expect(readFileSync(path, "utf8")).toBe(current);
});

test.each([
  ["\x1b", "stopped"],
  ["\x1b[27u", "stopped"],
  ["\x1b[A", "failed"],
])("after the key %j, a reply that never began is marked %s", async (key, mark) => {
  const freebuff = await startFreebuff(await setUpHome());
  await freebuff.startTurn();
  await freebuff.pane.type(key);
  await freebuff.pane.waitFor(async () => (await freebuff.tell("nothing")).lastKey === key);
  await freebuff.tell("log", { msg: "Agent execution failed", data: { error: { message: "No output generated." } } });
  await freebuff.endTurn();
  expect(freebuff.pane.get().state_labels?.done).toBe(mark);
});
