// `pnpm bench [extension] [freebuff]`: prints the tables of docs/performance.md. Needs Linux.

import { cpus } from "node:os";
import { cleanUp } from "../support/scratch.ts";
import { benchExtension } from "./extension.ts";
import { benchFreebuff } from "./freebuff.ts";

const PARTS = { extension: benchExtension, freebuff: benchFreebuff };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!wanted.every((name) => Object.hasOwn(PARTS, name))) throw new Error(`Choose from: ${Object.keys(PARTS)}`);

process.once("SIGINT", () => cleanUp().finally(() => process.exit(130)));
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}`);
try {
  for (const name of wanted) await PARTS[name]();
} finally {
  await cleanUp();
}
