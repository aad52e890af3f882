// Decides which of the shell commands that outlive their tool call keep the agent working. A job, such as a build, does
// until it exits. A server never does, and an unknown command does for a limited time. command-kinds.ts guesses the
// kind. The commands come in two lists: shells that this process started, and Atomic's tasks.

import type { AgentEvent, Command } from "./events.ts";
import type { Run } from "./run.ts";
import type { Hold } from "./types.ts";

/** An unknown command that lasts longer than this is more likely a server than a job. */
export const UNKNOWN_COMMAND_MS = 10 * 60_000;

export interface RunningCommand extends Command {
  /** The command came in the list of Atomic's tasks, and not in the list of shells. */
  isTask: boolean;
  since: number;
  /** The command no longer counts as work. We keep it, so that the next list does not bring it back as a new one. */
  isGivenUp?: boolean;
}

type Commands = readonly RunningCommand[];

const isWork = ({ kind, isGivenUp }: RunningCommand): boolean => kind !== "server" && !isGivenUp;

export const giveUp = (command: RunningCommand): RunningCommand => ({ ...command, isGivenUp: true });

const giveUpAt = (command: RunningCommand): number =>
  isWork(command) && command.kind === "unknown" ? command.since + UNKNOWN_COMMAND_MS : Number.POSITIVE_INFINITY;

/** Replaces the commands of one list, the tasks or the shells. A command that is listed again keeps its `since`. */
function applyList(current: Commands, listed: readonly Command[], isTask: boolean, now: number): Commands {
  const updated = listed.map((command) => ({
    since: now,
    ...current.find(({ id }) => id === command.id),
    ...command,
    isTask,
  }));
  const others = current.filter((command) => command.isTask !== isTask);
  // The order is fixed, so that a list that is repeated changes nothing and is not logged.
  return isTask ? [...others, ...updated] : [...updated, ...others];
}

/**
 * Whether to stop waiting for every command. We do when the user has moved on to a new prompt or stopped the run, and
 * when the run has failed, which the user must hear of now. A queued prompt only steers the present run.
 */
function endsTheWait(event: AgentEvent, before: Run, run: Run): boolean {
  if (event.type === "prompt-submitted") return event.isTyped && !event.isQueued;
  const hasRunEnded = before.phase !== "none" && run.phase === "none";
  return hasRunEnded && (run.outcome === "failed" || run.outcome === "aborted");
}

/** `before` and `run` are the run before and after the event. */
export function reduceCommands(commands: Commands, event: AgentEvent, before: Run, run: Run, now: number): Commands {
  if (event.type === "shells-listed") return applyList(commands, event.commands, false, now);
  if (event.type === "tasks-listed") {
    const listed = event.tasks.flatMap(({ id, commandKind }) => (commandKind ? { id, kind: commandKind } : []));
    return applyList(commands, listed, true, now);
  }
  const givesUpAll = endsTheWait(event, before, run);
  return commands.map((command) => (givesUpAll || now >= giveUpAt(command) ? giveUp(command) : command));
}

/** The label "command" shows only after the run, when the command is what the agent is waiting for. */
export const holdsOfCommands = (commands: Commands, run: Run): Hold[] =>
  commands
    .filter(isWork)
    .map(({ id }) => ({ id, state: "working", label: run.phase === "none" ? "command" : undefined }));

export const nextGiveUpAt = (commands: Commands): number => Math.min(...commands.map(giveUpAt));
