// The sort plugin: sets Herdr's one view of the agents, which orders the sidebar and the jump keys.

import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import { endpointOf } from "../herdr/pane.ts";
import { fieldsOf, parseFields, textOf } from "../runtime/unchecked.ts";

export const SORT_PLUGIN_ID = "herdr-atomic-reporter.sort";
/** Herdr ends a view with such a source when the plugin is unlinked or disabled. */
export const SORT_SOURCE = `plugin:${SORT_PLUGIN_ID}`;
const TIMEOUT_MS = 8000;

const VIEW = {
  source: SORT_SOURCE,
  label: "needs me",
  sort: [
    // Herdr compares the words: blocked, done, idle, unknown, working. Its `attention` field would put a failure below
    // all work once the user has seen it, and after a handoff, which makes every row count as seen.
    { field: "status", order: "asc" },
    // A row without the token comes after those that have it. Only our idle rows do, so questions go by age alone.
    { field: { token: "ending_rank" }, order: "asc" },
    { field: "state_change_seq", order: "asc" },
  ],
};

const REQUESTS: Record<string, { method: string; params: object }> = {
  apply: { method: "agent.view.set", params: VIEW },
  // No request reads the view. A clear from a source that does not own it changes nothing, and names the owner.
  check: { method: "agent.view.clear", params: { source: `${SORT_PLUGIN_ID}.check` } },
};

/** Runs a command of the manifest, and prints the source of the view that is then in force, if there is one. */
export async function run(command = ""): Promise<void> {
  if (!Object.hasOwn(REQUESTS, command)) throw new Error(`Unknown command: ${command}`);
  const socketPath = process.env.HERDR_SOCKET_PATH;
  if (!socketPath) throw new Error("HERDR_SOCKET_PATH is not set. Only Herdr runs this program.");
  // The reporter's transport does not keep a process alive, so this one would exit before the reply.
  const socket = createConnection({ path: endpointOf(socketPath), signal: AbortSignal.timeout(TIMEOUT_MS) });
  socket.write(`${JSON.stringify({ id: SORT_PLUGIN_ID, ...REQUESTS[command] })}\n`);
  const { result, error } = parseFields(await text(socket));
  if (!result) throw new Error(`Herdr answered: ${textOf(fieldsOf(error).message) ?? "nothing"}`);
  console.log(textOf(fieldsOf(result).source) ?? "");
}
