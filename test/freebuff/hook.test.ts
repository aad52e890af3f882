import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  chatFolder,
  copyPlugin,
  freebuffProgram,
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

const IS_WRAPPED = "Object.assign !== nativeAssign";
/** Another Freebuff's whole turn is the measure of "long enough". */
const turnElsewhere = async () => (await startFreebuff(await setUpHome())).turn();

test("a turn, a question, a repair and an exit, with no text sent and nothing printed", async () => {
  const place = await setUpHome();
  const freebuff = await startFreebuff(place, { pane: await openPane(place.project, { tapped: true }) });
  const { pane } = freebuff;
  await freebuff.startTurn("SECRET");
  await freebuff.tell("ask", "SECRET");
  await pane.raises("freebuff needs attention");
  await pane.shows({ agent_status: "blocked", display_agent: "freebuff · question" });
  await pane.handoff();
  await pane.shows({ agent: "freebuff", agent_status: "blocked" });
  await pane.reaches("blocked");
  await freebuff.tell("answer");
  await pane.reaches("working");
  await freebuff.tell("cover", "A screen of our own");
  await freebuff.endTurn("finish", "SECRET");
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
  const { chatId } = await two.turn();
  expect(one.pane.timeline).toEqual(["idle"]);
  await one.tell("resume", chatId);
  await offers(one, "freebuff", "--continue", chatId);
  await one.turn();
  await two.turn();
  expect([one.pane.timeline, two.pane.timeline]).toEqual([ONE_TURN, [...ONE_TURN, "working", "done"]]);
});

test("the restore command follows --continue, /new, /history and a change of project", async () => {
  const place = await setUpHome();
  for (const id of [OLD, OLDER]) saveChat(place, id);
  const freebuff = await startFreebuff(place, { args: ["--continue", OLD] });
  const { pane, tell } = freebuff;
  await offers(freebuff, "freebuff", "--continue", OLD);
  await freebuff.turn();

  await tell("newChat");
  await offers(freebuff, "true");
  const { chatId } = await freebuff.turn();
  await offers(freebuff, "freebuff", "--continue", chatId);

  // An earlier process with our pid went from this chat to another.
  const stale = { pid: freebuff.pid, msg: "Loaded chat state from chat directory", data: { chatId: OLD } };
  write(join(chatFolder(place, OLDER), "log.jsonl"), `${JSON.stringify(stale)}\n`);
  await tell("resume", OLDER);
  await offers(freebuff, "freebuff", "--continue", OLDER);
  await freebuff.turn();
  const named = pane.requests.flatMap(({ resume_argv }) => resume_argv?.[2] ?? []);
  expect(named.filter((id, index) => id !== named[index - 1])).toEqual([OLD, chatId, OLDER]);

  const other = { ...place, project: join(scratchDir(), "other") };
  mkdirSync(other.project);
  await tell("resume", chatId);
  await tell("chdir", other.project);
  saveChat(other, chatId);
  await offers(freebuff, "freebuff", "--continue", chatId, "--cwd", other.project);
  await freebuff.turn();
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
  await freebuff.pane.waitFor(async () => (await freebuff.tell("nothing")).typed.endsWith("\r"));
  await freebuff.turn();
  await freebuff.pane.waitFor(() => freebuff.pane.requests.some(({ resume_argv }) => resume_argv));
  freebuff.pane.stopSweeping();
  process.kill(freebuff.pid, "SIGHUP");
  await freebuff.exited();
  expect(freebuff.pane.timeline.at(-1)).toBe(last);
});

test("junk in the log starts no turn, and a deleted config folder stops no later one", async () => {
  const place = await setUpHome();
  const freebuff = await startFreebuff(place);
  await freebuff.tell("log", 7);
  const { chatId } = await freebuff.tell("log", `${TURN_START} (not quite)`);
  const log = join(chatFolder(place, chatId), "log.jsonl");
  const escaping = { pid: freebuff.pid, msg: "Loaded chat state from chat directory", data: { chatId: "../.." } };
  appendFileSync(log, `not JSON\nnull\n{"pid":\n\xff\n${JSON.stringify(escaping)}\n${"x".repeat(5_000_000)}\n`);
  await freebuff.turn();
  await offers(freebuff, "freebuff", "--continue", chatId);
  rmSync(join(place.home, ".config"), { recursive: true });
  await offers(freebuff, "true");
  await freebuff.turn();
  expect(freebuff.pane.timeline).toEqual([...ONE_TURN, "working", "done"]);
});

/** A `herdr` that lists the plugin at `root`, and writes any other command to `alert`. */
function herdrListing(root) {
  const dir = scratchDir();
  const listing = write(join(dir, "listing"), { result: { plugins: [{ plugin_root: root }] } });
  const script = `#!/bin/sh\nif [ "$1" = plugin ]; then cat ${listing}; else echo "$@" > ${dir}/alert; fi`;
  return { env: { HERDR_BIN_PATH: write(join(dir, "herdr"), script, 0o700) }, alert: join(dir, "alert") };
}

