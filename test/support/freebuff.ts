// Runs the stand-in Freebuff in a pane, with the real hook installed by the real setup action.

import { execFile, execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { createConnection } from "node:net";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { bunPath } from "./bun.ts";
import { bareEnv, onCleanup, REPO, scratchDir, write } from "./scratch.ts";
import { openPane } from "./terminal.ts";

export const TURN_START = "[send-message] Sending message with sdk run config";

/** A screen of the real Freebuff. */
export const screenOf = (name) => readFileSync(join(REPO, "test/fixtures/freebuff-screens", `${name}.txt`), "utf8");

/** The path of the stand-in Freebuff, which is compiled once for each version of its source. */
export function freebuffProgram(name = "freebuff") {
  const source = join(REPO, "test/support/freebuff-program.ts");
  const bun = bunPath("1.3.14");
  const zustand = readFileSync(join(REPO, "node_modules/zustand/package.json"));
  const version = createHash("sha1").update(readFileSync(source)).update(bun).update(zustand).digest("hex");
  const program = join(REPO, "node_modules/.cache", `freebuff-${version}`, name);
  if (!existsSync(program)) {
    const draft = `${program}.${process.pid}`;
    mkdirSync(dirname(program), { recursive: true });
    execFileSync(bun, ["build", "--compile", source, "--outfile", draft], { cwd: scratchDir(), stdio: "pipe" });
    // Another test may have compiled and started it meanwhile. Linux renames a running program whose file is replaced
    // to "freebuff (deleted)", and the loader would not know it.
    spawnSync("ln", [draft, program]);
    rmSync(draft);
  }
  return program;
}

/** Copies the plugin, without node_modules, to a folder whose name needs quoting. */
export function copyPlugin(root = join(scratchDir(), `the "plugin's" $& folder`)) {
  for (const name of ["src", "package.json", "herdr-plugin.toml"])
    cpSync(join(REPO, name), join(root, name), { recursive: true });
  return root;
}

/** A command of the manifest, as Herdr would run it. */
export function manifestCommand(id) {
  const commands = readFileSync(join(REPO, "herdr-plugin.toml"), "utf8").matchAll(/^command = (.*)$/gm);
  return [...commands].map(([, argv]) => JSON.parse(argv)).find((argv) => argv.at(-1) === id);
}

export function runAction(id, home, { root = REPO, env = {} } = {}) {
  const [file, ...args] = manifestCommand(id);
  return new Promise((resolve) =>
    execFile(file, args, { cwd: root, env: bareEnv(home, env) }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

export function awkwardHome(name = `Jo "O'Neil" é`) {
  const home = join(scratchDir(), name);
  const project = join(home, "my project");
  mkdirSync(project, { recursive: true });
  return { home, project };
}

export const chatFolder = ({ home, project }, id) =>
  join(home, ".config/manicode/projects", basename(project), "chats", id);

export function saveChat(place, id, { firstPrompt = "Hello", messageCount = 2, minutesAgo = 0 } = {}) {
  const messages = write(join(chatFolder(place, id), "chat-messages.json"), "not parsed");
  write(join(chatFolder(place, id), "chat-meta.json"), { firstPrompt, messageCount });
  const runState = `{"sessionState":{"fileContext":{"projectRoot":${JSON.stringify(place.project)}, not parsed`;
  write(join(chatFolder(place, id), "run-state.json"), runState);
  const time = new Date(Date.now() - minutesAgo * 60_000);
  utimesSync(messages, time, time);
}

export async function setUpHome(root = REPO) {
  const place = awkwardHome();
  const { status, output } = await runAction("setup", place.home, { root });
  if (status !== 0) throw new Error(output);
  return place;
}

/** Starts the stand-in Freebuff in `pane`, or by default in a new pane of the stand-in for Herdr. */
export async function startFreebuff(place, { args = [], env = {}, name, silent, version = "0.9.2", pane } = {}) {
  pane ??= await openPane(place.project, { version });
  const control = join(scratchDir(), "control.sock");
  const argv = [freebuffProgram(name), ...args];
  const PATH = `${dirname(argv[0])}:${process.env.PATH}`;
  const child = await pane.run({ name, argv, env: bareEnv(place.home, { FREEBUFF_CONTROL: control, PATH, ...env }) });
  const connect = () =>
    new Promise((resolve) => {
      const attempt = createConnection({ path: control }, () => resolve(attempt)).on("error", () => resolve(undefined));
    });
  const socket = await pane.waitFor(connect);
  const replies = createInterface({ input: socket })
    .on("error", () => {})
    [Symbol.asyncIterator]();
  onCleanup(() => socket.destroy());
  if (!silent) await pane.reaches("idle");

  async function tell(...command) {
    socket.write(`${JSON.stringify(command)}\n`);
    const { done, value } = await replies.next();
    if (done) throw new Error(`Freebuff has gone:\n${await pane.screen()}`);
    return JSON.parse(value);
  }
  /** Waits for the backend to be asked for a reply. */
  const replying = () => pane.waitFor(async () => (await tell("nothing")).phase === "replying");
  async function startTurn(prompt = "Hello") {
    await tell("send", prompt);
    await replying();
    await pane.reaches("working");
  }
  /** `ending` is a verb and its arguments. */
  async function endTurn(...ending) {
    const reply = await tell(...(ending.length > 0 ? ending : ["finish"]));
    await pane.reaches("done");
    return reply;
  }
  return {
    ...child,
    ...{ pane, tell, replying, startTurn, endTurn },
    async turn(...ending) {
      await startTurn();
      return endTurn(...ending);
    },
    async quit() {
      await pane.type("\x03");
      return child.exited();
    },
  };
}
