// An extension that gives the tests things to do in a host: questions, a viewer and bus traffic. It also logs each
// session start, so that a test can tell when the host is ready without asking Herdr.

import { spawnSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";

export default function probe(pi) {
  const panel = (ctx) =>
    ctx.ui.custom((_tui, _theme, _keys, done) => ({
      render: () => ["A custom panel"],
      invalidate() {},
      handleInput: () => done(undefined),
    }));
  const dialogs = {
    select: (ctx, title, options) => ctx.ui.select(title, ["Yes please", "No thanks"], options),
    confirm: (ctx, title) => ctx.ui.confirm(title, "SECRET-body"),
    input: (ctx, title) => ctx.ui.input(title, "SECRET-placeholder"),
    editor: (ctx, title) => ctx.ui.editor(title, "SECRET-prefill"),
    custom: panel,
    // Blocks the thread until the test makes a file, like a panel that hands the terminal to another program.
    blocking: (ctx) =>
      ctx.ui.custom((_tui, _theme, _keys, done) => {
        spawnSync("sh", ["-c", 'until [ -e "$HOME/reviewed" ]; do sleep 0.05; done']);
        done(undefined);
        return { render: () => [], invalidate() {} };
      }),
  };

  async function ask(ctx, { kind = "select", title = "Deploy now?", command, busLabel, timeout }) {
    if (busLabel) pi.events.emit("herdr:blocked", { active: true, label: busLabel });
    try {
      return await dialogs[kind](ctx, command ? `${title} ${command}` : title, { timeout });
    } finally {
      if (busLabel) pi.events.emit("herdr:blocked", { active: false });
    }
  }

  pi.registerTool({
    name: "probe_ask",
    label: "Ask",
    description: "Asks the user",
    parameters: { type: "object", properties: {} },
    execute: async (_id, args, _signal, _update, ctx) => ({
      content: [{ type: "text", text: String(await ask(ctx, args)) }],
      details: {},
    }),
  });
  pi.registerCommand("probe-ask", { handler: (json, ctx) => ask(ctx, JSON.parse(json || "{}")) });
  pi.registerCommand("probe-emit", { handler: async (json) => pi.events.emit(...JSON.parse(json)) });
  pi.registerCommand("probe-crash", { handler: async () => void setTimeout(() => JSON.parse("{")) });
  pi.registerCommand("probe-resume", { handler: (file, ctx) => ctx.switchSession(file) });
  pi.registerCommand("probe-fork", {
    handler: (_args, ctx) => ctx.fork(ctx.sessionManager.getLeafId(), { position: "at" }),
  });
  pi.on("session_start", () => writeFileSync(`${process.env.HOME}/commands.json`, JSON.stringify(pi.getCommands())));
  pi.on("session_start", () => writeFileSync(`${process.env.HOME}/probe.pid`, `${process.pid}`));
  pi.on("session_start", ({ reason }) => appendFileSync(`${process.env.HOME}/probe.log`, `${reason}\n`));
}