test.each(["is gone", "is still there"])("after an update the new code runs, when the old folder %s", async (fate) => {
  const old = copyPlugin();
  const place = await setUpHome(old);
  if (fate === "is gone") rmSync(old, { recursive: true });
  else write(join(old, "src/freebuff/hook.ts"), "export function start() {}");
  const freebuff = await startFreebuff(place, herdrListing(copyPlugin()));
  await freebuff.turn();
  expect(freebuff.pane.timeline).toEqual(ONE_TURN);
});

test("a hook that does not load raises an alert, and Freebuff runs on", async () => {
  const root = copyPlugin();
  const place = await setUpHome(root);
  write(join(root, "src/freebuff/hook.ts"), "throw new Error('Broken');");
  const { env, alert } = herdrListing(root);
  const freebuff = await startFreebuff(place, { env, silent: true });
  await freebuff.pane.waitFor(
    () => existsSync(alert) && readFileSync(alert, "utf8").includes("did not load: Error: Broken"),
  );
  expect(await freebuff.quit()).toBe(0);
});

test.each([
  ["/opt/my freebuff", ["env", "FREEBUFF_BIN_PATH=/opt/my freebuff", "/opt/my freebuff", "--continue", OLD]],
  ["/opt/a=b/freebuff", undefined],
  ["/opt/it's/freebuff", undefined],
])("with FREEBUFF_BIN_PATH=%s, the resume command is %j", async (FREEBUFF_BIN_PATH, command) => {
  const place = await setUpHome();
  saveChat(place, OLD);
  const freebuff = await startFreebuff(place, { args: ["--continue", OLD], env: { FREEBUFF_BIN_PATH } });
  await freebuff.turn();
  await freebuff.pane.raises("freebuff finished");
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
  await freebuff.tell("log", TURN_START);
  await turnElsewhere();
  expect(freebuff.pane.screen().trim()).toMatch(/^freebuff *\nin my project$/);
  // A hook that has a pane cannot know that its socket will never answer.
  expect((await freebuff.tell("evaluate", IS_WRAPPED)).value).toBe(Boolean(options.env?.HERDR_SOCKET_PATH));
  await freebuff.tell("send", "Hello");
  await turnElsewhere();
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
  await turnElsewhere();
  expect(herdr.requests).toEqual([]);
});

test("a Freebuff that another agent has started in its pane sends nothing", async () => {
  const place = await setUpHome();
  const pane = await openPane(place.project, { version: "0.9.2" });
  const HERDR_ATOMIC_OWNER = JSON.stringify({ pane: `${pane.socketPath} ${pane.paneId}`, pid: process.pid });
  const nested = await startFreebuff(place, { pane, env: { HERDR_ATOMIC_OWNER }, silent: true });
  await nested.tell("send", "Hello");
  await turnElsewhere();
  expect(await nested.quit()).toBe(0);
  expect(pane.requests).toEqual([]);
});

test.each(LOADER_VERSIONS)("a stored loader of version %i runs this code, and refresh renews it", async (version) => {
  const place = await setUpHome();
  const path = join(place.home, ".agents/herdr-freebuff.mjs");
  const current = readFileSync(path, "utf8");
  write(path, storedLoader(version, REPO) + FOLDER_NOTE);
  const freebuff = await startFreebuff(place);
  await freebuff.startTurn();
  await freebuff.tell("ask");
  await freebuff.pane.raises("freebuff needs attention");
  await freebuff.tell("answer");
  await freebuff.pane.reaches("working");
  await freebuff.endTurn();
  await freebuff.pane.raises("freebuff needs attention", "freebuff finished");
  expect(freebuff.pane.timeline).toEqual(["idle", "working", "blocked", "working", "done"]);
  expect(await runAction("refresh", place.home)).toMatchObject({ status: 0 });
  expect(readFileSync(path, "utf8")).toBe(current);
});

test("the wrapper of Object.assign changes no result and no error, and outlives a state that it cannot read", async () => {
  const freebuff = await startFreebuff(await setUpHome());
  const results = (assign) => {
    const unreadable = {
      get messages() {
        throw new Error("Unreadable");
      },
    };
    const target = {};
    const calls = [
      () => assign(target, { a: 1 }, { a: 2, b: 3 }) === target && target,
      () => assign([], "ab", null),
      () => assign(1, undefined, undefined),
      () => assign(),
      () => assign(null, {}, {}),
      () => assign(Object.freeze({}), {}, { a: 1 }),
      () => assign({}, {}, unreadable),
      () => assign(unreadable, {}, { askUserState: null }) === unreadable,
      () => [assign.name, assign.length, Object.keys(Object)],
    ];
    return calls.map((call) => {
      try {
        return call();
      } catch (error) {
        return `${error}`;
      }
    });
  };
  const evaluate = async (code) => (await freebuff.tell("evaluate", code)).value;
  expect(await evaluate(IS_WRAPPED)).toBe(true);
  expect(await evaluate(`(${results})(Object.assign)`)).toEqual(await evaluate(`(${results})(nativeAssign)`));
  await freebuff.turn();
  expect(freebuff.pane.timeline).toEqual(ONE_TURN);
});
