// As much of Herdr's command line as scripts/ask and the released recipe use, for when there is no real one.

import { createConnection } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

const args = process.argv.slice(2);
// Herdr takes these as its own options wherever they stand, and would then talk to another server.
if (args.some((word) => /^--(session|remote)(=|$)/.test(word))) process.exit(2);

const string = { type: "string" };
const options = { until: { ...string, multiple: true }, timeout: string, pane: string, source: string };
const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
const [, verb, pane_id = values.pane, text] = positionals;

function call(method, params) {
  const socket = createConnection({ path: process.env.HERDR_SOCKET_PATH });
  socket.write(`${JSON.stringify({ id: "cli", method, params: { pane_id, ...params } })}\n`);
  return json(socket);
}

function print(reply) {
  console[reply.error ? "error" : "log"](JSON.stringify(reply));
  process.exitCode = reply.error ? 1 : 0;
}

if (verb === "get") print(await call("agent.get", { target: pane_id }));
if (verb === "process-info") print(await call("pane.process_info"));
if (verb === "send-text") await call("pane.send_text", { text });
if (verb === "run") await call("pane.send_text", { text: `\x1b[200~${text}\x1b[201~\r` });
if (verb === "read") console.log((await call("pane.read")).result.read.text);
if (verb === "wait") {
  const { until = ["idle", "done", "blocked"], timeout = Number.POSITIVE_INFINITY } = values;
  for (const deadline = Date.now() + Number(timeout); ; await sleep(10)) {
    const reply = await call("agent.get", { target: pane_id });
    if (until.includes(reply.result?.agent.agent_status)) {
      console.log(JSON.stringify(reply));
      break;
    }
    if (Date.now() > deadline) process.exit(1);
  }
}
