// Finds the commands that outlive their tool call. Kimchi and several packages move a slow command to the background,
// end the turn, and raise no event for it, so we wrap the method that starts every child process.

import { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { pidExists } from "../../runtime/pids.ts";
import { createTimer, quietly } from "../../runtime/quiet.ts";
import { fieldsOf, listOf } from "../../runtime/unchecked.ts";
import { isServerBanner, kindOfCommand } from "../../status/command-kinds.ts";
import type { Command } from "../../status/events.ts";
import type { Dispatch } from "../../status/store.ts";
import type { Watcher } from "../api.ts";
import { processMemory } from "../memory.ts";
import { isPending, kindOfCalledCommand, pendingCalls, type ToolCall } from "../tool-calls.ts";
import { watchEvents, wrapMethod } from "./wrap.ts";

const SHELL_PROGRAM = /(^|[\\/])((ba|da|z|k|mk|a|c|tc|fi)?sh|nu|pwsh|powershell|cmd)(\.exe)?$/i;
/**
 * Node raises no event when a listener is removed, and a process can go without its `exit`, so we also check this
 * often.
 */
const SHELL_POLL_MS = 5000;
/** A banner can come in two chunks, so this much of the earlier output is read again. */
const OVERLAP = 256;
/** A server prints its banner early, so we read only this much. Reading on would slow a command that prints a lot. */
const MAX_OUTPUT_READ = 1_000_000;

interface RunningShell extends Command {
  child: ChildProcess;
  /** The call that started it, or all those that may have. */
  calls: ToolCall[];
  lastOutput: string;
  outputRead: number;
}

declare module "../memory.ts" {
  interface Memory {
    /** The shells of one session and its subagents. They can outlive a reload. */
    shells?: { sessionId: string; running: Set<RunningShell> };
  }
}

/** Gives nothing unless the child is a shell that has started during a call with a `command`. */
function shellOf(child: ChildProcess, spawnOptions: unknown): RunningShell | undefined {
  const calls = pendingCalls().filter(({ command }) => command);
  if (calls.length === 0 || child.pid === undefined || !SHELL_PROGRAM.test(child.spawnfile)) return undefined;
  // Tool calls run in parallel, so we search the shell's arguments for each call's command. Pi passes it to some shells
  // in a variable.
  const variables = listOf(fieldsOf(spawnOptions).envPairs).map(String);
  const isGiven = (command = ""): boolean =>
    child.spawnargs.some((argument) => argument.includes(command)) ||
    variables.some((variable) => variable.trimEnd().endsWith(`=${command}`));
  const given = calls.filter(({ command }) => isGiven(command)).map(({ command = "" }) => command);
  const [longest] = given.sort((a, b) => b.length - a.length);
  return {
    id: randomUUID(),
    // Another extension may have rewritten the command, and then the shell's own script tells the kind.
    kind: longest ? kindOfCalledCommand(longest) : kindOfCommand(child.spawnargs.at(-1) ?? ""),
    child,
    calls: longest ? calls.filter(({ command }) => command === longest) : calls,
    lastOutput: "",
    outputRead: 0,
  };
}

/** Whether the tool waits for the command's end. Nobody listens to a daemon, so its end would not wake the agent. */
const isAwaited = ({ child }: RunningShell): boolean => child.listenerCount("exit") + child.listenerCount("close") > 0;

/**
 * A shell that has exited can leave a process that keeps its pipes open for good. Its command then counts as unknown,
 * which limits how long the row waits for it.
 */
const commandOf = ({ id, kind, child }: RunningShell): Command => ({
  id,
  kind: kind === "job" && !pidExists(child.pid) ? "unknown" : kind,
});

export function watchShells(dispatch: Dispatch): Watcher {
  const timer = createTimer();
  let running = new Set<RunningShell>();
  let isWatching = false;

  function list(): void {
    if (!isWatching) return;
    const outliving = [...running].filter((shell) => !shell.calls.some(isPending) && isAwaited(shell));
    const commands = outliving.map(commandOf);
    if (commands.some(({ kind }) => kind !== "server")) timer.set(SHELL_POLL_MS, list);
    dispatch({ type: "shells-listed", commands });
  }

  function readOutput(shell: RunningShell, chunk: unknown): void {
    if (shell.kind !== "unknown" || shell.outputRead > MAX_OUTPUT_READ) return;
    const output = `${shell.lastOutput}${chunk}`;
    shell.lastOutput = output.slice(-OVERLAP);
    shell.outputRead += output.length;
    if (!isServerBanner(output)) return;
    shell.kind = "server";
    list();
  }

  /**
   * Watches a shell. After a reload it is called again for the same shell, and replaces the earlier instance's
   * watchers.
   */
  function watch(shell: RunningShell): void {
    const { child } = shell;
    running.add(shell);
    for (const call of shell.calls) call.afterEnd.add(list);
    watchEvents(child, (name) => {
      // A tool that listens only for `close` hears of the end, and wakes the agent, only once the pipes have closed
      // too.
      const hasEnded = name === "close" || (name === "exit" && child.listenerCount("exit") > 0);
      if (hasEnded && running.delete(shell)) list();
    });
    for (const stream of shell.kind === "unknown" ? [child.stdout, child.stderr] : []) {
      if (stream) watchEvents(stream, (name, chunk) => name === "data" && readOutput(shell, chunk));
    }
  }

  function onSpawn(child: ChildProcess, options: unknown): void {
    const shell = isWatching && shellOf(child, options);
    if (shell) watch(shell);
  }

  return {
    sync({ sessionManager }) {
      const [memory, sessionId] = [processMemory(), sessionManager.getSessionId()];
      // A new session does not wait for the commands of the old one.
      if (memory.shells?.sessionId !== sessionId) memory.shells = { sessionId, running: new Set() };
      running = memory.shells.running;
      isWatching = true;
      wrapMethod(ChildProcess.prototype, "spawn", (call, args, child) => {
        const result = call(args);
        quietly(() => onSpawn(child as ChildProcess, args[0]));
        return result;
      });
      for (const shell of running) watch(shell);
      list();
    },
    stop() {
      isWatching = false;
      timer.clear();
    },
  };
}
