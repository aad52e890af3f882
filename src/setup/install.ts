// `scripts/setup`: links this clone into each installed agent. Other people's files and all configs are left alone.

import { existsSync, mkdirSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { loaderPath, loaderRoot, setUp } from "../freebuff/plugin/setup.ts";
import { ROOT, SETUP } from "../runtime/installation.ts";
import { checkBuiltIn, checkOtherReporters } from "./check.ts";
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
  // Atomic also loads Pi's extensions. It still gets its own link, so that removing Pi's does not silence Atomic.
  const isLinkedElsewhere = agents().some((other) => copy === describeLink(other.link) && isOurLink(other.link));
  if (copy && !isLinkedElsewhere) return advice(`left alone, because this extension is already installed as ${copy}`);
  if (isThere(link)) return fault(`${describeLink(link)} is in the way. Move it, and run ${SETUP} again.`);
  mkdirSync(dirname(link), { recursive: true });
  // On Windows a junction needs no privilege, unlike a symbolic link. Other systems ignore that argument.
  symlinkSync(ROOT, link, "junction");
  return ok(`linked ${link}`);
}

function writeLoader(): Line {
  const root = loaderRoot();
  if (root && !isOurs(root))
    return advice(`left alone, because ${loaderPath()} already points to another copy, ${root}`);
  setUp();
  return ok(`wrote ${loaderPath()}`);
}

function linkPlugin(): Line {
  if (!herdrProgram())
    return advice(
      `Herdr was not found, so the plugin's panes and actions were not added. Put herdr on the PATH, and run ${SETUP} again.`,
    );
  const { root } = plugin();
  if (root && !isOurs(root)) return advice(`left alone, because Herdr already has the plugin from ${root}`);
  if ((root && existsSync(root)) || askPlugins("link", ROOT).plugin) return ok("linked the plugin into Herdr");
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
        `Start an agent in a Herdr pane. If it is already running, type /reload in it, or for Freebuff restart it. Then run ${SETUP} check.`,
        `Optional: to put the agents that need you at the top of Herdr's sidebar, run ${SETUP} sort.`,
        'To test alerts, ask the agent to "run sleep 10" and switch to another workspace. An alert should say "finished".',
      ]
    : [`Nothing was set up. Install an agent, or deal with the lines above, and run ${SETUP} again.`];
  return [...lines, ...checkOtherReporters(), ...next.map((text): Line => ({ level: "next", text }))];
}
