// What scripts/ask needs of Herdr. We use the `herdr` command, which knows how to find the server.

import { execFile } from "node:child_process";
import { readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "../runtime/programs.ts";
import { fieldsOf, listOf, parseFields, textOf } from "../runtime/unchecked.ts";
import type { AgentRow, ForegroundProcess } from "./rules.ts";

const COMMAND_TIMEOUT_MS = 10_000;
const PROGRAM = findProgram("herdr") ?? process.env.HERDR_BIN_PATH ?? "herdr";

/** Gives what the command printed. If it fails, the error's `cause` is Herdr's code for why. */
async function herdr(...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(PROGRAM, args, { timeout: COMMAND_TIMEOUT_MS })).stdout;
  } catch (failure) {
    // Node's own error message contains the arguments, and with them the prompt, so we write our own.
    const { stderr, code, signal } = fieldsOf(failure);
    const error = fieldsOf(parseFields(`${stderr}`).error);
    const why = code === "ENOENT" ? "herdr is not on the PATH" : (error.message ?? textOf(stderr) ?? signal ?? code);
    throw new Error(`herdr ${args[0]} ${args[1]} failed: ${`${why}`.trim()}`, { cause: error.code });
  }
}

const resultIn = (output: string): Record<string, unknown> => fieldsOf(parseFields(output).result);

/** There is no row if the pane has no agent, or if there is no such pane. */
export async function readRow(target: string): Promise<AgentRow | undefined> {
  const output = await herdr("agent", "get", target).catch((error: Error) => {
    if (error.cause === "agent_not_found") return "";
    throw error;
  });
  const row = fieldsOf(resultIn(output).agent);
  const [paneId, agent, status] = [row.pane_id, row.agent, row.agent_status].map(textOf);
  if (!paneId || !agent || !status) return undefined;
  return {
    paneId,
    agent,
    state: status === "done" ? "idle" : status,
    label: textOf(fieldsOf(row.state_labels)[status]),
    stateSeq: row.state_change_seq,
    terminalId: row.terminal_id,
  };
}

/** The facts about a process that Herdr does not give, from Linux's /proc. There are none on other systems. */
function readProcFields(pid: number, name: unknown): Partial<ForegroundProcess> {
  try {
    const [, ownName, state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8").match(/\((.*)\) (\S) (\d+)/s) ?? [];
    // If we are in a sandbox with its own pids, Herdr's number means another process here.
    if (ownName !== name) return {};
    if (state === "T") return { isStopped: true };
    return { parentPid: Number(parent), stdin: readlinkSync(`/proc/${pid}/fd/0`) };
  } catch {
    return {};
  }
}

export async function readForeground(paneId: string): Promise<ForegroundProcess[]> {
  // On Windows Herdr lists the pane's shell whatever runs in it, which tells nothing.
  if (process.platform === "win32") return [];
  const info = fieldsOf(resultIn(await herdr("pane", "process-info", "--pane", paneId)).process_info);
  return listOf(info.foreground_processes).map((entry) => {
    const { pid, name, argv0, argv } = fieldsOf(entry);
    const names = [name, argv0, listOf(argv)[0]].map((word) => basename(textOf(word) ?? ""));
    return { pid: Number(pid), names, ...readProcFields(Number(pid), name) };
  });
}

export const readScreen = (paneId: string): Promise<string> => herdr("pane", "read", paneId, "--source", "visible");

export const readOutput = (paneId: string): Promise<string> => herdr("agent", "read", paneId);

export const pressEnter = (paneId: string): Promise<string> => herdr("pane", "send-text", paneId, "\r");

/** Sends the sequence with which a terminal tells a program that it has gained the focus. */
export const giveFocus = (paneId: string): Promise<string> => herdr("pane", "send-text", paneId, "\x1b[I");

/**
 * A bracketed paste keeps a newline from submitting and a tab from completing. It also makes the argument begin with
 * Esc: Herdr takes one that begins with `--session=` or `--remote=` as its own option, wherever it stands.
 */
export const paste = (paneId: string, text: string): Promise<string> =>
  herdr("pane", "send-text", paneId, `\x1b[200~${text}\x1b[201~`);
