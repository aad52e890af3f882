// Loaded by a real host in place of the reporter. It loads BENCH_SUBJECT, times it, and appends to meter.jsonl.

import { appendFileSync } from "node:fs";

const record = (fields) => appendFileSync(`${process.env.HOME}/meter.jsonl`, `${JSON.stringify(fields)}\n`);
const now = () => performance.timeOrigin + performance.now();

export default async function meter(pi) {
  const handlers = [];
  const calls = [];
  let lastEvent;
  function on(name, handler) {
    handlers.push({ name, handler });
    pi.on(name, (event, ctx) => {
      const at = now();
      const result = handler(event, ctx);
      // The subject may have several handlers for one event, and together they count as one call.
      if (event !== lastEvent || calls.length === 0) calls.push({ name, at, ms: 0 });
      calls.at(-1).ms += now() - at;
      lastEvent = event;
      return result;
    });
  }
  const began = now();
  await (await import(process.env.BENCH_SUBJECT)).default({ ...pi, on });
  record({ loadMs: now() - began });

  pi.registerCommand("meter-calls", { handler: async () => record({ calls: calls.splice(0) }) });

  pi.registerCommand("meter-grow", {
    async handler(target, { sessionManager }) {
      const messages = sessionManager
        .getEntries()
        .flatMap(({ message }) => (message?.role === "system" ? [] : (message ?? [])));
      for (let index = 0; sessionManager.getEntries().length < Number(target); index++) {
        sessionManager.appendMessage(messages[index % 2]);
      }
      record({ entries: sessionManager.getEntries().length });
    },
  });

  pi.registerCommand("meter-flood", {
    async handler(_args, ctx) {
      const cycle = ["agent_start", "ui_prompt_start", "ui_prompt_end", "agent_settled"];
      async function heapAfter(events) {
        for (let index = 0; index < events; index++) {
          const event = { type: cycle[index % 4], kind: "select", title: `Question ${index}` };
          for (const { name, handler } of handlers) if (name === event.type) handler(event, ctx);
          if (index % 1000 === 0) await new Promise(setImmediate);
        }
        globalThis.gc();
        return process.memoryUsage().heapUsed;
      }
      const before = await heapAfter(20_000);
      record({ growthBytes: (await heapAfter(1_000_000)) - before });
    },
  });
}
