// `scripts/setup remove`: takes out what setup writes for this clone, and leaves any other copy.

import { existsSync, readdirSync, rmdirSync, rmSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { notesFolder } from "../freebuff/chat-notes.ts";
import { loaderPath, loaderRoot, uninstall } from "../freebuff/plugin/setup.ts";
import { logFolder } from "../log/files.ts";
import { PLUGIN_ID, ROOT } from "../runtime/installation.ts";
import { SORT_PLUGIN_ID } from "../sort/view.ts";
import { advice, fault, type Line, linesOf, ok } from "./lines.ts";
import {
  type Agent,
  agents,
  copiesIn,
  describeLink,
  herdrProgram,
  isOurLink,
  isOurs,
  isThere,
  outputOf,
  plugin,
} from "./machine.ts";
import { SORT_FOLDER } from "./sort.ts";

/** The 10 s are those for which src/host/successor.ts waits for the extension to be loaded again. */
const STILL_RUNNING =
  "An agent that is already running keeps reporting until you quit it. In Atomic, Kimchi or Pi you can type /reload " +
  "instead, and Herdr stops showing its state about 10 s later.";

function unlinkAgent({ link }: Agent): Line[] {
  if (!isThere(link)) return [];
  if (!isOurLink(link)) return [advice(`left ${describeLink(link)}, which is not a link to this clone`)];
  unlinkSync(link);
  return [ok(`removed ${link}`)];
}

function removeLoader(): Line[] {
  const root = loaderRoot();
  if (root === undefined) return [];
  if (!isOurs(root)) return [advice(`left ${loaderPath()}, which points to another copy, ${root}`)];
  uninstall();
  return [ok(`removed ${loaderPath()}`)];
}

function unlinkPlugin(id: string, folder: string): Line[] {
  const { root, isLinked } = plugin(id);
  if (!root || !isOurs(root, folder)) return [];
  const command = `herdr plugin uninstall ${id}`;
  if (!isLinked && existsSync(root)) return [advice(`left Herdr's own copy of the plugin. To delete it: ${command}`)];
  // `herdr plugin unlink` needs a running server, and `uninstall` does not. Neither deletes a linked folder.
  outputOf(herdrProgram(), "plugin", "uninstall", id);
  return [
    plugin(id).root ? fault(`Herdr still has the plugin. Run: ${command}`) : ok("unlinked the plugin from Herdr"),
  ];
}

function removeStateFolder(folder: string): Line[] {
  if (!existsSync(folder)) return [];
  // A running agent can add a file while the folder is being emptied.
  rmSync(folder, { recursive: true, maxRetries: 3 });
  if (readdirSync(dirname(folder)).length === 0) rmdirSync(dirname(folder));
  return [ok(`removed ${folder}`)];
}

export function remove(): Line[] {
  const removed = [
    ...agents().flatMap((agent) => linesOf(agent.title, () => unlinkAgent(agent))),
    ...linesOf("Freebuff", () => [
      ...removeLoader(),
      ...unlinkPlugin(PLUGIN_ID, ROOT),
      ...removeStateFolder(notesFolder()),
    ]),
    ...linesOf("Sort", () => unlinkPlugin(SORT_PLUGIN_ID, SORT_FOLDER)),
    ...linesOf("Log", () => removeStateFolder(logFolder(process.env))),
  ];
  const remaining = agents().flatMap((agent) =>
    linesOf(agent.title, () =>
      agent.isInstalled ? copiesIn(agent).map((copy) => advice(`still has this extension, as ${copy}`)) : [],
    ),
  );
  const next = removed.length > 0 ? STILL_RUNNING : "There was nothing to remove.";
  return [...removed, ...remaining, { level: "next", text: next }];
}
