// A one-file fallback for <project>/.atomic/extensions/, and the benchmark's baseline. It is written the plain way on
// purpose: it writes on `connect`, trusts any reply and sees no prompts. `/herdr-block` toggles a simulated block.
// Use this or the extension, never both: they report under the same name, and each would overwrite the other.

import { createConnection } from "node:net";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function legacyPrototype(pi: ExtensionAPI): void {
  const { HERDR_ENV, HERDR_SOCKET_PATH, HERDR_PANE_ID } = process.env;
  if (HERDR_ENV !== "1" || !HERDR_SOCKET_PATH || !HERDR_PANE_ID) return;
  const path = process.platform === "win32" ? `\\\\.\\pipe\\${HERDR_SOCKET_PATH}` : HERDR_SOCKET_PATH;

  let isRoot = false;
  let working = false;
  let blocked = false;
  let lastState: string | undefined;
  let seq = 0;
  let queue: Promise<unknown> = Promise.resolve();

  function attempt(line: string, timeoutMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const socket = createConnection({ path }, () => socket.write(line));
      socket.setTimeout(timeoutMs, () => socket.destroy());
      socket.on("error", () => resolve(false));
      socket.on("close", () => resolve(false));
      socket.on("data", () => {
        resolve(true);
        socket.destroy();
      });
    });
  }

  function encode(method: string, fields: object): string {
    seq = Math.max(seq + 1, Date.now() * 1000);
    const params = { pane_id: HERDR_PANE_ID, source: "herdr:atomic", agent: "atomic", seq, ...fields };
    return `${JSON.stringify({ id: String(seq), method, params })}\n`;
  }

  function report(): void {
    const state = blocked ? "blocked" : working ? "working" : "idle";
    if (!isRoot || state === lastState) return;
    lastState = state;
    const line = encode("pane.report_agent", { state, message: blocked ? "Waiting for input" : undefined });
    queue = queue.then(async () => isRoot && ((await attempt(line, 500)) || attempt(line, 1500)));
  }

  pi.on("session_start", (_event, ctx) => {
    isRoot = ctx.mode === "tui";
    working = !ctx.isIdle();
    report();
  });
  pi.on("agent_start", () => {
    working = true;
    report();
  });
  pi.on("agent_settled", (_event, ctx) => {
    working = !ctx.isIdle();
    report();
  });
  pi.on("session_shutdown", async ({ reason }) => {
    const wasRoot = isRoot;
    isRoot = false;
    if (wasRoot && reason === "quit") await attempt(encode("pane.release_agent", {}), 500);
  });
  pi.registerCommand("herdr-block", {
    description: "Toggle a simulated block in Herdr",
    handler: async () => {
      blocked = !blocked;
      report();
    },
  });
}
