import pty from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { onCleanup } from "./scratch.ts";

/** A pseudo-terminal, and the screen that its output draws. */
export function openPty(file, args, { env, cwd, cols = 120, rows = 40 }) {
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const child = pty.spawn(file, args, { env, cwd, cols, rows });
  child.onData((data) => terminal.write(data));
  terminal.onData((data) => child.write(data));
  // Windows has no signals.
  onCleanup(() => child.kill(process.platform === "win32" ? undefined : "SIGKILL"));
  const line = (row) => terminal.buffer.active.getLine(terminal.buffer.active.baseY + row).translateToString(true);
  return {
    terminal,
    exited: new Promise((resolve) => child.onExit(({ exitCode }) => resolve(exitCode))),
    pid: () => child.pid,
    type: (text) => child.write(text),
    screen: () => Array.from({ length: rows }, (_, row) => line(row)).join("\n"),
  };
}
