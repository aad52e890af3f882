import { readSync, writeSync } from "node:fs";
import { createConnection, type Socket } from "node:net";
import { fieldsOf, parseFields, textOf } from "../unchecked.ts";
import type { Reply } from "./wire.ts";

/** The largest real reply, a full screen of text, is far smaller. */
export const MAX_REPLY_BYTES = 1024 * 1024;
const REQUEST_ID = "herdr-atomic-reporter";

/** One request on a connection of its own, which is all that Herdr serves. Never rejects. */
export function exchange(endpoint: string, method: string, params: object, timeoutMs: number): Promise<Reply> {
  return new Promise<Reply>((resolve) => {
    const socket = connectAndWrite(endpoint, method, params);
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (reply: Reply): void => {
      clearTimeout(timer);
      socket.destroy();
      resolve(reply);
    };
    const fail = (error: string): void => finish({ outcome: "failed", error });
    const timer = setTimeout(() => fail(`no reply in ${timeoutMs} ms`), timeoutMs).unref();
    socket.on("error", (error: NodeJS.ErrnoException) => fail(error.code ?? error.message));
    socket.on("close", () => fail("closed without a reply"));
    socket.on("data", (chunk: Buffer) => {
      const end = chunk.indexOf("\n");
      chunks.push(end < 0 ? chunk : chunk.subarray(0, end));
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) fail("reply too large");
      else if (end >= 0) finish(parseReply(Buffer.concat(chunks).toString()));
    });
  }).catch((error: unknown) => ({ outcome: "failed", error: String(error) }));
}

/** `exchange` for an `exit` handler, after which no event loop runs. It reads one short reply, and needs the descriptor. */
export function exchangeBlocking(endpoint: string, method: string, params: object, timeoutMs: number): Reply {
  const deadline = Date.now() + timeoutMs;
  const fd = descriptorOf(connectAndWrite(endpoint, method, params).on("error", () => {}));
  const reply = Buffer.alloc(64 * 1024);
  while (fd !== undefined && Date.now() < deadline) {
    try {
      return parseReply(reply.toString("utf8", 0, readSync(fd, reply)));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return { outcome: "failed", error: "no reply" };
}

function connectAndWrite(endpoint: string, method: string, params: object): Socket {
  // Herdr cannot parse a line that holds half a surrogate pair.
  const wellFormed = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? value.toWellFormed() : value;
  const line = Buffer.from(`${JSON.stringify({ id: REQUEST_ID, method, params }, wellFormed)}\n`);
  const socket = createConnection({ path: endpoint });
  writeAtOnce(socket, line);
  return socket.unref();
}

/** Not public, and Windows pipes have none. */
function descriptorOf(socket: Socket): number | undefined {
  const { fd } = fieldsOf(fieldsOf(socket)._handle);
  return typeof fd === "number" && fd > 2 ? fd : undefined;
}

/**
 * Herdr sleeps 100 ms when a connection's first read finds nothing, and `socket.write` waits for the event loop's
 * next turn. So the descriptor is written to at once, and whatever it does not take goes the plain way.
 */
export function writeAtOnce(socket: Socket, bytes: Buffer): void {
  const fd = descriptorOf(socket);
  let written = 0;
  try {
    if (fd !== undefined) written = writeSync(fd, bytes);
  } catch {
    // The plain write reports whatever is wrong with the connection.
  }
  if (written < bytes.length) socket.write(bytes.subarray(written));
}

function parseReply(line: string): Reply {
  const { id, result, error } = parseFields(line);
  const code = textOf(fieldsOf(error).code);
  if (code) return { outcome: code === "server_unavailable" ? "failed" : "refused", error: code };
  if (id === REQUEST_ID && result) return { outcome: "ok", result: fieldsOf(result) };
  return { outcome: "failed", error: "not a Herdr reply" };
}
