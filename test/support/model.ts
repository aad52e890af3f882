// A scripted OpenAI-compatible server. A step is {text}, {tool, args} or {status, error}; with `after`, a promise, it
// waits for that first. Turns take steps from `turns` and compactions from `summaries`; an empty script says "Done."
// A subagent takes them from `subagents[marker]`, where the marker is a word in its first prompt.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onCleanup } from "./scratch.ts";
import { until } from "./until.ts";

export const SERVER_ERROR = { status: 500, error: "internal server error" };
export const BAD_REQUEST = { status: 400, error: "bad request" };
export const OVERFLOW = { status: 400, error: "prompt is too long: 9 tokens > 8 maximum" };
export const NEVER = { after: new Promise(() => {}) };

/** A step that the test lets through with `open()`. */
export function gate(step = {}) {
  const { promise, resolve } = Promise.withResolvers();
  return { ...step, after: promise, open: resolve };
}

/** A step that waits until the pane shows the turn. A question that came sooner would go out ahead of that state. */
export const onceWorking = (pane, step = {}) => ({
  ...step,
  get after() {
    return until(() => pane.timeline.at(-1) === "working");
  },
});

export async function startModel() {
  const model = { turns: [], summaries: [], subagents: {}, calls: 0, lastMessages: [], port: 0 };
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    const firstPrompt = JSON.stringify(body.messages?.find(({ role }) => role === "user") ?? "");
    const subagent = Object.entries(model.subagents).find(([marker]) => firstPrompt.includes(marker))?.[1];
    const step = (body.tools?.length ? (subagent ?? model.turns) : model.summaries).shift() ?? {};
    const id = `call_${++model.calls}`;
    if (body.tools?.length) model.lastMessages = body.messages;
    await step.after;
    if (step.status) {
      response.writeHead(step.status, { "content-type": "application/json", "x-should-retry": "false" });
      return response.end(JSON.stringify({ error: { message: step.error } }));
    }
    const call = { name: step.tool, arguments: JSON.stringify(step.args ?? {}) };
    const delta = step.tool
      ? { tool_calls: [{ index: 0, id, type: "function", function: call }] }
      : { content: step.text ?? "Done." };
    const usage = { prompt_tokens: 24_000, completion_tokens: 1000, total_tokens: 25_000 };
    const chunks = [
      { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { choices: [{ index: 0, delta: {}, finish_reason: step.finish ?? (step.tool ? "tool_calls" : "stop") }], usage },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`${chunks.map((chunk) => `data: ${JSON.stringify({ id, ...chunk })}\n\n`).join("")}data: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  model.port = server.address().port;
  return model;
}
