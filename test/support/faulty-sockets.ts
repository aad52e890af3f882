import { join } from "node:path";
import { scratchDir, write } from "./scratch.ts";
import { listen } from "./stand-in.ts";

const serving = (onLine) => async () => {
  const path = join(scratchDir(), "faulty.sock");
  await listen(path, (_line, socket) => onLine(socket));
  return path;
};

/** Each gives the path of a socket with that fault. */
export const FAULTY_SOCKETS = {
  missing: () => join(scratchDir(), "missing.sock"),
  refusing: () => write(join(scratchDir(), "file.sock"), ""),
  deaf: serving(() => {}),
  "hanging up": serving((socket) => socket.destroy()),
  "speaking garbage": serving((socket) => socket.end(Buffer.from([0xff, 0x7b, 0, 0x0a]))),
  "speaking null": serving((socket) => socket.end("null\n")),
  flooding: serving((socket) => socket.write(Buffer.alloc(4 * 1024 * 1024, "x"))),
};
