// Takes the place of src/herdr/socket.ts under fake timers. `line.fault` is one of:
//   "down": nothing listens.   "deaf": a request is lost.   "mute": it is applied, and its reply is lost.

let herdr;
let line;

export function plugIn(standIn) {
  herdr = standIn;
  line = { fault: undefined, refuse: () => undefined, attempts: [], open: 0, mostOpen: 0 };
  return line;
}

export const exchangeBlocking = undefined;

export async function exchange(_endpoint, method, params, timeoutMs) {
  const current = line;
  const { fault } = current;
  current.attempts.push({ method, ...params, timeoutMs, at: Date.now() });
  if (fault === "down") return { outcome: "failed", error: "ECONNREFUSED" };
  const code = current.refuse(method, params);
  if (code) return { outcome: "refused", error: code };
  const reply = fault === "deaf" ? {} : herdr.handle(JSON.stringify({ id: "r", method, params }));
  current.mostOpen = Math.max(current.mostOpen, ++current.open);
  await new Promise((resolve) => setTimeout(resolve, fault ? timeoutMs : 1));
  current.open--;
  if (fault) return { outcome: "failed", error: `no reply in ${timeoutMs} ms` };
  return reply.error ? { outcome: "refused", error: reply.error.code } : { outcome: "ok", result: reply.result };
}
