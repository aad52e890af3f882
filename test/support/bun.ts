import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The `bun` package's install script, which is not run, would only copy this file. */
export function bunPath() {
  const fromBun = createRequire(createRequire(import.meta.url).resolve("bun/package.json"));
  const name = `@oven/bun-${process.platform}-${process.arch === "arm64" ? "aarch64" : process.arch}`;
  return join(dirname(fromBun.resolve(`${name}/package.json`)), "bin/bun");
}
