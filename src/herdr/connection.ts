// One connection to Herdr: a line goes out, and lines come back. Both also work without the event loop, which a dialog
// can block and which an exiting process no longer has.

import { readSync, writeFileSync, writeSync } from "node:fs";
import { createConnection, type Socket } from "node:net";
import { fieldsOf } from "../runtime/unchecked.ts";

/** A bound on memory if something else answers on the socket. Herdr's largest reply, a full screen, is far smaller. */
export const MAX_REPLY_BYTES = 1024 * 1024;
const NEWLINE = 0x0a;
/** A Windows pipe refuses clients with EBUSY until its server is ready for the next one. We retry for this long. */
const PIPE_BUSY_MS = 100;

export interface Listener {
  onLine(line: string): void;
  /**
   * The connection has failed or ended. This is not called after `close`. `isReplyLost` means that the request went
   * out, but the runtime gave the connection up without ever seeing it open. Bun before 1.5 does so whenever Herdr has
   * answered and closed first, and throws the answer away.
   */
  onEnd(error: string, isReplyLost: boolean): void;
}

export interface Connection {
  /** Reads whatever has arrived, without the event loop. Missing where the socket has no descriptor, as on Windows. */
  readNow?(): void;
  /** Writes a request that is still waiting for the connection to open. */
  writeNow(): void;
  close(): void;
}

/** The descriptor is not part of Node's public API. */
function descriptorOf(socket: Socket): number | undefined {
  const { fd } = fieldsOf(fieldsOf(socket)._handle);
  return typeof fd === "number" && fd > 2 ? fd : undefined;
}

/**
 * Herdr stalls a connection for 100 ms if its first read finds nothing, and `socket.write` would wait for the event
 * loop's next turn. So we write to the descriptor at once, and give `socket.write` only what it does not take. Returns
 * true if it took everything.
 */
export function writeAtOnce(socket: Socket, bytes: Buffer): boolean {
  const fd = descriptorOf(socket);
  let written = 0;
  try {
    if (fd !== undefined) written = writeSync(fd, bytes);
  } catch {
    // `socket.write` below reports whatever is wrong with the connection.
  }
  if (written < bytes.length) socket.write(bytes.subarray(written));
  return written === bytes.length;
}

/** Blocks the thread for half a millisecond, without keeping a core busy. */
export const pause = (): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.5);

/**
 * A Windows pipe can be opened as a file, and written to without the event loop. No reply can be read that way, so the
 * caller also sends the line over a connection, which gets the reply or the error.
 */
export function writeToPipe(endpoint: string, request: Buffer): void {
  for (const deadline = performance.now() + PIPE_BUSY_MS; performance.now() < deadline; pause()) {
    try {
      writeFileSync(endpoint, request, { flag: "r+" });
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EBUSY") return;
    }
  }
}

/**
 * With `waitsForOpen` the request is written once the connection is open. Herdr may stall it, but Bun cannot lose the
 * reply.
 */
export function connect(endpoint: string, request: Buffer, listener: Listener, waitsForOpen = false): Connection {
  const socket = createConnection({ path: endpoint });
  let isWritten = false;
  let isAheadOfOpen = false;
  if (!waitsForOpen) writeNow();
  let unread = Buffer.alloc(0);
  let isOpen = true;

  function writeNow(): void {
    if (isWritten) return;
    isWritten = true;
    isAheadOfOpen = writeAtOnce(socket, request);
  }

  function close(): void {
    isOpen = false;
    socket.destroy();
  }

  function end(error: string, isReplyLost = false): void {
    if (!isOpen) return;
    close();
    listener.onEnd(error, isReplyLost);
  }

  function take(chunk: Buffer): void {
    unread = Buffer.concat([unread, chunk]);
    if (unread.length > MAX_REPLY_BYTES) end("reply too large");
    for (let at = unread.indexOf(NEWLINE); at >= 0 && isOpen; at = unread.indexOf(NEWLINE)) {
      const line = unread.toString("utf8", 0, at);
      unread = unread.subarray(at + 1);
      listener.onLine(line);
    }
  }

  function readNow(): void {
    const fd = descriptorOf(socket);
    if (fd === undefined || !isOpen) return;
    const chunk = Buffer.allocUnsafe(64 * 1024);
    let size: number;
    try {
      size = readSync(fd, chunk);
    } catch (error) {
      const { code = "unreadable" } = error as NodeJS.ErrnoException;
      if (code !== "EAGAIN") end(code);
      return;
    }
    if (size === 0) end("closed without a reply");
    else take(chunk.subarray(0, size));
  }

  socket.unref();
  socket.on("connect", () => {
    writeNow();
    isAheadOfOpen = false;
  });
  socket.on("data", take);
  socket.on("error", (error: NodeJS.ErrnoException) => end(error.code ?? error.message, isAheadOfOpen));
  socket.on("close", () => end("closed without a reply"));
  return { readNow: descriptorOf(socket) === undefined ? undefined : readNow, writeNow, close };
}
