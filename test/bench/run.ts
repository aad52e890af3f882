// `pnpm bench [latency] [host] [idle] [herdr] [freebuff] [log]`, where `extension` stands for the first four.
// It prints the tables of docs/performance.md. Needs Linux.

import { cpus } from "node:os";
import { cleanUp } from "../support/scratch.ts";
import { benchHerdr, benchHost, benchIdle, benchLatency } from "./extension.ts";
import { benchFreebuff } from "./freebuff.ts";
import { benchLog } from "./log.ts";

async function extension() {
  for (const part of [benchLatency, benchHost, benchIdle, benchHerdr]) await part();
}
const PARTS = {
  latency: benchLatency,
  host: benchHost,
  idle: benchIdle,
  herdr: benchHerdr,
  freebuff: benchFreebuff,
  log: benchLog,
  extension,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : ["extension", "freebuff", "log"];
if (!wanted.every((name) => Object.hasOwn(PARTS, name))) throw new Error(`Choose from: ${Object.keys(PARTS)}`);

process.once("SIGINT", () => cleanUp().finally(() => process.exit(130)));
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}`);
try {
  for (const name of wanted) await PARTS[name]();
} finally {
  await cleanUp();
}
