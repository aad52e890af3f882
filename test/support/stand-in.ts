// The stand-in for a Herdr server: it parses requests and finds their pane. `createStandIn` returns the first pane,
// with the server's methods added.

import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onCleanup, scratchDir } from "./scratch.ts";
import { createStandInPane } from "./stand-in-pane.ts";

/** No real process has a pid this high. */
const FIRST_SHELL_PID = 5_000_000;

/** Whether this Herdr has the rules of 0.9.2, restores among them. */
export const isModern = (version) => version.localeCompare("0.9.2", "en", { numeric: true }) >= 0;

function parse(line) {
  const request = JSON.parse(line, (_key, value) => {
    if (typeof value === "string" && !value.isWellFormed()) throw new Error("lone surrogate");
    return value;
  });
  const { seq = 0, state = "idle", source = "visible" } = request.params;
  const valid = Number.isInteger(seq) && seq >= 0 && ["idle", "working", "blocked", "unknown"].includes(state);
  if (!valid || typeof request.id !== "string") throw new Error("bad field");
  if (request.method === "pane.read" && source !== "visible") throw new Error("only the visible screen is played");
  return request;
}

const refusal = (id, code) => ({ id, error: { code, message: code.replaceAll("_", " ") } });

/** Herdr's schema requires these fields of every reply about a pane. */
function locationOf({ paneId }) {
  const [workspace] = paneId.split(":");
  return { pane_id: paneId, workspace_id: workspace, tab_id: `${workspace}:t1`, revision: 0 };
}

/** The schema requires these of a workspace and of a tab. */
const UNSEEN = { focused: false, pane_count: 1, agent_status: "unknown" };

const paneInfo = (pane) => ({ ...locationOf(pane), focused: false, ...pane.get() });

/** On Windows, which `isWindows` plays, a pane lists only its shell. */
export function createStandIn({ version = process.env.TEST_HERDR_VERSION ?? "0.8.2", isWindows = false } = {}) {
  const panes = [];
  const handoffListeners = new Set();
  const requests = [];
  /** The reasons for which the next alerts are turned down. */
  const alertRefusals = [];
  const server = { isModern: isModern(version), isWindows, generation: 1, alerts: [] };
  /** What the user has done with Herdr as a whole. Every workspace has these tabs, and its pane is in the last. */
  const user = { isAttached: true, workspace: "shop", tabs: ["1"] };
  const paneWith = (id) => panes.find((pane) => pane.paneId === id || pane.formerIds.includes(id));
  const reads = {
    ping: () => ({ type: "pong", version, protocol: 20 }),
    "notification.show"() {
      const reason = user.isAttached ? alertRefusals.shift() : "no_foreground_client";
      if (!reason) server.alerts.push(requests.at(-1).title);
      return { type: "notification_show", shown: !reason, reason: reason ?? "shown" };
    },
    "workspace.get"() {
      const { workspace_id } = requests.at(-1);
      const place = { workspace_id, number: Number(workspace_id.slice(1)), active_tab_id: `${workspace_id}:t1` };
      const workspace = { ...place, ...UNSEEN, label: user.workspace, tab_count: user.tabs.length };
      return { type: "workspace_info", workspace };
    },
    "tab.get"() {
      const { tab_id } = requests.at(-1);
      const place = { tab_id, workspace_id: tab_id.split(":")[0], number: user.tabs.length };
      return { type: "tab_info", tab: { ...place, ...UNSEEN, label: user.tabs.at(-1) } };
    },
    "pane.list": () => ({ type: "pane_list", panes: panes.map(paneInfo) }),
    "agent.get": (pane) => ({
      type: "agent_info",
      agent: { ...paneInfo(pane), name: pane.hidden().name, state_change_seq: pane.stateChanges },
    }),
    "pane.get": (pane) => ({ type: "pane_info", pane: paneInfo(pane) }),
    "pane.process_info": (pane) => ({ type: "pane_process_info", process_info: pane.processInfo() }),
    "pane.send_text": (pane) => void pane.type(requests.at(-1).text),
    "pane.read": (pane) => ({
      type: "pane_read",
      read: { ...locationOf(pane), source: "visible", format: "text", text: pane.screen(), truncated: false },
    }),
  };

  function answer({ id, method, params }) {
    requests.push({ method, ...params });
    const pane = params.target ? panes.find(({ paneId }) => paneId === params.target) : paneWith(params.pane_id);
    if (method === "agent.get" && !pane?.get().agent) return refusal(id, "agent_not_found");
    if (!pane && reads[method]?.length !== 0) return refusal(id, "pane_not_found");
    const code = reads[method] ? undefined : pane.apply(method, params);
    return code ? refusal(id, code) : { id, result: reads[method]?.(pane) ?? { type: "ok" } };
  }

  function handle(line) {
    try {
      return answer(parse(line));
    } catch {
      return refusal("", "invalid_request");
    }
  }

  function onHandoff(listener) {
    handoffListeners.add(listener);
    return () => handoffListeners.delete(listener);
  }

  /** With `isUndetected` the socket gives no sign of the new server, as a Windows pipe gives none. */
  function handoff({ meanwhile, isUndetected } = {}) {
    server.generation++;
    for (const pane of panes) pane.loseAtHandoff();
    if (!isUndetected) for (const listener of handoffListeners) listener();
    meanwhile?.();
  }

  /** A new pane gets the lowest id that is free, which after a handoff can be a moved pane's old id. */
  function newPane() {
    let workspace = 1;
    while (paneWith(`w${workspace}:p1`)) workspace++;
    const pane = createStandInPane(`w${workspace}:p1`, FIRST_SHELL_PID + panes.length, server);
    panes.push(pane);
    let moves = 0;
    return Object.assign(pane, {
      ...{
        kind: "the Herdr stand-in",
        version,
        alerts: server.alerts,
        requests,
        alertRefusals,
        user,
        generation: () => server.generation,
      },
      ...{ handle, onHandoff, handoff, newPane, stopSweeping },
      /** A request from some other program in the pane. */
      call: (method, params) =>
        handle(JSON.stringify({ id: "r", method, params: { pane_id: pane.paneId, ...params } })),
      move() {
        pane.formerIds.push(pane.paneId);
        pane.paneId = `w0:p${panes.indexOf(pane)}${++moves}`;
      },
    });
  }

  // From 0.9.2 Herdr drops, once a second, the row of each pane that is back at its shell, unless it is stopping.
  const sweeper = server.isModern && setInterval(() => panes.map((pane) => pane.sweep()), 1000).unref();
  const stopSweeping = () => clearInterval(sweeper);
  onCleanup(stopSweeping);
  return newPane();
}

/** Calls `onLine(line, socket)` for the first line of each connection to `path`. */
export async function listen(path, onLine) {
  // On macOS the scratch folder is 8 bytes longer than on Linux, and a socket's path has room for 103.
  if (Buffer.byteLength(path.replace(/^\/private/, "")) > 95) throw new Error(`${path} is too long for macOS`);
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
  const serve = () => listen(socketPath, (line, socket) => socket.end(`${JSON.stringify(herdr.handle(line))}\n`));
  await serve();
  // A new server makes a new socket file. `serve` binds the file synchronously, so we need not await it.
  herdr.onHandoff(() => {
    rmSync(socketPath);
    void serve();
  });
  return Object.assign(herdr, { socketPath, env: paneEnv(socketPath, herdr.paneId) });
}
