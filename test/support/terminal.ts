// Runs a program in a pane: that of a private Herdr when HERDR_BIN is set, else a pseudo-terminal beside the stand-in.

import { existsSync, readFileSync } from "node:fs";
import { createConnection } from "node:net";
import { join } from "node:path";
import { openPty } from "./pty.ts";
import { startRealHerdr } from "./real-herdr.ts";
import { onCleanup, scratchDir, unless, write } from "./scratch.ts";
import { listen, paneEnv, startStandIn } from "./stand-in.ts";
import { stepsOf, until } from "./until.ts";

export const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

function withShell(pane, socketPath, cwd, PATH = process.env.PATH) {
  const startShell = () => openPty("/bin/sh", [], { cwd, env: { ...paneEnv(socketPath, pane.paneId), PATH } });
  let shell = startShell();
  const { newPane } = pane;
  return Object.assign(pane, {
    socketPath,
    type: (text) => shell.type(text),
    screen: () => shell.screen(),
    newPane: (dir) => withShell(newPane(), socketPath, dir),
    /** As Herdr does: it hangs up on the pane, starts a new shell there, and types the command that it has stored. */
    async restart(running) {
      pane.stopSweeping();
      const session = pane.get().agent_session?.value;
      process.kill(running.pid, "SIGHUP");
      await running.exited();
      const command = pane.hidden().resume ?? (session && ["pi", "--session", session]);
      pane.handoff();
      shell = startShell();
      if (!command) return;
      const program = command.find((word) => word !== "env" && !word.includes("="));
      pane.setProcess(program, {}, shell.pid);
      // The program takes the shell's pid, which is the only one that the stand-in knows.
      shell.type(`exec ${command.map(quote).join(" ")}\r`);
    },
  });
}

async function standInPane(cwd, options) {
  const herdr = await startStandIn(options);
  return withShell(herdr, herdr.socketPath, cwd, options.PATH);
}

/** With a `version` the pane is always the stand-in's, because a real Herdr cannot play another version. */
export async function openPane(cwd, options = {}) {
  const bin = options.version ? undefined : process.env.HERDR_BIN;
  const pane = withVerbs(
    bin
      ? await (await startRealHerdr(bin, { env: { PATH: options.PATH ?? process.env.PATH } })).newPane(cwd)
      : await standInPane(cwd, options),
  );
  if (options.tapped) await tap(pane);
  return pane;
}

/** Puts a relay before Herdr, so that `pane.tapped` has every request of the programs that are then run. */
async function tap(pane) {
  pane.tapped = [];
  pane.tapEnv = { HERDR_SOCKET_PATH: join(scratchDir(), "tap.sock") };
  await listen(pane.tapEnv.HERDR_SOCKET_PATH, (line, socket) => {
    pane.tapped.push(JSON.parse(line).params);
    const herdr = createConnection({ path: pane.socketPath }).on("error", () => socket.destroy());
    socket.on("close", () => herdr.destroy());
    herdr.write(line);
    herdr.pipe(socket);
  });
}

const matches = (actual, expected) =>
  typeof expected === "object"
    ? Object.entries(expected).every(([key, value]) => matches(actual?.[key], value))
    : actual === expected;

export function withVerbs(pane) {
  const describe = async () =>
    `The pane showed ${pane.timeline}, with the alerts ${pane.alerts}\n${JSON.stringify(await pane.get())}\n${await pane.screen()}`;
  const waitFor = (check) => until(check, describe);
  return Object.assign(pane, {
    waitFor,
    /** Waits until the user has been given exactly these alerts, from all panes together. */
    raises: (...alerts) => waitFor(() => pane.alerts.join() === alerts.join()),
    sees: (text) => waitFor(async () => (await pane.screen()).includes(text)),
    /** Waits for `pane.get` to have these fields. */
    shows: (fields) => waitFor(async () => matches(await pane.get(), fields)),
    reaches: stepsOf(pane.timeline, waitFor),

    /** Types a command at the pane's shell. `name` is what Herdr would see in the process table. */
    async run({ name, argv, env }) {
      const dir = scratchDir();
      const pidFile = join(dir, "pid");
      const statusFile = join(dir, "status");
      const exports = Object.entries({ ...env, ...pane.tapEnv }).map(
        ([key, value]) => `export ${key}=${quote(value)}\n`,
      );
      const script = `${exports.join("")}echo $$ > ${pidFile}\nexec ${argv.map(quote).join(" ")}\n`;
      // The stand-in reads the pane's process on a timer, which can fire before the program starts or after the test.
      const pidIfAny = () => (existsSync(pidFile) ? Number(readFileSync(pidFile, "utf8")) : undefined);
      pane.setProcess?.(name ?? "node", env, pidIfAny);
      await pane.type(`sh ${write(join(dir, "run"), script)}; echo $? > ${statusFile}\r`);
      const read = (file) => waitFor(() => existsSync(file) && readFileSync(file, "utf8").trim());
      const pid = Number(await read(pidFile));
      // The shell gives each command a process group. Killing all of it also ends any program that a launcher started.
      onCleanup(() => existsSync(statusFile) || unless("ESRCH", () => process.kill(-pid, "SIGKILL")));
      return {
        pid,
        async exited() {
          const status = Number(await read(statusFile));
          pane.setProcess?.(null);
          return status;
        },
      };
    },
  });
}
