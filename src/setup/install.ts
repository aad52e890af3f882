// `scripts/setup`: links each agent that is installed. It overwrites nothing of anyone else's, and edits no config.

import { existsSync, mkdirSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { loaderPath, loaderRoot, setUp } from "../freebuff/plugin/setup.ts";
import { ROOT, SETUP } from "../runtime/installation.ts";
import { checkBuiltIn, rivals } from "./check.ts";
import { advice, fault, type Line, linesOf, ok } from "./lines.ts";
import {
  type Agent,
  agents,
  askPlugins,
  copiesIn,
  describeLink,
  hasFreebuff,
  herdrProgram,
  isOurLink,
  isOurs,
  isThere,
  isThisClone,
  plugin,
} from "./machine.ts";

function linkAgent(agent: Agent): Line {
  const { link } = agent;
  if (isThisClone(link)) return ok(`already linked, at ${link}`);
  if (isOurLink(link)) unlinkSync(link);
  const [copy] = copiesIn(agent);
  // Atomic gets a link of its own beside Pi's, so that it does not depend on Pi's staying there.
  const isLinkedElsewhere = agents().some((other) => copy === describeLink(other.link) && isOurLink(other.link));
  if (copy && !isLinkedElsewhere) return advice(`left alone, since it already has ${copy}`);
  if (isThere(link)) return fault(`${describeLink(link)} is in the way. Move it, and run ${SETUP} again.`);
  mkdirSync(dirname(link), { recursive: true });
  // On Windows a junction needs no privilege, unlike a symbolic link. Other systems ignore the word.
  symlinkSync(ROOT, link, "junction");
  return ok(`linked ${link}`);
}

function writeLoader(): Line {
  const root = loaderRoot();
  if (root && !isOurs(root)) return advice(`left alone, since ${loaderPath()} already leads to ${root}`);
  setUp();
  return ok(`wrote ${loaderPath()}`);
}

function linkPlugin(): Line {
  if (!herdrProgram()) return advice("Herdr was not found, so the plugin's panes and actions are not linked");
  const { root } = plugin();
  if (root && !isOurs(root)) return advice(`left alone, since Herdr has the plugin in ${root}`);
  if ((root && existsSync(root)) || askPlugins("link", ROOT).plugin) return ok("linked Herdr's plugin");
  return fault(`Herdr would not link the plugin. To see why, run in ${ROOT}: herdr plugin link .`);
}

export function install(): Line[] {
  const absent = [advice("not installed")];
  const lines = [
    ...agents().flatMap((agent) =>
      linesOf(agent.title, () => (agent.isInstalled ? [linkAgent(agent), ...checkBuiltIn(agent)] : absent)),
    ),
    ...linesOf("Freebuff", () => (hasFreebuff() ? [writeLoader(), linkPlugin()] : absent)),
  ];
  const next = lines.some(({ level }) => level === "ok")
    ? [
        `Start an agent in a Herdr pane. In one that is running, type /reload, or restart Freebuff. Then run ${SETUP} check.`,
        `To have Herdr's sidebar list first what needs you, run ${SETUP} sort.`,
        'To prove that alerts reach you, ask the agent to "run sleep 10" and switch to another workspace. Herdr should say "finished".',
      ]
    : [`Nothing was set up. Install an agent, or deal with the lines above, and run ${SETUP} again.`];
  return [...lines, ...rivals(), ...next.map((text): Line => ({ level: "next", text }))];
}
