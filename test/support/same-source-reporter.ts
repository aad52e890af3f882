// Behaves on the wire as Herdr's own Pi reporter does: the same source, a counter seeded at load and stepped by one,
// and no knowledge of dialogs.

import { createConnection } from "node:net";

export default function sameSourceReporter(pi) {
  let seq = Date.now() * 1000;
  function send(ctx, method, fields) {
    const session = { agent_session_path: ctx.sessionManager.getSessionFile() };
    const params = { pane_id: process.env.HERDR_PANE_ID, source: "herdr:pi", agent: "pi", ...session, ...fields };
    const socket = createConnection({ path: process.env.HERDR_SOCKET_PATH });
    socket.write(`${JSON.stringify({ id: "r", method, params: { ...params, seq: ++seq } })}\n`);
    return new Promise((resolve) => socket.resume().on("close", () => resolve()));
  }
  pi.on("session_start", async ({ reason }, ctx) => {
    await send(ctx, "pane.report_agent_session", { session_start_source: reason });
    await send(ctx, "pane.report_agent", { state: "idle" });
  });
  pi.on("agent_start", (_event, ctx) => send(ctx, "pane.report_agent", { state: "working" }));
  pi.on("agent_settled", (_event, ctx) => send(ctx, "pane.report_agent", { state: "idle" }));
}
