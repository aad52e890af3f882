// Compiled by Bun into a program named freebuff. It loads ~/.agents, and changes its stores, its log and its screen in
// the order that Freebuff 0.0.142 does. A test plays both its user and its backend, through the verbs below.

import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { createStore } from "zustand/vanilla";

const DEQUEUE_MS = 160;
const nativeAssign = Object.assign;
const newId = () => new Date().toISOString().replaceAll(":", "-");
const flag = (name) => (process.argv.includes(name) ? process.argv[process.argv.indexOf(name) + 1] : undefined);

/** How a later Freebuff might keep its state. */
function createPlainStore(initial) {
  const state = initial();
  function setState(change) {
    for (const [field, value] of Object.entries(change)) state[field] = value;
  }
  return { getState: () => state, setState };
}

const create = process.env.FREEBUFF_WITHOUT_ZUSTAND ? createPlainStore : createStore;
const EMPTY_CHAT = { inputValue: "", messages: [], isChainInProgress: false, askUserState: null, runState: null };
const chat = create(() => ({ ...EMPTY_CHAT }));
const session = create(() => ({ session: null, setSession() {} }));
const admission = create(() => ({ admission: null, pickerOpen: false }));

let chatId = newId();
let validation = { delayMs: 0, fails: false };
/** The turn under way. Its `phase` is "validating" or "replying". */
let turn;
const queue = [];
/** A screen that hides the chat. */
let cover;
let longestStallMs = 0;

function chatFile(name) {
  const folder = join(homedir(), ".config/manicode/projects", basename(process.cwd()), "chats", chatId);
  mkdirSync(folder, { recursive: true });
  return join(folder, name);
}

function log(msg, data) {
  const line = { level: 30, timestamp: new Date(), pid: process.pid, hostname: "host", data, msg };
  appendFileSync(chatFile("log.jsonl"), `${JSON.stringify(line)}\n`);
}

const draw = (text) => process.stdout.write(`\x1b[H\x1b[2J${text.trimEnd().replaceAll("\n", "\r\n")}`);

function render() {
  const status = turn?.phase === "replying" ? " working...  ■ Esc" : " Model  ✕ End session";
  const question = chat.getState().askUserState && "╭─ Some questions for you ─╮\n│                  Close ✕ │";
  draw(cover || question || `${status}\n╭──╮\n│ ▍│`);
}

function setChat(change) {
  chat.setState(change);
  render();
}

const addMessage = (message) => setChat({ messages: [...chat.getState().messages, message] });

function changeLastMessage(change) {
  const { messages } = chat.getState();
  setChat({ messages: messages.with(-1, { ...messages.at(-1), ...change }) });
}

const showReply = (content) => changeLastMessage({ blocks: [{ type: "text", content }] });

async function runTurn(content) {
  const ours = { phase: "validating" };
  turn = ours;
  setChat({ isChainInProgress: true });
  addMessage({ variant: "user", content });
  await sleep(validation.delayMs);
  if (turn !== ours) return;
  if (validation.fails) {
    log("[send-message] Validation failed", { errors: [] });
    changeLastMessage({ validationErrors: [] });
    return endTurn();
  }
  turn.phase = "replying";
  addMessage({ variant: "ai", content: "", blocks: [] });
  writeFileSync(chatFile("chat-messages.json"), JSON.stringify(chat.getState().messages));
  log("[send-message] Sending message with sdk run config");
  log(`Start agent base step 1 (Prompt: ${content})`);
}

function endTurn() {
  turn = undefined;
  setChat({ isChainInProgress: false });
  if (queue.length === 0) return;
  setTimeout(() => {
    log("[message-queue] Processing next message from queue");
    runTurn(queue.shift());
  }, DEQUEUE_MS);
}

function nextStep(data) {
  log("End agent base step", data);
  log("Start agent base step", data);
}

function loadChat(id) {
  log("Loaded chat state from chat directory", { chatId: id });
  setChat({ messages: [{ variant: "user" }, { variant: "ai", isComplete: true }] });
  chatId = id;
}

