// The terminals of `hc` (herdr-core), on which Herdr's desktop app is built.

import { connect } from "../herdr/connection.ts";
import { createTimer } from "../runtime/quiet.ts";
import { fieldsOf, parseFields } from "../runtime/unchecked.ts";

const READ_TIMEOUT_MS = 1500;

/**
 * A Herdr pane inside an hc terminal inherits `HC_TERMINAL_ID`, but its output never reaches hc, so it does not count.
 */
export const isInHc = (env: NodeJS.ProcessEnv): boolean => Boolean(env.HC_TERMINAL_ID) && env.HERDR_ENV !== "1";

/** The text on this terminal's screen, if hc answers. Its socket speaks JSON-RPC, one message to a line. */
export function readHcScreen(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const { HC_TERMINAL_ID: terminal, HC_TERMINAL_SOCKET: endpoint } = env;
  if (!endpoint) return Promise.resolve(undefined);
  // With `lines: 0`, hc gives the screen without any history.
  const request = { jsonrpc: "2.0", id: 1, method: "terminal.read", params: { terminal, lines: 0 } };
  return new Promise((resolve) => {
    const timer = createTimer();
    const connection = connect(endpoint, Buffer.from(`${JSON.stringify(request)}\n`), { onLine, onEnd: () => end() });
    timer.set(READ_TIMEOUT_MS, end);

    function onLine(line: string): void {
      const { id, result } = parseFields(line);
      if (id === request.id) end(fieldsOf(result).text);
    }

    function end(text?: unknown): void {
      timer.clear();
      connection.close();
      resolve(typeof text === "string" ? text : undefined);
    }
  });
}
