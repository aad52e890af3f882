// The manifest's panes: opened by a real Herdr when HERDR_BIN is set, else started as Herdr would start them.

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import {
  awkwardHome,
  chatFolder,
  copyPlugin,
  freebuffProgram,
  manifestCommand,
  runAction,
  saveChat,
  setUpHome,
  startFreebuff,
} from "../support/freebuff.ts";
import { startRealHerdr } from "../support/real-herdr.ts";
import { bareEnv, REPO, scratchDir, write } from "../support/scratch.ts";
import { LOADER_VERSIONS, storedLoader } from "../support/stored-loaders.ts";
import { openPane, withVerbs } from "../support/terminal.ts";
import { until } from "../support/until.ts";

const { HERDR_BIN } = process.env;
/** A chat that any process was told to continue counts as open, so another run of these tests needs other ids. */
const [OLDER, OLDEST] = [`a-${process.pid}`, `b-${process.pid}`];

async function openInHerdr(id, { home, project }, root, env, cwd) {
  const herdr = await startRealHerdr(HERDR_BIN, { home });
  const cli = async (...args) => (await promisify(execFile)(HERDR_BIN, ["plugin", ...args], { env: herdr.env })).stdout;
  await herdr.request("workspace.create", { cwd: project, focus: true });
  await cli("link", root);
  await cli("action", "invoke", "freebuff.integration.setup");
  await until(() => existsSync(join(home, ".agents/herdr-freebuff.mjs")));
  const flags = [...Object.entries(env).flatMap((pair) => ["--env", pair.join("=")]), ...(cwd ? ["--cwd", cwd] : [])];
  const opened = await cli("pane", "open", "--plugin", "freebuff.integration", "--entrypoint", id, ...flags);
  return withVerbs(await herdr.attach(opened.match(/"pane_id":"(.*?)"/)[1]));
}

async function open(id, place, { env: extra, cwd } = {}) {
  const root = copyPlugin();
  const env = { FREEBUFF_BIN_PATH: freebuffProgram(), FREEBUFF_CONTROL: join(scratchDir(), "s"), ...extra };
  if (HERDR_BIN) return openInHerdr(id, place, root, env, cwd);
  await runAction("setup", place.home, { root });
  const pane = await openPane(cwd ?? root);
  const context = {
    HERDR_PLUGIN_ROOT: root,
    HERDR_PLUGIN_CONTEXT_JSON: JSON.stringify({ workspace_cwd: place.project }),
  };
  await pane.run({ argv: manifestCommand(id), env: bareEnv(place.home, { ...context, ...env }) });
  return pane;
}

function withChats() {
  const place = awkwardHome();
  saveChat(place, OLDER, { firstPrompt: "Fix\nthe \u001b[2Jlogin", minutesAgo: 200 });
  saveChat(place, OLDEST, { firstPrompt: "Add tests", minutesAgo: 5000 });
  saveChat(place, "c-empty", { messageCount: 0 });
  const namesake = join(place.home, "oss/my project");
  mkdirSync(namesake, { recursive: true });
  saveChat({ ...place, project: namesake }, "d-other-project");
  saveChat(place, "e-unknown-project");
  write(join(chatFolder(place, "e-unknown-project"), "run-state.json"), { output: { type: "error" } });
  return place;
}

async function started(pane) {
  await pane.shows({ agent: "freebuff", agent_status: "idle" });
  return (await pane.screen()).trim().replace(/\s+/g, " ");
}

test("task starts a new chat in the project, or where --cwd says", async () => {
  expect(await started(await open("task", withChats()))).toBe("freebuff in my project");
  const cwd = join(scratchDir(), "chosen");
  mkdirSync(cwd);
  expect(await started(await open("task", withChats(), { cwd }))).toBe("freebuff in chosen");
});

test("resume-last takes the project's newest chat that has messages", async () => {
  expect(await started(await open("resume-last", withChats()))).toBe(`freebuff --continue ${OLDER} in my project`);
});

test("resume-named lists chats by age and first prompt, and asks again after a wrong answer", async () => {
  const pane = await open("resume-named", withChats());
  await pane.sees("Resume which?");
  expect(await pane.screen()).toMatch(/1 +3 h ago +Fix the login *\n +2 +3 days ago +Add tests *\nResume/);
  await pane.type("3\r");
  await pane.waitFor(async () => /No such chat.*\nResume which/.test(await pane.screen()));
  await pane.type("2\r");
  expect(await started(pane)).toBe(`freebuff --continue ${OLDEST} in my project`);
});

