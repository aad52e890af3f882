// `scripts/setup`: links each agent that is installed. It overwrites nothing of anyone else's, and edits no config.

import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { loaderPath, loaderRoot, setUp } from "../freebuff/plugin/setup.ts";
import { ROOT } from "../runtime/installation.ts";
import { checkBuiltIn, leftovers } from "./check.ts";
import { advice, fault, type Line, linesOf, ok } from "./lines.ts";
import {
  type Agent,
  agents,
  copiesIn,
  describeLink,
  hasFreebuff,
  herdrProgram,
  isOtherCopy,
  isOurLink,
  isThere,
  isThisClone,
  noteBeside,
  outputOf,
  pluginRoot,
} from "./machine.ts";

function makeLink(link: string): void {
  const topmost = mkdirSync(dirname(link), { recursive: true });
  if (topmost) writeFileSync(noteBeside(link), topmost);
  symlinkSync(ROOT, link);
}

function linkAgent(agent: Agent): Line[] {
  const { link, folders } = agent;
  if (isOurLink(link)) return [ok(`already linked, at ${link}`)];
  const [copy] = copiesIn(agent);
  // Atomic gets a link of its own beside Pi's, so that it does not depend on Pi's staying there.
  const isLinkedElsewhere = agents().some(
    (other) => folders.includes(other.folders[0]) && copy === describeLink(other.link) && isOurLink(other.link),
  );
  if (copy && !isLinkedElsewhere) return [advice(`left alone, since it already loads ${copy}`)];
  if (isThere(link)) {
    return [fault(`${describeLink(link)} is in the way. Remove it, and run scripts/setup again.`)];
  }
  makeLink(link);
  return [ok(`linked ${link}`)];
}

function writeLoader(): Line {
  const root = loaderRoot();
  if (root && isOtherCopy(root)) {
    return advice(`left alone, since ${loaderPath()} already loads ${root}`);
  }
  setUp();
  return ok(`wrote ${loaderPath()}`);
}

function linkPlugin(): Line {
  const [herdr, root] = [herdrProgram(), pluginRoot()];
  if (!herdr) return advice("Herdr was not found, so the plugin's panes and actions are not linked");
  if (root && !isThisClone(root)) return advice(`left alone, since Herdr has the plugin in ${root}`);
  if (root || outputOf(herdr, "plugin", "link", ROOT) !== undefined) return ok("linked Herdr's plugin");
  return fault(`Herdr would not link the plugin. To see why, run: herdr plugin link ${ROOT}`);
}

export function install(): Line[] {
  const lines = agents().flatMap((agent) =>
    linesOf(agent.title, () =>
      agent.isInstalled ? [...linkAgent(agent), ...checkBuiltIn(agent)] : [advice("not installed")],
    ),
  );
  const freebuff = linesOf("Freebuff", () =>
    hasFreebuff() ? [writeLoader(), linkPlugin()] : [advice("not installed")],
  );
  const next = [...lines, ...freebuff].some(({ level }) => level === "ok")
    ? "Start an agent in a Herdr pane. In one that is running, type /reload, or restart Freebuff. Then run scripts/setup check."
    : "Nothing was set up. Install an agent, or deal with the lines above, and run scripts/setup again.";
  return [...lines, ...freebuff, ...leftovers(), { level: "next", text: next }];
}
