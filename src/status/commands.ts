// Which of the commands that have outlived their tool call are work. They come as shells in this process, or as
// Atomic's tasks, and one rule covers both. A job is work until it exits, a server never is, and an unknown command
// is for a limited time.

import type { AgentEvent, Command } from "./events.ts";
import type { Run } from "./run.ts";
import type { Hold } from "./types.ts";

/** An unknown command that lasts longer than this is more likely a server than a job. */
export const UNKNOWN_COMMAND_MS = 10 * 60_000;

export interface RunningCommand extends Command {
  /** Atomic has listed it as a task. */
  isTask: boolean;
  since: number;
  /** We have stopped waiting for it. It is kept, so that the next list does not bring it back as a new one. */
  isGivenUp?: boolean;
}

type Commands = readonly RunningCommand[];

const isWork = ({ kind, isGivenUp }: RunningCommand): boolean => kind !== "server" && !isGivenUp;

export const giveUp = (command: RunningCommand): RunningCommand => ({ ...command, isGivenUp: true });

const giveUpAt = (command: RunningCommand): number =>
  isWork(command) && command.kind === "unknown" ? command.since + UNKNOWN_COMMAND_MS : Number.POSITIVE_INFINITY;

function applyList(known: Commands, listed: readonly Command[], isTask: boolean, now: number): Commands {
  const updated = listed.map((command) => ({
    since: now,
    ...known.find(({ id }) => id === command.id),
    ...command,
    isTask,
  }));
  const others = known.filter((command) => command.isTask !== isTask);
  // The order is fixed, so that a list that is repeated changes nothing and is not logged.
  return isTask ? [...others, ...updated] : [...updated, ...others];
}

/** The user has moved on, or needs to hear of a failure now. A prompt that steers a run is part of that run. */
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

/** During a run the agent has other things to do, so only afterwards does the row say what it is waiting for. */
export const holdsOfCommands = (commands: Commands, run: Run): Hold[] =>
  commands
    .filter(isWork)
    .map(({ id }) => ({ id, state: "working", label: run.phase === "none" ? "command" : undefined }));

export const nextGiveUpAt = (commands: Commands): number => Math.min(...commands.map(giveUpAt));
