// A Herdr with one pane. It parses requests, applies the rules and records every step that the sidebar takes.

import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { createPaneRules } from "./herdr-rules.ts";
import { onCleanup, scratchDir } from "./scratch.ts";

/** Adds to `timeline` the pane's status, or "none" when it has no state, unless it is there already. */
export function recordStep(timeline, { agent_status }) {
  const step = agent_status === "unknown" ? "none" : agent_status;
  if (step !== (timeline.at(-1) ?? "none")) timeline.push(step);
}

function parse(line) {
  const request = JSON.parse(line, (_key, value) => {
    if (typeof value === "string" && !value.isWellFormed()) throw new Error("lone surrogate");
    return value;
  });
  const { seq = 0, state = "idle" } = request.params;
  const valid = Number.isInteger(seq) && seq >= 0 && ["idle", "working", "blocked", "unknown"].includes(state);
  if (!valid || typeof request.id !== "string") throw new Error("bad field");
  return request;
}

export function createStandIn({ version = "0.8.2" } = {}) {
  const rules = createPaneRules(version.localeCompare("0.9.2", "en", { numeric: true }) >= 0);
  let paneIds = ["w1:p1"];
  let generation = 1;
  const change =
    (work) =>
    (...args) => {
      const result = work(...args);
      recordStep(herdr.timeline, rules.shows());
      return result;
    };
  const reads = {
    ping: () => ({ version }),
    "notification.show": () => ({ shown: true }),
    "pane.get": () => ({ pane: herdr.get() }),
    "pane.read": () => ({ read: { text: herdr.screen() } }),
  };

  function answer({ id, method, params }) {
    if (!reads[method] && !rules.knows(method)) throw new Error("unknown method");
    herdr.requests.push({ method, ...params });
    if (method.startsWith("pane.") && !paneIds.includes(params.pane_id))
      return { id, error: { code: "pane_not_found" } };
    const code = reads[method] ? undefined : rules.apply(method, params);
    return code ? { id, error: { code } } : { id, result: reads[method]?.() ?? { type: "ok" } };
  }

  const herdr = {
    kind: "the Herdr stand-in",
    paneId: paneIds[0],
    timeline: [],
    requests: [],
    screen: () => "",
    hidden: rules.hidden,
    get: () => ({ pane_id: paneIds.at(-1), terminal_id: `term_${generation}`, ...rules.shows() }),
    handle: change((line) => {
      try {
        return answer(parse(line));
      } catch {
        return { id: "", error: { code: "invalid_request" } };
      }
    }),
    /** A request from some other program in the pane. */
    call: (method, params) =>
      herdr.handle(JSON.stringify({ id: "r", method, params: { pane_id: paneIds.at(-1), ...params } })),
    setProcess: change(rules.setProcess),
    move: () => paneIds.push(`w${paneIds.length + generation}:p1`),
    handoff: change(() => {
      generation++;
      paneIds = paneIds.slice(-1);
      rules.handoff();
    }),
  };
  return herdr;
}

/** Calls `onLine(line, socket)` for the first line of each connection to `path`. */
export async function listen(path, onLine) {
  const sockets = new Set();
  const server = createServer((socket) => {
    let text = "";
    sockets.add(socket);
    socket.setEncoding("utf8").on("error", () => {});
    socket.on("close", () => sockets.delete(socket));
    socket.on("data", (chunk) => {
      text += chunk;
      if (text.length > 1024 * 1024) socket.destroy();
      else if (text.endsWith("\n")) onLine(text, socket);
    });
  });
  onCleanup(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(path), "listening");
}

export const paneEnv = (path, id) => ({ HERDR_ENV: "1", HERDR_SOCKET_PATH: path, HERDR_PANE_ID: id });

/** The stand-in on a real Unix socket. */
export async function startStandIn(options = {}) {
  const herdr = createStandIn(options);
  const socketPath = options.socketPath ?? join(scratchDir(), "herdr.sock");
  await listen(socketPath, (line, socket) => socket.end(`${JSON.stringify(herdr.handle(line))}\n`));
  return Object.assign(herdr, { socketPath, env: paneEnv(socketPath, herdr.paneId) });
}
