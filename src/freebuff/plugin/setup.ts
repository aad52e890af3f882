// Puts the loader in ~/.agents and takes it out. That one file is all that the plugin ever writes.

import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../../runtime/installation.ts";
import { quietly } from "../../runtime/quiet.ts";

/** How every version knows its own file: never reword it. */
const SIGNATURE = "// Written by the freebuff.integration Herdr plugin.";
const MADE_FOLDER = "// Setup also made this folder.\n";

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

export const isLoaderCurrent = (): boolean => installedLoader()?.startsWith(loaderFor(loaderRoot() ?? "")) === true;

/** The old plugin put a script here. It can also be npm's link to the real launcher, so it is only ever read. */
export function oldWrapper(): string | undefined {
  const path = join(homedir(), ".local", "bin", "freebuff");
  return quietly(() => statSync(path).size < 65_536 && /herdr/i.test(readFileSync(path, "utf8"))) ? path : undefined;
}

/** Half a loader would stop Freebuff from starting. The draft's name is one that Freebuff does not import. */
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
  const installed = installedLoader();
  // A link of this name that leads nowhere is ours to replace.
  if (!installed && existsSync(path)) {
    throw new Error(`${path} is not this plugin's, so it was left alone. Move it, then run setup again.`);
  }
  const madeFolder = mkdirSync(dirname(path), { recursive: true }) !== undefined || installed?.endsWith(MADE_FOLDER);
  const loader = loaderFor(ROOT);
  replaceFile(path, madeFolder ? loader + MADE_FOLDER : loader);

  const wrapper = oldWrapper();
  const warning = wrapper ? `Remove the old plugin's wrapper, ${wrapper}: it reports too. ` : "";
  return `${warning}Freebuff shows in Herdr from its next start. Wrote ${path}.`;
}

export function uninstall(): string {
  const path = loaderPath();
  const installed = installedLoader();
  if (!installed) return "Nothing to remove.";
  rmSync(path);
  if (installed.endsWith(MADE_FOLDER) && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
  return `Removed ${path}.`;
}
