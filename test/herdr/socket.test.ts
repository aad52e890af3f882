import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { MAX_REPLY_BYTES, writeAtOnce } from "../../src/herdr/connection.ts";
import { endpointOf } from "../../src/herdr/pane.ts";
import { exchange } from "../../src/herdr/socket.ts";
import { FAULTY_SOCKETS } from "../support/faulty-sockets.ts";
import { onCleanup, scratchDir } from "../support/scratch.ts";
import { listen, startStandIn } from "../support/stand-in.ts";

async function replyFrom(onLine) {
  const path = join(scratchDir(), "s");
  await listen(path, (line, socket) => onLine(JSON.parse(line), socket));
  return exchange(path, "ping", {}, 30_000);
}

test.each(Object.entries(FAULTY_SOCKETS))("a socket that is %s is a failure, not an exception", async (_name, make) => {
  expect(await exchange(await make(), "ping", {}, 200)).toMatchObject({ outcome: "failed" });
});

test("an error is told from ok, and server_unavailable from a refusal", async () => {
  const error = (code) => (_request, socket) => socket.end(`{"id":"","error":{"code":"${code}"}}\n`);
  expect(await replyFrom(error("pane_not_found"))).toEqual({ outcome: "refused", error: "pane_not_found" });
  expect(await replyFrom(error("server_unavailable"))).toEqual({ outcome: "failed", error: "server_unavailable" });
});

test("a reply to some other request is not an ok", async () => {
  expect(await replyFrom((_request, socket) => socket.end('{"id":"x","result":{}}\n'))).toMatchObject({
    outcome: "failed",
  });
});

test("a reply is read whole across chunks, up to the limit", async () => {
  const sized = (bytes) => (request, socket) =>
    socket.end(`${JSON.stringify({ id: request.id, result: { text: "€".repeat(bytes / 3) } })}\n`);
  expect((await replyFrom(sized(900_000))).result.text).toBe("€".repeat(300_000));
  expect(await replyFrom(sized(MAX_REPLY_BYTES))).toEqual({ outcome: "failed", error: "reply too large" });
});

test("half a surrogate pair in any field does not spoil the request", async () => {
  const herdr = await startStandIn();
  const params = { pane_id: herdr.paneId, source: "s", agent: "a", state: "working", agent_session_id: "\ud83d" };
  await exchange(herdr.socketPath, "pane.report_agent", params, 30_000);
  expect(herdr.timeline).toEqual(["working"]);
});

test("Windows connects to a pipe named by the whole value", () => {
  expect(endpointOf("C:\\Users\\me\\herdr.sock", "win32")).toBe("\\\\.\\pipe\\C:\\Users\\me\\herdr.sock");
  expect(endpointOf("/run/herdr.sock", "linux")).toBe("/run/herdr.sock");
});

test.each([undefined, { fd: -1 }, { fd: 1 }, { fd: 99_999 }])("with the handle %j, the write is plain", (_handle) => {
  const write = vi.fn();
  writeAtOnce({ _handle, write }, Buffer.from("line\n"));
  expect(write).toHaveBeenCalledExactlyOnceWith(Buffer.from("line\n"));
});

test("after a partial write, exactly the rest goes the plain way", () => {
  const fifo = join(scratchDir(), "fifo");
  execFileSync("mkfifo", [fifo]);
  const fd = openSync(fifo, constants.O_RDWR | constants.O_NONBLOCK);
  onCleanup(() => closeSync(fd));
  const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index).join());
  const write = vi.fn();
  writeAtOnce({ _handle: { fd }, write }, bytes);
  const taken = Buffer.alloc(bytes.length);
  const count = readSync(fd, taken);
  expect(count).toBeGreaterThan(0);
  expect(Buffer.concat([taken.subarray(0, count), write.mock.calls[0][0]]).equals(bytes)).toBe(true);
});
