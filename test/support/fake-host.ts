// The extension under fake timers, for what no installable host does and what takes minutes. A test file that imports
// this one is in Vitest's project `fast`, where mock-socket.ts replaces the socket with a direct line to the stand-in.

import { EventEmitter } from "node:events";
import { vi } from "vitest";
import extension from "../../index.ts";
import { plugIn } from "./fake-socket.ts";
import { becomeHost, createUi } from "./in-process.ts";
import { onCleanup } from "./scratch.ts";
import { createStandIn, paneEnv } from "./stand-in.ts";

export const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

export function useFakeHerdr(options) {
  vi.useFakeTimers();
  onCleanup(() => vi.useRealTimers());
  const herdr = createStandIn(options);
  herdr.setProcess("node");
  return Object.assign(herdr, { line: plugIn(herdr) });
}

export const reportsTo = (herdr) => herdr.requests.filter(({ method }) => method === "pane.report_agent");

/**
 * `ctx` and `api` override parts of what the extension is given. With `start: false` only the factory has run.
 * `process` is what Herdr sees in the pane, if that is not the host.
 */
export async function fakeHost({ name = "atomic", env = {}, ctx = {}, api = {}, start = true, ...options } = {}) {
  const herdr = options.herdr ?? useFakeHerdr(options);
  becomeHost(name, { ...paneEnv("/fake.sock", herdr.paneId), ...env });
  herdr.setProcess(...(options.process ?? [name, env]));
  const bus = new EventEmitter();
  const { commandsOfOthers = [] } = options;
  let sessions = 0;

  async function load() {
    const handlers = [];
    const instance = {
      commands: {},
      async emit(type, event) {
        for (const [name, handler] of handlers) if (name === type) await handler({ type, ...event }, host.ctx);
      },
    };
    await extension({
      on: (...entry) => handlers.push(entry),
      registerCommand: (command, { handler }) => Object.assign(instance.commands, { [command]: handler }),
      getCommands: () => [...commandsOfOthers, ...Object.keys(instance.commands)].map((name) => ({ name })),
      getSessionName: () => host.sessionName,
      getSettings: () => ({}),
      events: { on: (channel, listener) => bus.on(channel, listener) && (() => bus.off(channel, listener)) },
      ...api,
    });
    return instance;
  }

  const host = {
    herdr,
    bus,
    load,
    idle: true,
    entries: [],
    sessionName: undefined,
    sessionFile: options.sessionFile ?? "/sessions/0.jsonl",
    ctx: {
      mode: "tui",
      cwd: "/project",
      ui: createUi(),
      isIdle: () => host.idle,
      getContextUsage: () => undefined,
      sessionManager: {
        getSessionFile: () => host.sessionFile,
        getSessionId: () => `id-${sessions}`,
        getEntries: () => host.entries,
      },
      ...ctx,
    },
    /** Raises an event, and advances the clock far enough for the requests that it causes to reach Herdr. */
    async emit(type, event = {}) {
      await host.instance.emit(type, event);
      await pass(10);
    },
    async send(channel, payload) {
      bus.emit(channel, payload);
      await pass(10);
    },
    /** `source` is `interactive` for a typed prompt. It is null for a run that the host starts with no prompt. */
    async startRun(source = "interactive") {
      if (source && host.idle) await host.instance.emit("input", { source });
      host.idle = false;
      return host.emit("agent_start");
    },
    async endRun(stopReason = "stop", errorMessage, text = "Done.") {
      const message = { role: "assistant", stopReason, errorMessage, content: [{ type: "text", text }] };
      await host.instance.emit("message_end", { message });
      await host.instance.emit("agent_end", {});
      host.idle = true;
      await host.emit("agent_settled");
    },
    async restart(reason) {
      await host.instance.emit("session_shutdown", { reason });
      if (reason !== "reload") Object.assign(host, { sessionFile: `/sessions/${++sessions}.jsonl`, entries: [] });
      host.instance = await load();
      await host.emit("session_start", { reason });
    },
    async quit(event = {}) {
      const leaving = host.instance.emit("session_shutdown", { reason: "quit", ...event });
      await pass(600);
      await leaving;
    },
    async command(args = "") {
      const running = host.instance.commands["herdr-reporter"](args, host.ctx);
      await pass(2500);
      await running;
      // The last line names this copy of the extension.
      return host.ctx.ui.messages.at(-1).replace(/\n.*$/, "");
    },
  };
  host.instance = await load();
  if (start) {
    await host.emit("session_start", { reason: "startup" });
    await pass(1000);
    herdr.timeline.splice(0, herdr.timeline.length - 1);
  }
  return host;
}
