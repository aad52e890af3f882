// Written by the freebuff.integration Herdr plugin. Its setup action rewrites this file, and uninstall removes it.
// Freebuff imports it at start-up, and so do other programs. It exports no agent, and nothing here may throw or wait.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const PLUGIN_ROOT = "";

/** @param {string} root */
const load = (root) => import(pathToFileURL(join(root, "src", "freebuff", "hook.ts")).href);

/** @param {string[]} args */
const herdr = (...args) => promisify(execFile)(process.env.HERDR_BIN_PATH ?? "herdr", args, { timeout: 2000 });

// An update puts the plugin in a new folder, and can leave the old one there. Only Herdr knows which is current.
async function currentRoot() {
  const { stdout } = await herdr("plugin", "list", "--plugin", "freebuff.integration", "--json");
  // On Windows the path has a prefix that a file URL cannot hold.
  return JSON.parse(stdout).result.plugins[0].plugin_root.replace(/^\\\\\?\\(?=\w:)/, "");
}

async function start() {
  const root = await currentRoot().catch(() => PLUGIN_ROOT);
  // A plugin that has been removed is no error.
  if (!existsSync(root)) return;
  try {
    (await load(root)).start();
  } catch (error) {
    await herdr("notification", "show", "Freebuff", "--body", `The plugin did not load: ${error}`);
  }
}

const isInHerdr = process.env.HERDR_ENV === "1" || process.env.HC_TERMINAL_ID;
if (isInHerdr && basename(process.execPath, ".exe") === "freebuff") start().catch(() => {});
