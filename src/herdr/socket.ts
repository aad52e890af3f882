// One attempt at a request: JSON lines over Herdr's socket. Herdr serves one request on each connection.

import { statSync } from "node:fs";
import { createTimer, quietly } from "../runtime/quiet.ts";
import { fieldsOf, parseFields, textOf } from "../runtime/unchecked.ts";
import { type Connection, connect, type Listener, pause, writeToPipe } from "./connection.ts";
import type { Reply } from "./wire.ts";

export interface Call {
  method: string;
  params: object;
  timeoutMs: number;
  /** Send copies of the request if Herdr stalls it. Set this only if a late copy is harmless. */
  sendsCopies?: boolean;
  /** The host is about to block the event loop or to exit. */
  isUrgent?: boolean;
}

/** A request in flight. */
export interface Exchange {
  /** Blocks the thread until the reply has been handled or the time is up. On Windows it returns at once. */
  waitBlocking(limitMs: number): void;
}

const REQUEST_ID = "herdr-atomic-reporter";
/** A reply that takes this long has met Herdr's 100 ms stall. A copy on a new connection usually gets through first. */
const REPEAT_AFTER_MS = [4, 12];

function encode(method: string, params: object): Buffer {
  // Herdr cannot parse a line that contains half a surrogate pair.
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

/**
 * Identifies the running server without a request: at a handoff the new server makes a new socket file. Returns
 * undefined while there is no such file, and on Windows, which has no handoff and where a `stat` would open the pipe.
 */
export function serverAt(endpoint: string): string | undefined {
  if (process.platform === "win32") return undefined;
  const file = quietly(() => statSync(endpoint, { throwIfNoEntry: false }));
  // The new file can reuse the old one's inode number, so its time is needed too.
  return file && `${file.ino} ${file.mtimeMs}`;
}

/** Calls `onReply` exactly once, and never before returning. */
export function startExchange(endpoint: string, call: Call, onReply: (reply: Reply) => void): Exchange {
  const request = encode(call.method, call.params);
  const server = serverAt(endpoint);
  const startedAt = performance.now();
  const timer = createTimer();
  let isOver = false;

  // When Bun loses a reply we send the request again, and Herdr would show our own alert twice. So an alert waits for
  // the connection to open, which never loses a reply.
  const isOwnAlert = call.method === "notification.show";
  const onLine = (line: string): void => finish(parseReply(line));
  if (call.sendsCopies && call.isUrgent && "seq" in call.params && process.platform === "win32")
    writeToPipe(endpoint, request);
  const first = quietly(() => connect(endpoint, request, { onLine, onEnd }, isOwnAlert));
  const connections: Connection[] = first ? [first] : [];
  // Without a descriptor Herdr stalls every connection, so a copy would gain nothing.
  const repeats = call.sendsCopies && first?.readNow ? [...REPEAT_AFTER_MS] : [];

  function finish(reply: Reply): void {
    if (isOver) return;
    isOver = true;
    timer.clear();
    for (const connection of connections) connection.close();
    quietly(() => onReply(reply));
  }

  /** Sends no copy to a new server, where the request's pane id can name another pane. */
  function sendCopy(listener: Listener, waitsForOpen?: boolean): boolean {
    const copy = serverAt(endpoint) === server && quietly(() => connect(endpoint, request, listener, waitsForOpen));
    if (copy) connections.push(copy);
    return Boolean(copy);
  }

  /**
   * When Bun has lost the reply, Herdr has applied the request already. The copy changes nothing, and only fetches a
   * reply.
   */
  function onEnd(error: string, isReplyLost: boolean): void {
    if (!isReplyLost || !sendCopy({ onLine, onEnd }, true)) finish({ outcome: "failed", error });
  }

  /**
   * Sends a copy or gives up when it is time. It reads first, because the host can delay this timer until long after
   * the reply.
   */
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
      sendCopy({ onLine, onEnd() {} });
    }
    timer.set((repeats[0] ?? call.timeoutMs) - elapsed, check);
  }

  timer.set(first ? (repeats[0] ?? call.timeoutMs) : 0, check);
  return {
    waitBlocking(limitMs) {
      const deadline = performance.now() + limitMs;
      // A blocked thread never sees a connection open, so write now whatever was waiting for that.
      if (!isOwnAlert && !isOver) for (const connection of connections) connection.writeNow();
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
