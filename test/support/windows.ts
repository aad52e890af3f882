// Runs Windows' own Node, which WINDOWS_NODE names: directly on Windows, and under Wine anywhere else.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { openPty } from "./pty.ts";
import { onCleanup, REPO, scratchDir, write } from "./scratch.ts";
import { createStandIn, paneEnv } from "./stand-in.ts";
import { withVerbs } from "./terminal.ts";
import { until } from "./until.ts";

export const { WINDOWS_NODE } = process.env;
export const IS_WINE = process.platform !== "win32";

/** A path as Windows programs see it. */
export const windowsPath = (path) => (IS_WINE ? `Z:${path.replaceAll("/", "\\")}` : path);

/**
 * Wine sets some variables itself, so all are set again from inside. It fails a request for keep-alive, and its console
 * garbles a TUI, so what the program writes is copied to a file.
 */
const preload = (env, transcript) => `Object.assign(process.env, ${JSON.stringify(env)});
  if (${IS_WINE}) process.binding("tcp_wrap").TCP.prototype.setKeepAlive = () => 0;
  const { write } = process.stdout;
  process.stdout.write = (text, ...rest) => {
    require("fs").appendFileSync(${JSON.stringify(windowsPath(transcript))}, text);
    return write.call(process.stdout, text, ...rest);
  };`;

/** The file, arguments and options that run `program`, a node.exe, with a scratch home. */
function command(program, args, { home, cwd = home, env = {} }, transcript) {
  const folders = {
    USERPROFILE: windowsPath(home),
    APPDATA: windowsPath(join(home, "AppData/Roaming")),
    LOCALAPPDATA: windowsPath(join(home, "AppData/Local")),
  };
  const hook = write(join(scratchDir(), "preload.cjs"), preload({ ...folders, ...env }, transcript));
  const argv = [program, "--no-warnings", "--require", windowsPath(hook), ...args];
  const { PATH, SystemRoot, ComSpec, TEMP, WINEPREFIX = join(REPO, "node_modules/.cache/wine") } = process.env;
  const outer = IS_WINE ? { WINEPREFIX, WINEDEBUG: "-all", LANG: "C.UTF-8" } : { SystemRoot, ComSpec, TEMP };
  const [file, ...rest] = IS_WINE ? ["wine", ...argv] : argv;
  return [file, rest, { cwd, env: { HOME: home, PATH, TERM: "xterm-256color", ...outer } }];
}

/** Under Wine a program's output must go to a terminal, and not to a pipe. */
export function startOnWindows(args, { program = WINDOWS_NODE, ...place }) {
  const transcript = write(join(scratchDir(), "transcript"), "");
  const [file, rest, options] = command(program, args, place, transcript);
  const output = () => stripVTControlCharacters(readFileSync(transcript, "utf8"));
  return { ...openPty(file, rest, { ...options, cols: 160, rows: 60 }), output };
}

/** Runs a script to its end, and gives its status and what it printed. */
export async function runOnWindows(script, args, place) {
  const output = write(join(scratchDir(), "output"), "");
  const run = `const { spawnSync } = require("child_process");
    const fd = require("fs").openSync(${JSON.stringify(windowsPath(output))}, "w");
    process.exit(spawnSync(process.execPath, ${JSON.stringify([windowsPath(script), ...args])}, { stdio: ["ignore", fd, fd] }).status);`;
  const status = await startOnWindows([windowsPath(write(join(scratchDir(), "run.cjs"), run))], place).exited;
  return { status, output: readFileSync(output, "utf8") };
}

const PIPE_SERVER = `const net = require("net");
  const [pipe, port, ready] = process.argv.slice(2);
  net.createServer({ allowHalfOpen: true }, (client) => {
    const herdr = net.connect(Number(port), "127.0.0.1").on("error", () => {});
    client.on("error", () => {}).pipe(herdr, { end: false }).pipe(client);
  }).listen(pipe, () => require("fs").writeFileSync(ready, "ready"));`;

/** The stand-in, answering as Herdr 0.9 does on Windows. Only a Windows program can serve its named pipe. */
export async function windowsPane() {
  const pane = createStandIn({ version: "0.9.5", isWindows: true });
  const server = createServer((socket) => {
    const lines = createInterface({ input: socket }).on("error", () => {});
    lines.once("line", (line) => socket.end(`${JSON.stringify(pane.handle(line))}\n`));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close());

  const home = scratchDir();
  const [socketPath, ready] = [windowsPath(join(home, "herdr.sock")), write(join(home, "ready"), "")];
  const script = windowsPath(write(join(home, "pipe.cjs"), PIPE_SERVER));
  const args = [script, `\\\\.\\pipe\\${socketPath}`, `${server.address().port}`, windowsPath(ready)];
  const relay = startOnWindows(args, { home });
  await until(() => readFileSync(ready, "utf8"), relay.screen);
  pane.setProcess("node.exe");
  return withVerbs(Object.assign(pane, { env: paneEnv(socketPath, pane.paneId) }));
}
