// The tool calls that are pending in this process. A subagent's count too: the parent asks its questions, and its
// commands and pages are the pane's.

import { fieldsOf, listOf, textOf } from "../runtime/unchecked.ts";
import { type CommandKind, isServerBanner, kindOfCommand } from "../status/command-kinds.ts";
import { processMemory } from "./memory.ts";

const SERVERS_REMEMBERED = 32;

export interface ToolCall {
  /** Stands for the session that has made the call. */
  session: ToolCalls;
  toolArguments: unknown;
  /** The text of its `command` argument, if it has one. */
  command?: string;
  /** Each of these runs once the call has ended. */
  afterEnd: Set<() => void>;
}

export interface ToolCalls {
  started(id: string, toolArguments: unknown): void;
  ended(id: string, result?: unknown): void;
  /** For the end of a run or a session, in case a call's own end was never raised. */
  clear(): void;
}

/** What the sessions in one process share. */
interface SharedCalls {
  /** Oldest first. */
  pending: Set<ToolCall>;
  /** The latest commands that their calls have shown to be servers. */
  servers: string[];
}

declare module "./memory.ts" {
  interface Memory {
    toolCalls?: SharedCalls;
  }
}

function shared(): SharedCalls {
  const memory = processMemory();
  memory.toolCalls ??= { pending: new Set(), servers: [] };
  return memory.toolCalls;
}

/** Oldest first. */
export const pendingCalls = (): ToolCall[] => [...shared().pending];

export const isPending = (call: ToolCall): boolean => shared().pending.has(call);

/** The kind of a command, by what its call has shown, or else by its words. */
export const kindOfCalledCommand = (command: string): CommandKind =>
  shared().servers.includes(command) ? "server" : kindOfCommand(command);

function noteCommand(command: string, isServer: boolean): void {
  const others = shared().servers.filter((other) => other !== command);
  shared().servers = isServer ? [...others, command].slice(-SERVERS_REMEMBERED) : others;
}

/** A call's result has what the command has printed so far. On Atomic that is all of its output that we see. */
const hasBanner = (result: unknown): boolean =>
  listOf(fieldsOf(result).content).some((part) => isServerBanner(textOf(fieldsOf(part).text) ?? ""));

/** Tracks one session's calls. */
export function trackToolCalls(): ToolCalls {
  const calls = new Map<string, ToolCall>();
  const session: ToolCalls = { started, ended, clear };

  function started(id: string, toolArguments: unknown): void {
    ended(id);
    const { command, heartbeatMs } = fieldsOf(toolArguments);
    const call: ToolCall = { session, toolArguments, command: textOf(command)?.trim(), afterEnd: new Set() };
    calls.set(id, call);
    shared().pending.add(call);
    // Atomic tells the model to turn off the heartbeat of a command that is not meant to end.
    if (call.command) noteCommand(call.command, heartbeatMs === 0);
  }

  function ended(id: string, result?: unknown): void {
    const call = calls.get(id);
    if (!call) return;
    calls.delete(id);
    shared().pending.delete(call);
    const { command, afterEnd } = call;
    if (command && kindOfCommand(command) === "unknown" && hasBanner(result)) noteCommand(command, true);
    for (const listener of afterEnd) listener();
  }

  function clear(): void {
    for (const id of calls.keys()) ended(id);
  }

  return session;
}
