// A stand-in for a terminal of hc: a pseudo-terminal that answers the query of the Program Status Protocol, judges each
// report by the protocol's rules, and serves its screen on a socket.

import { join } from "node:path";
import { openPty } from "./pty.ts";
import { scratchDir } from "./scratch.ts";
import { listen } from "./stand-in.ts";
import { withVerbs } from "./terminal.ts";

const TERMINAL_ID = "t7";
const RULES = {
  state: /^(idle|working|blocked|done|error|clear)$/,
  app: /^[A-Za-z0-9_.+-]{1,32}$/,
  kind: /^(permission|question|auth)$/,
  msg: /^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
};

/** Reads what stands between `ESC ] 7501 ;` and the terminator. One bad value makes the whole report invalid. */
export function parseReport(body) {
  const pairs = body.split(":").map((pair) => pair.match(/^(\w+)=(.*)$/s)?.slice(1) ?? []);
  const report = Object.fromEntries(pairs);
  const bytes = Buffer.from(report.msg ?? "", "base64");
  const text = bytes.toString("utf8");
  const isValid =
    pairs.every(([key, value]) => RULES[key]?.test(value)) &&
    report.state !== undefined &&
    (!report.kind || report.state === "blocked") &&
    bytes.length <= 2048 &&
    Buffer.from(text).equals(bytes) &&
    !/\p{Cc}/u.test(text);
  return isValid ? { ...report, ...(report.msg && { msg: text }) } : { state: `invalid: ${body}` };
}

/**
 * `timeline` has the state of every report, repeats included. With `isHc: false` this is some other terminal, which
 * answers the query only if it `listens`.
 */
export async function openHc(cwd, { isHc = true, listens = isHc, env = {}, ...size } = {}) {
  const hcEnv = { HC_TERMINAL_ID: TERMINAL_ID, HC_TERMINAL_SOCKET: join(scratchDir(), "hc.sock") };
  const shell = openPty("/bin/sh", [], { cwd, env: { PATH: process.env.PATH, ...(isHc && hcEnv), ...env }, ...size });
  const terminal = { reports: [], timeline: [], type: shell.type, screen: shell.screen };
  terminal.get = () => terminal.reports.at(-1);

  shell.terminal.parser.registerOscHandler(7501, (body) => {
    if (body !== "?") {
      terminal.reports.push(parseReport(body));
      terminal.timeline.push(terminal.get().state);
    } else if (listens) shell.type("\x1b]7501;?\x1b\\");
    return true;
  });
  await listen(hcEnv.HC_TERMINAL_SOCKET, (line, socket) => {
    const { jsonrpc, id, method, params } = JSON.parse(line);
    const isRead = jsonrpc === "2.0" && method === "terminal.read" && params.terminal === TERMINAL_ID;
    const answer = isRead && params.lines === 0 ? { result: { text: shell.screen() } } : { error: { code: -32602 } };
    socket.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...answer })}\n`);
  });
  // What is typed before the shell's prompt would be drawn in another order.
  await withVerbs(terminal).waitFor(() => shell.screen().trim());
  return terminal;
}
