// Herdr is restarted, and must bring the agent back. A real Herdr is used where it can restore that agent.

import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, PI, prepareHost } from "../support/hosts.ts";
import { gate } from "../support/model.ts";
import { bareEnv, REPO, scratchDir, write } from "../support/scratch.ts";
import { isModern } from "../support/stand-in.ts";
import { openPane, quote } from "../support/terminal.ts";
import { ENTER, launch, startTui } from "../support/tui.ts";

const { HERDR_BIN } = process.env;
const realOneRestores = HERDR_BIN && isModern(execFileSync(HERDR_BIN, ["--version"]).toString().match(/\d\S+/)[0]);

/**
 * Starts the host in a pane whose shell finds it by its bare name, as a restore needs. The shim leaves alone a variable
 * that the restore's command has set, and adds the flags in the file `shim-flags` of the home folder.
 */
async function startRestorable(host, args, { prepare, version, ...options } = {}) {
  const setup = await prepareHost(host, options);
  const prepared = prepare?.(setup);
  const bin = scratchDir();
  const { HOME, ...rest } = setup.env;
  const defaults = Object.entries(rest).map(([name, value]) => `[ -n "$${name}" ] || export ${name}=${quote(value)}\n`);
  const flags = write(join(HOME, "shim-flags"), "");
  const command = `exec ${setup.argv.map(quote).join(" ")} $(cat ${flags}) "$@"`;
  write(join(bin, host.name), `#!/bin/sh\nexport HOME=${HOME}\n${defaults.join("")}${command}\n`, 0o700);
  version ??= realOneRestores || host === PI ? undefined : "0.9.5";
  const pane = await openPane(setup.cwd, { version, tapped: true, PATH: `${bin}:${process.env.PATH}` });
  return launch({ ...setup, env: { ...setup.env, ...prepared?.env } }, pane, { args });
}

/** It stops the model's bash, always or only with `--read-only`. */
const guardWhen = (condition) => `export default (pi) => {
  pi.registerFlag("read-only", { type: "boolean" });
  pi.on("tool_call", ({ toolName }) => (toolName === "bash" && ${condition} ? { block: true } : undefined));
};`;
const GUARDED = ["-e", "guard.ts"];
const writeGuard = ({ cwd }) => write(join(cwd, "guard.ts"), guardWhen("true"));

const offered = ({ pane }) => pane.tapped.findLast(({ resume_argv }) => resume_argv)?.resume_argv;

async function mayRunBash(tui) {
  const marker = join(tui.home, "bash-ran");
  tui.model.turns.push({ tool: "bash", args: { command: `touch ${marker}` } }, { text: "That was tried" });
  await tui.submit("Try bash");
  await tui.pane.sees("That was tried");
  return existsSync(marker);
}

async function restart(tui) {
  await tui.pane.restart(tui);
  await tui.pane.sees("Remember this prompt");
  await tui.pane.shows({ agent: tui.name, tokens: { model: "scripted" } });
}

test.each([ATOMIC, KIMCHI])("$id: it comes back with its chat, and still may not run bash", async (host) => {
  const store = ["--session-dir", join(scratchDir(), "my sessions")];
  const secrets = ["--api-key", "SECRET-key", "--model", "mock/scripted"];
  const yolo = host.bin && host.name === "kimchi" ? ["--yolo"] : [];
  const tui = await startRestorable(host, [...store, ...secrets, ...yolo, "--exclude-tools", "bash"]);
  const { pane } = tui;
  await tui.turn("Remember this prompt");
  await pane.waitFor(() => pane.tapped.some(({ resume_argv }) => resume_argv));
  expect(JSON.stringify(pane.tapped)).not.toMatch(/SECRET|Remember/);
  await restart(tui);

  expect(await mayRunBash(tui)).toBe(false);

  await pane.type("/quit");
  await pane.sees("/quit");
  await pane.type(ENTER);
  await pane.shows({ agent: undefined });
  expect(pane.hidden?.().resume).toBeUndefined();
});

test("pi: Herdr brings it back by the session that we announced", async () => {
  const tui = await startRestorable(PI, []);
  await tui.turn("Remember this prompt");
  const { agent_session } = await tui.pane.get();
  await restart(tui);
  expect((await tui.pane.get()).agent_session).toEqual(agent_session);
});

test("on an older Herdr a signal releases the row", async () => {
  const tui = await startTui(KIMCHI, { version: "0.8.2" });
  process.kill(tui.pid, "SIGTERM");
  await tui.exited();
  expect(tui.pane.timeline).toEqual(["idle", "none"]);
});

test.each([
  ["pi -e guard.ts", PI, GUARDED, writeGuard],
  // Atomic 0.9.15 refuses every extension's flag.
  [
    "pi --read-only",
    PI,
    ["--read-only"],
    ({ extensions }) => write(join(extensions, "guard.ts"), guardWhen(`pi.getFlag("read-only")`)),
  ],
  ...[PI, ATOMIC].map((host) => [
    `${host.name} with a guard in a folder of its own`,
    host,
    [],
    ({ agentDir, cwd }) => {
      cpSync(agentDir, join(cwd, "work"), { recursive: true, verbatimSymlinks: true });
      write(join(cwd, "work/extensions/guard.ts"), guardWhen("true"));
      // The shim keeps the usual folder, so only the command can name this one.
      return { env: { [`${host.name.toUpperCase()}_CODING_AGENT_DIR`]: "work" } };
    },
  ]),
])("%s comes back with its guard", async (_, host, args, prepare) => {
  const tui = await startRestorable(host, args, { prepare, version: realOneRestores ? undefined : "0.9.5" });
  await tui.turn("Remember this prompt");
  await tui.pane.waitFor(() => offered(tui));
  await restart(tui);
  expect(await mayRunBash(tui)).toBe(false);
});

