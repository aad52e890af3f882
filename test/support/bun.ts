import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Freebuff ships the first of these, and Atomic the second. */
export const OLD_BUNS = ["1.3.14", "1.4.0"];

/**
 * The path of one of `OLD_BUNS`, or by default of the newest Bun. We do not run the package's install script, which
 * would only copy this file, so we find the file in the package for this platform.
 */
export function bunPath(version) {
  const manifest = createRequire(import.meta.url).resolve(`${version ? `bun-${version}` : "bun"}/package.json`);
  const name = `@oven/bun-${process.platform}-${process.arch === "arm64" ? "aarch64" : process.arch}`;
  return join(dirname(createRequire(manifest).resolve(`${name}/package.json`)), "bin/bun");
}
