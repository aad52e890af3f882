// The transport: Herdr's requests and replies, each on a connection of its own, which is all that Herdr serves.

import { createTimer, quietly } from "../quiet.ts";
import { fieldsOf, parseFields, textOf } from "../unchecked.ts";
import { type Connection, connect } from "./connection.ts";
import type { Call, Exchange, Reply, Subscriber } from "./wire.ts";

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
  const first = quietly(() => connect(endpoint, request, { onLine, onEnd: fail }));
  const connections: Connection[] = first ? [first] : [];
  // Without a descriptor every connection meets the sleep, so a repeat would gain nothing.
  const repeats = call.isRepeatable && first?.readNow ? [...REPEAT_AFTER_MS] : [];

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
      fail(first ? `no reply in ${call.timeoutMs} ms` : "could not connect");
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
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.5);
        check();
      }
      return isOver;
    },
    abandon: () => fail("no reply in time"),
  };
}

/** One plain request, for a program that has no reporter. It never rejects. */
export const exchange = (endpoint: string, method: string, params: object, timeoutMs: number): Promise<Reply> =>
  new Promise((resolve) => startExchange(endpoint, { method, params, timeoutMs }, resolve));

/**
 * Listens for rows that go, and for the end of the server. Herdr serves this kind of event from memory, whereas a
 * subscription to a pane's status makes it poll. Returns the function that stops listening.
 */
export function subscribe(endpoint: string, subscriber: Subscriber): () => void {
  const request = encode("events.subscribe", { subscriptions: [{ type: "pane.agent_detected" }] });
  let wasAccepted = false;
  function onLine(line: string): void {
    wasAccepted ||= parseReply(line).outcome === "ok";
    const { pane_id: paneId, agent, released } = fieldsOf(parseFields(line).data);
    if (typeof paneId === "string" && (released || !agent)) quietly(() => subscriber.onRowGone(paneId));
  }
  return connect(endpoint, request, { onLine, onEnd: () => quietly(() => subscriber.onEnd(wasAccepted)) }).close;
}