test.runIf(KIMCHI.bin)(
  "a real Kimchi comes back in the mode that shift+tab chose, not in that of its launch",
  async () => {
    const tui = await startRestorable(KIMCHI, ["--yolo"]);
    await tui.turn("Remember this prompt");
    await tui.pane.waitFor(() => offered(tui)?.[1] === "KIMCHI_PERMISSIONS=yolo");
    await tui.pane.type("\x1b[Z");
    await tui.pane.waitFor(() => offered(tui)[1] === "KIMCHI_PERMISSIONS=default");
    await restart(tui);
    tui.model.turns.push({ tool: "bash", args: { command: "touch bash-ran" } });
    await tui.submit("Try bash");
    await tui.pane.reaches("blocked");
    expect(existsSync(join(tui.cwd, "bash-ran"))).toBe(false);
  },
);

/** Herdr's own Pi file on a real Herdr, and otherwise one that behaves like it. */
function besideHerdrsReporter(setup) {
  writeGuard(setup);
  if (HERDR_BIN) execFileSync(HERDR_BIN, ["integration", "install", "pi"], { env: setup.env });
  else cpSync(join(REPO, "test/support/same-source-reporter.ts"), join(setup.extensions, "same-source-reporter.ts"));
}
const NEIGHBOURS = [
  ["alone", writeGuard],
  ["beside Herdr's own reporter", besideHerdrsReporter],
];

/** A question in the middle of a turn and the end of that turn raise one alert each. */
async function expectAlerts(tui, prompt) {
  const { pane } = tui;
  const reply = gate({ tool: "probe_ask", args: {} });
  tui.model.turns.push(reply, { text: "That is answered" });
  await pane.shows({ tokens: { model: "scripted" } });
  await tui.submit(prompt);
  await pane.shows({ agent_status: "working" });
  pane.alerts.length = 0;
  reply.open();
  await pane.raises("pi needs attention");
  await pane.type(ENTER);
  await pane.raises("pi needs attention", "pi finished");
}

test.skipIf(realOneRestores).each(NEIGHBOURS)(
  "an older Herdr does not bring a guarded Pi back bare: %s",
  async (_, prepare) => {
    const tui = await startRestorable(PI, GUARDED, { prepare, version: HERDR_BIN ? undefined : "0.8.2" });
    await tui.turn("Remember this prompt");
    await tui.submit("/herdr-reporter");
    await tui.pane.sees("will not be restored");
    await tui.pane.restart(tui);
    await tui.pane.type("echo at-the-$((1 + 1))nd-shell\r");
    await tui.pane.sees("at-the-2nd-shell");
    expect(await tui.pane.get()).not.toHaveProperty("agent_session.value");
    expect(await tui.pane.get()).not.toHaveProperty("agent", "pi");
  },
);

test.each(NEIGHBOURS)("a guarded Pi alerts after /new, /reload and a handoff: %s", async (_, prepare) => {
  const tui = await startRestorable(PI, GUARDED, { prepare });
  for (const step of [() => {}, tui.newSession, tui.reload, () => tui.pane.handoff()]) {
    await step();
    await expectAlerts(tui, `Ask me after ${step.name || "this"}`);
    expect((await tui.pane.get()).agent_session).toBeUndefined();
  }
});

test.each(NEIGHBOURS)("a guarded and a plain Pi alert in turn, in one pane and one session: %s", async (_, prepare) => {
  let tui = await startRestorable(PI, GUARDED, { prepare });
  await expectAlerts(tui, "Ask me first");
  for (const args of [[], GUARDED]) {
    await tui.quit();
    await tui.pane.shows({ agent: undefined });
    tui = await launch(tui, tui.pane, { args: ["--continue", ...args] });
    await expectAlerts(tui, `Ask me with ${args.length} flags`);
    expect((await tui.pane.get()).agent_session?.source).toBe(args === GUARDED ? undefined : "herdr:pi");
  }
});

test("a Pi that Herdr restores by its session, and that a shim then guards, is still heard", async () => {
  const tui = await startRestorable(PI, [], { prepare: writeGuard });
  await tui.turn("Remember this prompt");
  write(join(tui.home, "shim-flags"), GUARDED.join(" "));
  await restart(tui);
  await tui.pane.shows({ agent_session: undefined });
  await tui.submit("/probe-ask {}");
  await tui.pane.shows({ agent_status: "blocked" });
});

test.runIf(HERDR_BIN).each([
  [GUARDED, undefined],
  [[], "herdr:pi"],
])("`herdr agent start` and `agent prompt` work for pi %j", async (args, source) => {
  const tui = await startRestorable(PI, args, { prepare: writeGuard });
  const { pane } = tui;
  await tui.quit();
  await pane.shows({ agent: undefined });
  const env = bareEnv(scratchDir(), { HERDR_SOCKET_PATH: pane.socketPath });
  const herdr = (...words) => promisify(execFile)(HERDR_BIN, ["agent", ...words], { env });
  await herdr("start", "worker", "--kind", "pi", "--pane", pane.paneId, "--timeout", "100000", "--", ...args);
  await pane.shows({ tokens: { model: "scripted" } });
  const reply = gate();
  tui.model.turns.push(reply);
  const prompted = herdr("prompt", "worker", "Say hello", "--wait");
  await pane.shows({ agent_status: "working" });
  reply.open();
  expect(JSON.parse((await prompted).stdout).result.agent.agent_status).toBe("done");
  expect((await pane.get()).agent_session?.source).toBe(source);
});
