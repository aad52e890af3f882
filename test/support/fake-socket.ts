// Takes the place of src/herdr/socket.ts under fake timers. `line.fault` is one of:
//   "down": nothing listens.   "deaf": a request is lost.   "mute": it is applied, and its reply is lost.
// `line.delayMs(method)` is how long a request takes to reach Herdr, which applies it even if we have stopped waiting.

import { vi } from "vitest";

let herdr;
let line;

export function plugIn(standIn) {
  herdr = standIn;
  const healthy = { fault: undefined, refuse: () => undefined, delayMs: () => 0 };
  const current = { ...healthy, attempts: [], open: 0, mostOpen: 0, blockedMs: 0 };
  line = current;
  // Time passes while the thread is held, though no timer runs.
  const now = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + current.blockedMs);
  return line;
}

export function startExchange(_endpoint, { method, params, timeoutMs }, onReply) {
  const [current, server] = [line, herdr];
  const { fault } = current;
  const delayMs = current.delayMs(method, params);
  current.attempts.push({ method, ...params, timeoutMs, at: Date.now() });
  current.mostOpen = Math.max(current.mostOpen, ++current.open);

  let answer;
  function arrive() {
    const code = current.refuse(method, params);
    answer ??= code ? { error: { code } } : server.handle(JSON.stringify({ id: "r", method, params }));
    return answer.error ? { outcome: "refused", error: answer.error.code } : { outcome: "ok", result: answer.result };
  }
  if (!fault || fault === "mute") {
    if (delayMs === 0) arrive();
    else setTimeout(arrive, delayMs);
  }

  const isUnanswered = fault === "deaf" || fault === "mute" || delayMs >= timeoutMs;
  const takesMs = isUnanswered ? timeoutMs : delayMs + 1;
  const endsAt = performance.now() + takesMs;
  const failure = (error) => ({ outcome: "failed", error });
  function outcome() {
    if (isUnanswered) return failure(`no reply in ${timeoutMs} ms`);
    return fault === "down" ? failure("ECONNREFUSED") : arrive();
  }

  let isOver = false;
  const timer = setTimeout(() => finish(outcome()), takesMs);
  function finish(reply) {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    current.open--;
    onReply(reply);
  }
  return {
    abandon: () => finish(failure("no reply in time")),
    waitBlocking(limitMs) {
      const leftMs = Math.max(0, endsAt - performance.now());
      current.blockedMs += Math.max(0, Math.min(leftMs, limitMs));
      if (leftMs <= limitMs) finish(outcome());
      return isOver;
    },
  };
}

export function subscribe(_endpoint, { onRowGone, onEnd }) {
  if (line.fault || line.refuse("events.subscribe")) {
    const timer = setTimeout(() => onEnd(false), 1);
    return () => clearTimeout(timer);
  }
  let isOpen = true;
  const later = (work) => setTimeout(() => isOpen && work(), 1);
  const unsubscribe = herdr.subscribe({
    onEvent: ({ data }) => data.agent || later(() => onRowGone(data.pane_id)),
    onEnd: () => later(() => onEnd(true)),
  });
  return () => {
    isOpen = false;
    unsubscribe();
  };
}
