// What runs in a pane, from the reply to `pane.process_info`.

import { basename, extname } from "node:path";
import { fieldsOf, listOf, textOf } from "../unchecked.ts";
import { type Reply, resultOf } from "./wire.ts";

export interface Foreground {
  paneId?: string;
  shellPid: unknown;
  pids: unknown[];
  programs: string[];
}

/** The programs of the agents that we serve, and of those that Herdr knows by itself. */
const AGENTS =
  `atomic kimchi pi freebuff omp senpi prime-agent agy amp claude cline codex copilot cursor-agent devin droid
  gemini grok hermes kilo kimi kiro-cli maki mastracode opencode qodercli qwen`.split(/\s+/);
const INTERPRETER = /^(node|bun|deno|python[\d.]*)$/;
const SHELL = /^-?((ba|da|z|k|c|tc|fi|pw|xon)?sh|nu|elvish)$/;

/**
 * A process goes by its name and its first argument. An interpreter also goes by each part of its script's path,
 * since the script itself is often just `cli.js`.
 */
function programsOf(process: unknown): string[] {
  const { name, argv } = fieldsOf(process);
  const [named = "", started = "", script = ""] = [name, ...listOf(argv)].map((word) => textOf(word) ?? "");
  const paths = [named, started, ...(INTERPRETER.test(basename(started)) ? script.split(/[\\/]/) : [])];
  return paths.map((path) => basename(path, extname(path))).filter(Boolean);
}

export function foregroundIn(reply: Reply): Foreground {
  const info = fieldsOf(resultOf(reply).process_info);
  const processes = listOf(info.foreground_processes);
  return {
    paneId: textOf(info.pane_id),
    shellPid: info.shell_pid,
    pids: processes.map((process) => fieldsOf(process).pid),
    programs: processes.flatMap(programsOf),
  };
}

/** `ownName` counts too, since it may be that of a fork that the list lacks. */
export const agentIn = ({ programs }: Foreground, ownName: string): string | undefined =>
  programs.find((program) => program === ownName || AGENTS.includes(program));

export const isAtShellPrompt = ({ pids, shellPid, programs }: Foreground): boolean =>
  pids.length === 1 && pids[0] === shellPid && programs.some((program) => SHELL.test(program));
