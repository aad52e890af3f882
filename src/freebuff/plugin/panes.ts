// The plugin's three panes: `task` starts a new chat, `resume-last` the newest one, and `resume-named` a chosen one.

import { existsSync, realpathSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../../runtime/installation.ts";
import { findProgram, runProgram } from "../../runtime/programs.ts";
import { parseFields, textOf } from "../../runtime/unchecked.ts";
import { toLabel } from "../../status/text.ts";
import { type SavedChat, savedChats } from "../chats.ts";
import { openChats } from "./open-chats.ts";

const LISTED_CHATS = 20;
/** Freebuff covers the screen as it starts, so a message before it stays for this long. */
const READING_MS = 2000;

export const pluginContext = (): Record<string, unknown> => parseFields(process.env.HERDR_PLUGIN_CONTEXT_JSON ?? "{}");

/** One line from the user, or "" at the end of input. */
export async function askLine(prompt: string): Promise<string> {
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt });
  lines.prompt();
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value.trim();
}

function checkFolder(project: string): void {
  if (!existsSync(project)) throw new Error(`The project's folder is gone: ${project}`);
}

/** Herdr starts a pane in the plugin's folder, unless it was opened with `--cwd`. */
function enterProject(): string {
  // If the `--cwd` folder is gone, Herdr starts the pane in the home folder, and only PWD still names the missing one.
  // Windows has no PWD.
  const { PWD = "" } = process.env;
  if (process.platform !== "win32" && PWD.startsWith("/")) checkFolder(PWD);
  if (realpathSync(".") === realpathSync(ROOT)) {
    const { workspace_cwd, focused_pane_cwd } = pluginContext();
    const project = textOf(workspace_cwd) ?? textOf(focused_pane_cwd);
    if (!project) throw new Error("Herdr did not say which folder to use. Open this pane with --cwd DIR.");
    checkFolder(project);
    process.chdir(project);
  }
  return process.cwd();
}

function runFreebuff(...args: string[]): void {
  const program = process.env.FREEBUFF_BIN_PATH || findProgram("freebuff") || "freebuff";
  const { error, status } = runProgram(program, args, {
    stdio: "inherit",
    env: { ...process.env, PWD: process.cwd() },
  });
  if (error) {
    const advice = "Install it with `npm install -g freebuff`, or set FREEBUFF_BIN_PATH to the program.";
    throw new Error(`Could not start ${program} (${(error as NodeJS.ErrnoException).code}). ${advice}`);
  }
  if (status) throw new Error(`Freebuff exited with status ${status}.`);
}

function freeChats(project: string): SavedChat[] {
  const inUse = openChats(project);
  return savedChats(project).filter(({ id }) => !inUse.has(id));
}

async function startNewInstead(project: string): Promise<void> {
  const reason = savedChats(project).length > 0 ? "Another Freebuff has every chat open" : "No Freebuff chat to resume";
  console.log(`${reason} in ${project}.\nStarting a new chat.`);
  await sleep(READING_MS);
  runFreebuff();
}

function age({ savedAt }: SavedChat): string {
  const minutes = Math.max(0, Math.floor((Date.now() - savedAt) / 60_000));
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} days`;
}

async function pick(chats: SavedChat[]): Promise<string | undefined> {
  let listed = 0;
  for (let answer = "m"; answer !== ""; ) {
    const chosen = chats.find(({ id }, index) => answer === id || answer === `${index + 1}`);
    if (chosen) return chosen.id;
    if (answer !== "m") console.log("No such chat.");
    for (const chat of answer === "m" ? chats.slice(listed, listed + LISTED_CHATS) : []) {
      console.log(
        `${`${++listed}`.padStart(3)}  ${age(chat).padStart(8)} ago  ${toLabel(chat.firstPrompt) ?? chat.id}`,
      );
    }
    answer = await askLine(`Resume which? (a number, ${listed < chats.length ? "m for more, " : ""}Enter to close) `);
  }
  return undefined;
}

export function task(): void {
  enterProject();
  runFreebuff();
}

export async function resumeLast(): Promise<void> {
  const project = enterProject();
  const [newest] = freeChats(project);
  if (!newest) return startNewInstead(project);
  runFreebuff("--continue", newest.id);
}

function resumeChat(project: string, id: string): void {
  // Given an id that is not this project's, Freebuff would silently start an empty chat, or open another project's.
  const isInProject = savedChats(project).some((chat) => chat.id === id);
  if (!isInProject) throw new Error(`No chat ${toLabel(id)} to resume in ${project}.`);
  // A chat that was free when the list was shown can have been opened since.
  if (openChats(project).has(id)) throw new Error(`The chat ${id} is open in another Freebuff.`);
  runFreebuff("--continue", id);
}

export async function resumeNamed(): Promise<void> {
  const project = enterProject();
  if (process.env.FREEBUFF_CHAT_ID) return resumeChat(project, process.env.FREEBUFF_CHAT_ID);
  const chats = freeChats(project);
  if (chats.length === 0) return startNewInstead(project);
  const id = await pick(chats);
  if (id) resumeChat(project, id);
}
