// The transport: Herdr's requests and replies, each on a connection of its own, which is all that Herdr serves.

import { watch } from "node:fs";
import { basename, dirname } from "node:path";
import { createTimer, quietly } from "../runtime/quiet.ts";
import { fieldsOf, parseFields, textOf } from "../runtime/unchecked.ts";
import { type Connection, connect, pause, writeToPipe } from "./connection.ts";
import type { Reply } from "./wire.ts";

export interface Call {
  method: string;
  params: object;
  timeoutMs: number;
  /** The line is repeated if it meets Herdr's sleep. Herdr must ignore a second copy, however late that comes. */
  races?: boolean;
  /** The event loop may not turn again. */
  isUrgent?: boolean;
}

/** A request in flight. */
export interface Exchange {
  /** Holds the thread until the reply has been handled or the time is up. On Windows it cannot wait. */
  waitBlocking(limitMs: number): void;
}

const REQUEST_ID = "herdr-atomic-reporter";
/** A reply that takes this long has met Herdr's 100 ms sleep. The same line on a new connection usually gets past. */
const REPEAT_AFTER_MS = [4, 12];

function encode(method: string, params: object): Buffer {
  // Herdr cannot parse a line that holds half a surrogate pair.
  const wellFormed = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? value.toWellFormed() : value;
  return Buffer.from(`${JSON.stringify({ id: REQUEST_ID, method, params }, wellFormed)}\n`);
}

function parseReply(line: string): Reply {
  const { id, result, error } = parseFields(line);
  const code = textOf(fieldsOf(error).code);
  if (code) return { outcome: code === "server_unavailable" ? "failed" : "refused", error: code };
  if (id === REQUEST_ID && result) return { outcome: "ok", result: fieldsOf(result) };
  return { outcome: "failed", error: "not a Herdr reply" };
}

/** Calls `onReply` exactly once, and never before returning. */
export function startExchange(endpoint: string, call: Call, onReply: (reply: Reply) => void): Exchange {
  const request = encode(call.method, call.params);
  const startedAt = performance.now();
  const timer = createTimer();
  let isOver = false;

  const onLine = (line: string): void => finish(parseReply(line));
  const fail = (error: string): void => finish({ outcome: "failed", error });
  if (call.races && call.isUrgent && "seq" in call.params && process.platform === "win32")
    writeToPipe(endpoint, request);
  const first = quietly(() => connect(endpoint, request, { onLine, onEnd: fail }));
  const connections: Connection[] = first ? [first] : [];
  // Without a descriptor every connection meets the sleep, so a repeat would gain nothing.
  const repeats = call.races && first?.readNow ? [...REPEAT_AFTER_MS] : [];

  function finish(reply: Reply): void {
    if (isOver) return;
    isOver = true;
    timer.clear();
    for (const connection of connections) connection.close();
    quietly(() => onReply(reply));
  }

  /** It reads first, because a timer that was held up by the host can fire long after the reply has come. */
  function check(): void {
    for (const connection of connections) connection.readNow?.();
    if (isOver) return;
    const elapsed = performance.now() - startedAt;
    if (!first || elapsed >= call.timeoutMs) {
      const error = first ? `no reply in ${call.timeoutMs} ms` : "could not connect";
      finish({ outcome: "failed", error, isTimeout: first !== undefined });
      return;
    }
    if (elapsed >= (repeats[0] ?? call.timeoutMs)) {
      repeats.shift();
      quietly(() => connections.push(connect(endpoint, request, { onLine, onEnd() {} })));
    }
    timer.set((repeats[0] ?? call.timeoutMs) - elapsed, check);
  }

  timer.set(first ? (repeats[0] ?? call.timeoutMs) : 0, check);
  return {
    waitBlocking(limitMs) {
      const deadline = performance.now() + limitMs;
      while (first?.readNow && !isOver && performance.now() < deadline) {
        pause();
        check();
      }
    },
  };
}

/** One plain request, with a single attempt. It never rejects. */
export const exchange = (endpoint: string, method: string, params: object, timeoutMs: number): Promise<Reply> =>
  new Promise((resolve) => startExchange(endpoint, { method, params, timeoutMs }, resolve));

/**
 * The new server of a live handoff makes a new socket file, so watching its folder costs Herdr nothing. Returns the
 * function that stops watching.
 */
export function watchForNewServer(endpoint: string, onChange: () => void): () => void {
  try {
    const watcher = watch(dirname(endpoint), { persistent: false }, (_event, name) => {
      if (name === basename(endpoint)) quietly(onChange);
    });
    watcher.on("error", () => {});
    return () => watcher.close();
  } catch {
    // A Windows pipe has no folder, and a system can run out of watchers. The next look finds the new server anyway.
    return () => {};
  }
}
