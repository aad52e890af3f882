// Puts the loader in ~/.agents and takes it out. That one file is all that the plugin ever writes.

import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../../runtime/installation.ts";

/** The start of the loader's first line. Every version recognises its own loader by this, so never reword it. */
const SIGNATURE = "// Written by the freebuff.integration Herdr plugin.";

export const loaderPath = (): string => join(homedir(), ".agents", "herdr-freebuff.mjs");

/** The loader's text, if it is there and ours. */
function installedLoader(): string | undefined {
  const isFile = lstatSync(loaderPath(), { throwIfNoEntry: false })?.isFile();
  const text = isFile ? readFileSync(loaderPath(), "utf8") : undefined;
  return text?.startsWith(SIGNATURE) ? text : undefined;
}

export const isSetUp = (): boolean => installedLoader() !== undefined;

function loaderFor(root: string): string {
  const template = readFileSync(join(import.meta.dirname, "loader.mjs"), "utf8");
  return template.replace('PLUGIN_ROOT = ""', () => `PLUGIN_ROOT = ${JSON.stringify(root)}`);
}

/** The folder that the installed loader was written for. */
export function loaderRoot(): string | undefined {
  const literal = installedLoader()?.match(/^const PLUGIN_ROOT = (".*");$/m)?.[1];
  return literal && JSON.parse(literal);
}

/** A stored loader can end with an extra comment, so only its start is compared. */
export const isLoaderCurrent = (): boolean => installedLoader()?.startsWith(loaderFor(loaderRoot() ?? "")) === true;

/**
 * Writes a draft and renames it, because a half-written loader would stop Freebuff from starting. Freebuff does not
 * import a file with the draft's name.
 */
function replaceFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { flag: "wx" });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function setUp(): string {
  const path = loaderPath();
  // `existsSync` is false for a broken link, so setup replaces one.
  if (!isSetUp() && existsSync(path)) {
    throw new Error(`${path} was not written by this plugin, so it was left alone. Move it, then run setup again.`);
  }
  mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, loaderFor(ROOT));
  return `Freebuff shows in Herdr from its next start. Wrote ${path}.`;
}

export function uninstall(): string {
  if (!isSetUp()) return "Nothing to remove.";
  rmSync(loaderPath());
  return `Removed ${loaderPath()}.`;
}
