// The tool calls that are pending in this process. A subagent's calls are included, because its questions open in the
// parent's TUI, and its commands and web pages keep the same pane busy.

import { fieldsOf, listOf, textOf } from "../runtime/unchecked.ts";
import { type CommandKind, isServerBanner, kindOfCommand } from "../status/command-kinds.ts";
import { processMemory } from "./memory.ts";

const SERVERS_REMEMBERED = 32;

export interface ToolCall {
  /** Identifies the session that has made the call. */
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
  /** Ends every call. It is used when a run or a session ends, in case the host raised no end for a call. */
  clear(): void;
}

/** What the sessions in one process share. */
interface SharedCalls {
  /** Oldest first. */
  pending: Set<ToolCall>;
  /** The latest commands that have turned out to be servers, by printing a banner or by `heartbeatMs: 0`. */
  servers: string[];
}

declare module "./memory.ts" {
  interface Memory {
    toolCalls?: SharedCalls;
  }
}

function sharedCalls(): SharedCalls {
  const memory = processMemory();
  memory.toolCalls ??= { pending: new Set(), servers: [] };
  return memory.toolCalls;
}

/** Oldest first. */
export const pendingCalls = (): ToolCall[] => [...sharedCalls().pending];

export const isPending = (call: ToolCall): boolean => sharedCalls().pending.has(call);

/** The kind of a command: a server if it has turned out to be one, and otherwise a guess from its words. */
export const kindOfCalledCommand = (command: string): CommandKind =>
  sharedCalls().servers.includes(command) ? "server" : kindOfCommand(command);

function noteCommand(command: string, isServer: boolean): void {
  const others = sharedCalls().servers.filter((other) => other !== command);
  sharedCalls().servers = isServer ? [...others, command].slice(-SERVERS_REMEMBERED) : others;
}

/**
 * Whether a call's result, which is the command's output so far, has a server's banner. Atomic shows us no other
 * output.
 */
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
    sharedCalls().pending.add(call);
    // Atomic tells the model to pass `heartbeatMs: 0` for a command that is not meant to end, so that marks a server.
    if (call.command) noteCommand(call.command, heartbeatMs === 0);
  }

  function ended(id: string, result?: unknown): void {
    const call = calls.get(id);
    if (!call) return;
    calls.delete(id);
    sharedCalls().pending.delete(call);
    const { command, afterEnd } = call;
    if (command && kindOfCommand(command) === "unknown" && hasBanner(result)) noteCommand(command, true);
    for (const listener of afterEnd) listener();
  }

  function clear(): void {
    for (const id of calls.keys()) ended(id);
  }

  return session;
}
