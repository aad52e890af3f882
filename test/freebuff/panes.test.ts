// The manifest's panes: opened by a real Herdr when HERDR_BIN is set, else started as Herdr would start them.

import { execFile } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { awkwardHome, copyPlugin, freebuffProgram, manifestCommand, runAction, saveChat } from "../support/freebuff.ts";
import { startRealHerdr } from "../support/real-herdr.ts";
import { bareEnv, scratchDir } from "../support/scratch.ts";
import { openPane, withVerbs } from "../support/terminal.ts";
import { until } from "../support/until.ts";

const { HERDR_BIN } = process.env;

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
  saveChat(place, "a-older", { firstPrompt: "Fix\nthe \u001b[2Jlogin", minutesAgo: 200 });
  saveChat(place, "b-oldest", { firstPrompt: "Add tests", minutesAgo: 5000 });
  saveChat(place, "c-empty", { messageCount: 0 });
  saveChat({ ...place, project: "elsewhere" }, "d-other-project");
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
  expect(await started(await open("resume-last", withChats()))).toBe("freebuff --continue a-older in my project");
});

test("resume-named lists chats by age and first prompt, and asks again after a wrong answer", async () => {
  const pane = await open("resume-named", withChats());
  await pane.sees("Resume which?");
  expect(await pane.screen()).toMatch(/1 +3 h ago +Fix the login *\n +2 +3 days ago +Add tests *\nResume/);
  await pane.type("3\r");
  await pane.waitFor(async () => /No such chat.*\nResume which/.test(await pane.screen()));
  await pane.type("2\r");
  expect(await started(pane)).toBe("freebuff --continue b-oldest in my project");
});

test("resume-named takes an id", async () => {
  const pane = await open("resume-named", withChats(), { env: { FREEBUFF_CHAT_ID: "b-oldest" } });
  expect(await started(pane)).toBe("freebuff --continue b-oldest in my project");
});

test.each([
  ["task", withChats, { FREEBUFF_BIN_PATH: "/no/freebuff" }, "Could not start /no/freebuff"],
  ["resume-last", awkwardHome, {}, "No Freebuff chat to resume"],
  ["resume-named", withChats, { FREEBUFF_CHAT_ID: "--help" }, "No chat --help to resume"],
])("%s, when it cannot start, says why and waits", async (id, place, env, message) => {
  const pane = await open(id, place(), { env });
  await pane.sees("Press Enter to close");
  expect(await pane.screen()).toContain(message);
});
