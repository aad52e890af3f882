// `herdr plugin disable` leaves the loader in ~/.agents, so the hook itself has to ask whether it may run.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { herdrFolder } from "../../herdr/config.ts";
import { PLUGIN_ID } from "../../runtime/installation.ts";
import { quietly } from "../../runtime/quiet.ts";
import { fieldsOf, listOf } from "../../runtime/unchecked.ts";

/**
 * Reads Herdr's list of plugins from its file, because the hook would miss changes of Freebuff's state while it waited
 * for Herdr's answer. The loader also works with no plugin linked, so only `enabled: false` counts as disabled.
 */
export function isPluginDisabled(): boolean {
  const path = join(herdrFolder(process.env), "plugins.json");
  const plugins = listOf(existsSync(path) && quietly((): unknown => JSON.parse(readFileSync(path, "utf8"))));
  return plugins.map(fieldsOf).some(({ plugin_id, enabled }) => plugin_id === PLUGIN_ID && enabled === false);
}
