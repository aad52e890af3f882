// Takes the place of src/herdr/socket.ts under fake timers. `line.fault` is one of:
//   "down": nothing listens.   "deaf": a request is lost.   "mute": it is applied, and its reply is lost.
// `line.delayMs(method, params)` is how long a request takes to reach Herdr, which applies it even if we have stopped
// waiting. `line.replyMs(method, params)` is how long the reply then takes. Infinity loses either.

import { onCleanup } from "./scratch.ts";

let herdr;
let line;

export function plugIn(standIn) {
  herdr = standIn;
  const healthy = { fault: undefined, refuse: () => undefined, delayMs: () => 0, replyMs: () => 1 };
  const current = { ...healthy, attempts: [], open: 0, mostOpen: 0, blockedMs: 0, due: [], socketsMade: 1 };
  line = current;
  herdr.onHandoff(() => current.socketsMade++);
  // Time passes while the thread is blocked, though no timer runs.
  // We patch the clock by hand, because a Vitest spy would record every call of the model test's long run.
  const clock = performance;
  const { now } = clock;
  clock.now = () => now.call(clock) + current.blockedMs;
  onCleanup(() => Object.assign(clock, { now }));
  return line;
}

/** Runs the deliveries that are due, in order. A timer calls this, and so does a wait that blocks the thread. */
function runDue(current) {
  clearTimeout(current.timer);
  while (current.due[0]?.at <= performance.now()) current.due.shift().work();
  clearTimeout(current.timer);
  if (current.due[0]) current.timer = setTimeout(runDue, Math.ceil(current.due[0].at - performance.now()), current);
}

function after(current, ms, work) {
  if (ms === Number.POSITIVE_INFINITY) return;
  current.due.push({ at: performance.now() + ms, work });
  current.due.sort((a, b) => a.at - b.at);
  clearTimeout(current.timer);
  current.timer = setTimeout(runDue, Math.ceil(current.due[0].at - performance.now()), current);
}

export function startExchange(_endpoint, { method, params, timeoutMs, sendsCopies }, onReply) {
  const [current, server] = [line, herdr];
  const { fault } = current;
  const generation = server.generation();
  current.attempts.push({ method, ...params, timeoutMs, sendsCopies, at: Date.now() });
  current.mostOpen = Math.max(current.mostOpen, ++current.open);

  let isOver = false;
  function finish(reply) {
    if (isOver) return;
    isOver = true;
    current.open--;
    onReply(reply);
  }

  function arrive() {
    // A connection belongs to the server that accepted it, and ends with that server.
    if (generation !== server.generation()) return finish({ outcome: "failed", error: "closed without a reply" });
    const code = current.refuse(method, params);
    const { error, result } = code ? { error: { code } } : server.handle(JSON.stringify({ id: "r", method, params }));
    const reply = error ? { outcome: "refused", error: error.code } : { outcome: "ok", result };
    if (fault !== "mute") after(current, current.replyMs(method, params), () => finish(reply));
  }

  const delayMs = fault === "deaf" ? Number.POSITIVE_INFINITY : current.delayMs(method, params);
  if (fault === "down") after(current, 1, () => finish({ outcome: "failed", error: "ECONNREFUSED" }));
  else if (delayMs === 0) arrive();
  else after(current, delayMs, arrive);
  after(current, timeoutMs, () => finish({ outcome: "failed", error: `no reply in ${timeoutMs} ms`, isTimeout: true }));

  return {
    waitBlocking(limitMs) {
      const deadline = performance.now() + limitMs;
      while (!isOver && performance.now() < deadline) {
        current.blockedMs += Math.max(0, Math.min(current.due[0].at, deadline) - performance.now());
        runDue(current);
      }
    },
  };
}

export const exchange = (endpoint, method, params, timeoutMs) =>
  new Promise((resolve) => startExchange(endpoint, { method, params, timeoutMs }, resolve));

export const serverAt = () => `socket ${line.socketsMade}`;
