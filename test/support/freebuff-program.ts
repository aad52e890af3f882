// Compiled by Bun into a program named freebuff. It loads ~/.agents as the real one does, exits on Ctrl+C and on a
// signal as the real one does, and otherwise logs and draws what it is told on its control socket.

import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const newId = () => new Date().toISOString().replaceAll(":", "-");
const flag = (name) => (process.argv.includes(name) ? process.argv[process.argv.indexOf(name) + 1] : undefined);
let chatId = newId();
let longestStallMs = 0;
let lastKey;

function chatFolder() {
  const folder = join(homedir(), ".config/manicode/projects", basename(process.cwd()), "chats", chatId);
  mkdirSync(folder, { recursive: true });
  return folder;
}

const verbs = {
  log(...lines) {
    for (const line of lines) {
      appendFileSync(join(chatFolder(), "log.jsonl"), `${JSON.stringify({ ...line, pid: process.pid })}\n`);
    }
  },
  draw: (text) => process.stdout.write(`\x1b[H\x1b[2J${text.trimEnd().replaceAll("\n", "\r\n")}`),
  newChat() {
    chatId = newId();
  },
  resume(id) {
    verbs.log({ msg: "Loaded chat state from chat directory", data: { chatId: id } });
    chatId = id;
  },
  /** Each reply carries the longest time for which the event loop has been held since this. */
  watchStalls() {
    let last = performance.now();
    setInterval(() => {
      longestStallMs = Math.max(longestStallMs, performance.now() - last);
      last = performance.now();
    }, 1);
  },
  exit: () => process.exit(0),
  chdir: (path) => process.chdir(path),
};

if (flag("--cwd")) process.chdir(flag("--cwd"));
verbs.log({ msg: "Enhanced CLI fingerprint generated successfully" });
const agents = join(homedir(), ".agents");
for (const entry of existsSync(agents) ? readdirSync(agents, { withFileTypes: true }) : []) {
  if (!entry.isFile() || !/\.(m|c)?js$|\.tsx?$/.test(entry.name)) continue;
  // Twice, as when the project is the home folder.
  for (const pass of [1, 2]) await import(`${pathToFileURL(join(agents, entry.name)).href}?update=${pass}`);
}
if (flag("--continue")) verbs.resume(flag("--continue"));

function onKey(key) {
  lastKey = String(key);
  if (lastKey.includes("\x03")) process.exit(0);
}
if (process.stdin.isTTY) process.stdin.setRawMode(true).on("data", onKey);
for (const signal of ["SIGHUP", "SIGTERM"]) process.on(signal, () => process.exit(0));
verbs.draw(`freebuff ${process.argv.slice(2).join(" ")}\nin ${basename(process.cwd())}`);

function obey(line) {
  const [verb, ...args] = JSON.parse(line);
  const at = performance.timeOrigin + performance.now();
  verbs[verb]?.(...args);
  return `${JSON.stringify({ at, longestStallMs, lastKey, chatId, log: join(chatFolder(), "log.jsonl") })}\n`;
}

const { FREEBUFF_COMMANDS, FREEBUFF_CONTROL = join(homedir(), `${process.pid}.sock`) } = process.env;
if (FREEBUFF_COMMANDS) {
  // Under Wine it cannot serve a Unix socket, so it takes its commands from a file.
  let obeyed = 0;
  setInterval(() => {
    const lines = readFileSync(FREEBUFF_COMMANDS, "utf8").split("\n").slice(0, -1);
    while (obeyed < lines.length) obey(lines[obeyed++]);
  }, 20);
} else {
  const serve = (socket) => createInterface({ input: socket }).on("line", (line) => socket.write(obey(line)));
  createServer(serve).listen(FREEBUFF_CONTROL);
}
