// The sort plugin. Herdr keeps one "view" of the agents, which orders the sidebar and the jump keys, and we set it.

import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import { endpointOf } from "../herdr/pane.ts";
import { fieldsOf, parseFields, textOf } from "../runtime/unchecked.ts";

export const SORT_PLUGIN_ID = "herdr-atomic-reporter.sort";
/** Herdr drops a view whose source is `plugin:ID` when that plugin is unlinked or disabled. */
export const SORT_SOURCE = `plugin:${SORT_PLUGIN_ID}`;
const TIMEOUT_MS = 8000;

const VIEW = {
  source: SORT_SOURCE,
  label: "needs me",
  sort: [
    // Herdr sorts these alphabetically: blocked, done, idle, unknown, working. We avoid its `attention` field, which
    // puts a failure below working agents once the user has seen it. After a handoff every row counts as seen.
    { field: "status", order: "asc" },
    // Herdr puts rows without the token last. Only our idle rows have it, so blocked rows are sorted by age alone.
    { field: { token: "ending_rank" }, order: "asc" },
    { field: "state_change_seq", order: "asc" },
  ],
};

const REQUESTS: Record<string, { method: string; params: object }> = {
  apply: { method: "agent.view.set", params: VIEW },
  // Herdr has no request that reads the view. But a clear from another source changes nothing, and its reply names
  // the source that set the view.
  check: { method: "agent.view.clear", params: { source: `${SORT_PLUGIN_ID}.check` } },
};

/** Runs a command of herdr-plugin.toml, and prints the source of Herdr's view afterwards, if there is a view. */
export async function run(command = ""): Promise<void> {
  if (!Object.hasOwn(REQUESTS, command)) throw new Error(`Unknown command: ${command}`);
  const socketPath = process.env.HERDR_SOCKET_PATH;
  if (!socketPath) throw new Error("HERDR_SOCKET_PATH is not set. Only Herdr runs this program.");
  // The sockets of src/herdr/socket.ts do not keep a process alive, so with those we would exit before the reply.
  const socket = createConnection({ path: endpointOf(socketPath), signal: AbortSignal.timeout(TIMEOUT_MS) });
  socket.write(`${JSON.stringify({ id: SORT_PLUGIN_ID, ...REQUESTS[command] })}\n`);
  const { result, error } = parseFields(await text(socket));
  if (!result) throw new Error(`Herdr answered: ${textOf(fieldsOf(error).message) ?? "nothing"}`);
  console.log(textOf(fieldsOf(result).source) ?? "");
}