test("resume-named takes an id", async () => {
  const pane = await open("resume-named", withChats(), { env: { FREEBUFF_CHAT_ID: OLDEST } });
  expect(await started(pane)).toBe(`freebuff --continue ${OLDEST} in my project`);
});

test("a chat that names its project through a link is that project's", async () => {
  const place = withChats();
  symlinkSync(place.home, join(place.home, "link"));
  saveChat({ ...place, project: join(place.home, "link/my project") }, "f-linked");
  expect(await started(await open("resume-last", place))).toBe("freebuff --continue f-linked in my project");
});

test.each(["resume-last", "resume-named"])("%s, with no chat to offer, says so and starts a new one", async (id) => {
  const pane = await open(id, awkwardHome());
  await pane.sees("No Freebuff chat to resume");
  expect(await started(pane)).toBe("freebuff in my project");
});

test("a chat that is open in another Freebuff is passed over, and refused by its id", async () => {
  const place = withChats();
  await runAction("setup", place.home);
  await startFreebuff(place, { args: ["--continue", OLDER] });
  expect(await started(await open("resume-last", place))).toBe(`freebuff --continue ${OLDEST} in my project`);
  const named = await open("resume-named", place, { env: { FREEBUFF_CHAT_ID: OLDER } });
  await named.sees(`${OLDER} is open in another Freebuff`);
  await (await open("resume-named", place)).sees("Another Freebuff has every chat open");
});

test("resume-named refuses a chat that was opened while its list was up", async () => {
  const place = withChats();
  const pane = await open("resume-named", place);
  await pane.sees("Resume which?");
  await startFreebuff(place, { args: ["--continue", OLDER] });
  await pane.type("1\r");
  await pane.sees(`${OLDER} is open in another Freebuff`);
});

test("a workspace whose folder has been deleted gets a plain message", async () => {
  const { home, project } = awkwardHome();
  rmSync(project, { recursive: true });
  const context = { HERDR_PLUGIN_ROOT: REPO, HERDR_PLUGIN_CONTEXT_JSON: JSON.stringify({ workspace_cwd: project }) };
  const pane = await openPane(REPO);
  await pane.run({ argv: manifestCommand("task"), env: bareEnv(home, context) });
  await pane.sees("The project's folder is gone");
});

test.skipIf(!HERDR_BIN)("a --cwd that is gone gets that message too, and no Freebuff in the home folder", async () => {
  const pane = await open("task", awkwardHome(), { cwd: join(scratchDir(), "gone") });
  await pane.sees("The project's folder is gone");
});

async function setEnabled(home, enabled) {
  const plugin_id = "freebuff.integration";
  if (!HERDR_BIN) return write(join(home, ".config/herdr/plugins.json"), JSON.stringify([{ plugin_id, enabled }]));
  const herdr = await startRealHerdr(HERDR_BIN, { home, client: false });
  await herdr.request("plugin.link", { path: REPO });
  await promisify(execFile)(HERDR_BIN, ["plugin", enabled ? "enable" : "disable", plugin_id], { env: herdr.env });
}

test.each(LOADER_VERSIONS)("with loader %i, Freebuff is silent while the plugin is disabled", async (version) => {
  const place = await setUpHome();
  write(join(place.home, ".agents/herdr-freebuff.mjs"), storedLoader(version, REPO));
  await setEnabled(place.home, false);
  const silent = await startFreebuff(place, { silent: true });
  const hook = JSON.stringify(join(REPO, "src/freebuff/hook.ts"));
  // Once this has settled, the hook has had its chance to start.
  await silent.tell("evaluate", `import(${hook}).then(({ start }) => { start(); globalThis.isTried = true; })`);
  await silent.pane.waitFor(async () => (await silent.tell("evaluate", "globalThis.isTried")).value);
  expect((await silent.tell("evaluate", "Object.assign === nativeAssign")).value).toBe(true);

  await setEnabled(place.home, true);
  await (await startFreebuff(place)).turn();
  expect(silent.pane.requests).toEqual([]);
});

test.each([
  ["task", { FREEBUFF_BIN_PATH: "/no/freebuff" }, "Could not start /no/freebuff"],
  ["resume-named", { FREEBUFF_CHAT_ID: "d-other-project" }, "No chat d-other-project to resume"],
  ["resume-named", { FREEBUFF_CHAT_ID: "--help" }, "No chat --help to resume"],
])("%s, when it cannot start with %j, says why and waits", async (id, env, message) => {
  const pane = await open(id, withChats(), { env });
  await pane.sees("Press Enter to close");
  expect(await pane.screen()).toContain(message);
});
