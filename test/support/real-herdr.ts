// A private Herdr server, with its own home and socket and no update checks, and a client attached to it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createConnection } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { openPty } from "./pty.ts";
import { bareEnv, onCleanup, scratchDir, write } from "./scratch.ts";
import { recordPush, recordStep } from "./stand-in-pane.ts";
import { until } from "./until.ts";

const CONFIG = `onboarding = false
[update]
version_check = false
manifest_check = false
[ui.toast]
delivery = "terminal"
[ui.sound]
enabled = false
`;
/** With `delivery = "terminal"`, a client in Ghostty writes each alert as this escape sequence. */
const OSC_ALERT = 9;

export async function startRealHerdr(
  bin,
  { home = scratchDir(), config = "", env: extraEnv = {}, client = true, rows = 50 } = {},
) {
  const socketPath = join(scratchDir(), "herdr.sock");
  const env = bareEnv(home, { HERDR_SOCKET_PATH: socketPath, SHELL: "/bin/sh", ...extraEnv });
  write(join(home, ".config/herdr/config.toml"), CONFIG + config);
  const startServer = () => spawn(bin, ["server"], { env, cwd: home, stdio: "ignore" });
  let server = startServer();

  function open(method, params) {
    const socket = createConnection({ path: socketPath });
    socket.write(`${JSON.stringify({ id: "r", method, params })}\n`);
    onCleanup(() => socket.destroy());
    return createInterface({ input: socket }).on("error", () => {});
  }
  async function request(method, params = {}) {
    const lines = open(method, params);
    const line = await new Promise((resolve) => {
      for (const event of ["line", "close", "error"]) lines.once(event, resolve);
    });
    return typeof line === "string" ? JSON.parse(line) : {};
  }
  const ready = () => until(async () => (await request("ping")).result);

  async function stopServer() {
    await request("server.stop");
    await until(async () => !(await request("ping")).result);
  }
  onCleanup(() => stopServer().then(() => server.kill("SIGKILL")));
  const { version } = await ready();
  // The first workspace takes the focus, so that later ones show "done".
  const first = (await request("workspace.create", { cwd: home, focus: true })).result.root_pane;

  const alerts = [];
  async function attachClient() {
    const attached = openPty(bin, [], { env: { ...env, TERM_PROGRAM: "ghostty" }, cwd: home, cols: 150, rows });
    attached.terminal.parser.registerOscHandler(OSC_ALERT, (text) => alerts.push(text.split(":")[0]) > 0);
    await until(() => attached.screen().includes("agents"), attached.screen);
    return attached;
  }
  const firstClient = client ? await attachClient() : undefined;

  const resubscribers = [];
  /** Follows a pane with the same verbs as the stand-in has. */
  async function attach(paneId) {
    async function subscribe() {
      const subscriptions = [{ type: "pane.agent_status_changed", pane_id: pane.paneId }];
      const lines = open("events.subscribe", { subscriptions });
      await once(lines, "line");
      lines.on("line", (line) => {
        recordStep(pane.timeline, JSON.parse(line).data);
        recordPush(pane.pushes, JSON.parse(line).data);
      });
      recordStep(pane.timeline, await pane.get());
    }
    const pane = {
      kind: `a private Herdr ${version}`,
      version,
      socketPath,
      paneId,
      alerts,
      newPane,
      timeline: [],
      pushes: [],
      call: (method, params) => request(method, { pane_id: pane.paneId, ...params }),
      get: async () => (await pane.call("pane.get")).result?.pane ?? {},
      screen: async () => (await pane.call("pane.read", { source: "visible" })).result?.read.text ?? "",
      type: (text) => pane.call("pane.send_text", { text }),
      /** Stops Herdr and starts it again, with this pane in front, since that is when Herdr restores its agent. */
      async restart() {
        await request("workspace.focus", { workspace_id: (await pane.get()).workspace_id });
        await Promise.all([once(server, "exit"), stopServer()]);
        server = startServer();
        await ready();
        await attachClient();
        await subscribe();
      },
      async move() {
        await pane.call("pane.move", { destination: { type: "new_tab", workspace_id: first.workspace_id } });
        pane.paneId = (await pane.get()).pane_id;
      },
      /** `meanwhile` runs once a client is attached, so that the alerts that it causes are recorded. */
      async handoff({ meanwhile } = {}) {
        const before = (await pane.get()).terminal_id;
        await request("server.live_handoff");
        await until(async () => ![before, undefined].includes((await pane.get()).terminal_id));
        for (const each of resubscribers) await each();
        if (client) await attachClient();
        meanwhile?.();
      },
    };
    await subscribe();
    resubscribers.push(subscribe);
    return pane;
  }

  const newPane = async (cwd) => attach((await request("workspace.create", { cwd })).result.root_pane.pane_id);
  return { env, pid: server.pid, socketPath, request, attach, newPane, attachClient, client: firstClient };
}
