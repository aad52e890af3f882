// As much of Herdr's command line as docs/scripting.md uses, for when there is no real one.

import { createConnection } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

const options = { until: { type: "string", multiple: true }, timeout: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [, verb, pane_id, text] = positionals;

function call(method, params) {
  const socket = createConnection({ path: process.env.HERDR_SOCKET_PATH });
  socket.write(`${JSON.stringify({ id: "cli", method, params: { pane_id, ...params } })}\n`);
  return json(socket);
}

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
