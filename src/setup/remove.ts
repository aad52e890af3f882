// `scripts/setup remove`: takes out what setup writes for this clone, and leaves any other copy.

import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { loaderPath, loaderRoot, uninstall } from "../freebuff/plugin/setup.ts";
import { advice, fault, type Line, linesOf, ok } from "./lines.ts";
import {
  type Agent,
  agents,
  copiesIn,
  describeLink,
  herdrProgram,
  isOtherCopy,
  isOurLink,
  isThere,
  isThisClone,
  noteBeside,
  outputOf,
  PLUGIN_ID,
  pluginRoot,
} from "./machine.ts";

function removeLink(link: string): void {
  rmSync(link);
  if (!existsSync(noteBeside(link))) return;
  const topmost = readFileSync(noteBeside(link), "utf8");
  rmSync(noteBeside(link));
  for (let folder = dirname(link); readdirSync(folder).length === 0; folder = dirname(folder)) {
    if (folder !== topmost && !folder.startsWith(`${topmost}/`)) return;
    rmdirSync(folder);
  }
}

function unlinkAgent({ link }: Agent): Line[] {
  if (!isThere(link)) return [];
  if (!isOurLink(link)) return [advice(`left ${describeLink(link)}, which is no link to this clone`)];
  removeLink(link);
  return [ok(`removed ${link}`)];
}

function removeLoader(): Line[] {
  const root = loaderRoot();
  if (!root) return [];
  if (isOtherCopy(root)) return [advice(`left ${loaderPath()}, which loads ${root}`)];
  uninstall();
  return [ok(`removed ${loaderPath()}`)];
}

function unlinkPlugin(): Line[] {
  const [herdr, root] = [herdrProgram(), pluginRoot()];
  if (!herdr || !root || !isThisClone(root)) return [];
  if (outputOf(herdr, "plugin", "unlink", PLUGIN_ID) !== undefined) return [ok("unlinked Herdr's plugin")];
  // Herdr links a plugin with no server running, but needs one to unlink it.
  return [fault("Herdr still has the plugin. Start Herdr, and run scripts/setup remove again.")];
}

export function remove(): Line[] {
  const removed = [
    ...agents().flatMap((agent) => linesOf(agent.title, () => unlinkAgent(agent))),
    ...linesOf("Freebuff", () => [...removeLoader(), ...unlinkPlugin()]),
  ];
  const remaining = agents().flatMap((agent) =>
    linesOf(agent.title, () => (agent.isInstalled ? copiesIn(agent).map((copy) => advice(`still loads ${copy}`)) : [])),
  );
  const next =
    removed.length > 0 ? "An agent that is running reports until you quit it." : "There was nothing to remove.";
  return [...removed, ...remaining, { level: "next", text: next }];
}
