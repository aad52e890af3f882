// Written by the freebuff.integration Herdr plugin. Its setup action rewrites this file, and uninstall removes it.
// Freebuff imports it at start-up, and so do other programs. It exports no agent, and nothing here may throw or wait.

import { execFile } from "node:child_process";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const PLUGIN_ROOT = "";

/** @param {string} root */
const load = (root) => import(pathToFileURL(join(root, "src", "freebuff", "hook.ts")).href);

// An update can move the plugin before anything has had the chance to rewrite this file.
async function loadFromNewRoot() {
  const list = ["plugin", "list", "--plugin", "freebuff.integration", "--json"];
  const { stdout } = await promisify(execFile)(process.env.HERDR_BIN_PATH ?? "herdr", list, { timeout: 5000 });
  return load(JSON.parse(stdout).result.plugins[0].plugin_root);
}

if (process.env.HERDR_ENV === "1" && basename(process.execPath, ".exe") === "freebuff") {
  load(PLUGIN_ROOT)
    .catch(loadFromNewRoot)
    .then((hook) => hook.start())
    .catch(() => {});
}
