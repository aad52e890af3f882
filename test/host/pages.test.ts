// Real web servers on loopback, under a fake host and fake timers.

import { once } from "node:events";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { onCleanup, scratchDir } from "../support/scratch.ts";

const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
const WORKING = ["idle", "working"];
const ASKING = ["idle", "working", "blocked"];

async function serve(address = { port: 0, host: "127.0.0.1" }) {
  const server = createServer((_request, response) => response.end());
  onCleanup(() => server.close());
  await once(server.listen(address), "listening");
  return server;
}

async function visit(server, userAgent) {
  const { port } = server.address();
  const request = get({ host: "127.0.0.1", port, agent: false, headers: { "user-agent": userAgent } });
  const [response] = await once(request, "response");
  expect(response.resume().statusCode).toBe(200);
  await pass(100);
}

async function inToolCall(args = {}) {
  const host = await fakeHost({ name: "pi" });
  await host.startRun();
  await host.emit("tool_execution_start", { toolCallId: "1", args });
  return { host, timeline: host.herdr.timeline };
}

test("a page that a browser opens is a question until its tool returns, although the server stays", async () => {
  const { host, timeline } = await inToolCall();
  const server = await serve();
  await visit(server, BROWSER);
  expect(timeline).toEqual(ASKING);
  await visit(server, "node");
  await pass(60_000);
  expect(host.herdr.get().tokens.reason).toBe("browser");
  await host.emit("tool_execution_end", { toolCallId: "1" });
  await host.endRun();
  await pass(2000);
  expect(timeline).toEqual([...ASKING, "working", "done"]);
  expect(host.herdr.alerts).toEqual(["pi needs attention", "pi finished"]);
});

test("a page that nobody visits is a question after 3 s, until its server closes", async () => {
  const { timeline } = await inToolCall();
  const server = await serve();
  await pass(2900);
  expect(timeline).toEqual(WORKING);
  await pass(200);
  expect(timeline).toEqual(ASKING);
  server.close();
  await pass(2000);
  expect(timeline).toEqual([...ASKING, "working"]);
});

test.each(["node", "curl/8.5.0", "Mozilla/5.0 HeadlessChrome/140.0"])(
  "a server whose first visitor is %s is no question",
  async (userAgent) => {
    const { timeline } = await inToolCall();
    const server = await serve();
    await visit(server, userAgent);
    await visit(server, BROWSER);
    await pass(60_000);
    expect(timeline).toEqual(WORKING);
  },
);

test("a server is no question on a Unix socket, during a command, or outside a call", async () => {
  const { host, timeline } = await inToolCall();
  await serve({ path: join(scratchDir(), "s") });
  await pass(5000);
  await host.emit("tool_execution_end", { toolCallId: "1" });
  await serve();
  await host.emit("tool_execution_start", { toolCallId: "2", args: { command: "npm run dev" } });
  await visit(await serve(), BROWSER);
  await host.emit("tool_execution_start", { toolCallId: "3", args: {} });
  await pass(60_000);
  expect(timeline).toEqual(WORKING);
});

test("the end of a parallel call leaves the question open, and the end of the run closes it", async () => {
  const { host, timeline } = await inToolCall();
  await host.emit("tool_execution_start", { toolCallId: "2", args: {} });
  await serve();
  await host.emit("tool_execution_end", { toolCallId: "2" });
  await pass(60_000);
  expect(timeline).toEqual(ASKING);
  await host.endRun("aborted");
  await pass(2000);
  expect(timeline.at(-1)).toBe("done");
});

test("a subagent's page is a question for as long as its own call lasts, and not its parent's", async () => {
  const { host, timeline } = await inToolCall();
  const subagent = await host.load();
  await subagent.emit("tool_execution_start", { toolCallId: "1", args: {} });
  await visit(await serve(), BROWSER);
  await pass(2000);
  await subagent.emit("tool_execution_end", { toolCallId: "1" });
  await pass(2000);
  expect(timeline).toEqual([...ASKING, "working"]);
});