const verbs = {
  // What the user does.
  send: (text) => (turn ? queue.push(text) : runTurn(text)),
  answer() {
    setChat({ askUserState: null });
    nextStep();
  },
  stop() {
    const wasReplying = turn?.phase === "replying";
    if (turn) endTurn();
    if (!wasReplying) return;
    showReply("[response interrupted]");
    changeLastMessage({ isComplete: true });
    setImmediate(() => {
      log("Agent execution failed", { error: { message: "user-interrupt" } });
      log("Main prompt finished");
    });
  },
  newChat() {
    verbs.stop();
    setChat({ inputValue: "/new" });
    setChat({ messages: [] });
    setChat(EMPTY_CHAT);
    chatId = newId();
  },
  /** This empties the chat, but keeps its id. */
  endSession: () => setChat(EMPTY_CHAT),
  resume(id) {
    verbs.stop();
    setChat(EMPTY_CHAT);
    loadChat(id);
  },
  cover(screen) {
    cover = screen;
    render();
  },
  chdir: (path) => process.chdir(path),
  exit: () => process.exit(0),

  // What the backend does.
  validate(how) {
    validation = { ...validation, ...how };
  },
  session: (status) => session.setState({ session: status && { status } }),
  ask: (question) => setChat({ askUserState: { toolCallId: crypto.randomUUID(), questions: [{ question }] } }),
  askAgain(question) {
    verbs.answer();
    verbs.ask(question);
  },
  finish(text = "Done.") {
    showReply(text);
    log("End agent base step");
    log("Main prompt finished");
    setChat({ runState: { output: { type: "lastMessage" } } });
    endTurn();
    changeLastMessage({ isComplete: true });
  },
  fail(error) {
    log("Agent execution failed", { error });
    // Freebuff throws a 402, and so logs no finish for it.
    if (error.statusCode === 402) log("SDK client.run() failed", { error: { message: error.message } });
    else log("Main prompt finished");
    setChat({ runState: { output: { type: "error", message: error.message } } });
    changeLastMessage({ userError: error.message });
    endTurn();
  },
  /** From 0.2 a message waits for a session. With no phase the wait is over, and `text` is sent if it was admitted. */
  admit(phase, text) {
    admission.setState({ admission: phase && { phase } });
    if (text) setImmediate(runTurn, text);
  },
  /** A reply that never ends: it grows ten times a second, and each of its steps logs two lines of `lineBytes`. */
  stream(stepMs, lineBytes) {
    const message = { role: "tool", content: [{ type: "text", text: 'const a = "b";\n'.repeat(20) }] };
    const messages = Array(Math.round(lineBytes / JSON.stringify(message).length)).fill(message);
    setInterval(() => showReply(`${performance.now()}`), 100);
    setInterval(nextStep, stepMs, { messages });
  },

  // Probes.
  log,
  /** Gives the value of an expression, in this process. */
  evaluate: (code) => new Function("nativeAssign", `return ${code}`)(nativeAssign),
  /** Each reply carries the longest time for which the event loop has been blocked since this verb. */
  watchStalls() {
    let last = performance.now();
    setInterval(() => {
      longestStallMs = Math.max(longestStallMs, performance.now() - last);
      last = performance.now();
    }, 1);
  },
};

if (flag("--cwd")) process.chdir(flag("--cwd"));
log("Enhanced CLI fingerprint generated successfully");
const agents = join(homedir(), ".agents");
for (const entry of existsSync(agents) ? readdirSync(agents, { withFileTypes: true }) : []) {
  if (!entry.isFile() || !/\.(m|c)?js$|\.tsx?$/.test(entry.name)) continue;
  // Freebuff imports each file twice when the project is the home folder.
  for (const round of [1, 2]) await import(`${pathToFileURL(join(agents, entry.name)).href}?update=${round}`);
}
if (flag("--continue")) loadChat(flag("--continue"));

function onKey(key) {
  if (String(key).includes("\x03")) process.exit(0);
  chat.setState({ inputValue: chat.getState().inputValue + key });
}
if (process.stdin.isTTY) process.stdin.setRawMode(true).on("data", onKey);
for (const signal of ["SIGHUP", "SIGTERM"]) process.on(signal, () => process.exit(0));
draw(`freebuff ${process.argv.slice(2).join(" ")}\nin ${basename(process.cwd())}`);

function obey(line) {
  const [verb, ...args] = JSON.parse(line);
  const at = performance.timeOrigin + performance.now();
  const value = verbs[verb]?.(...args);
  const state = { chatId, phase: turn?.phase, typed: chat.getState().inputValue };
  return `${JSON.stringify({ at, value, longestStallMs, ...state })}\n`;
}

const { FREEBUFF_COMMANDS, FREEBUFF_CONTROL = join(homedir(), `${process.pid}.sock`) } = process.env;
if (FREEBUFF_COMMANDS) {
  // Under Wine this program cannot serve a Unix socket, so it takes its commands from a file.
  let obeyed = 0;
  setInterval(() => {
    const lines = readFileSync(FREEBUFF_COMMANDS, "utf8").split("\n").slice(0, -1);
    if (obeyed < lines.length) obey(lines[obeyed++]);
  }, 20);
} else {
  const serve = (socket) => createInterface({ input: socket }).on("line", (line) => socket.write(obey(line)));
  createServer(serve).listen(FREEBUFF_CONTROL);
}
