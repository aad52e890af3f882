// What is installed on this machine. Nothing here changes anything.

import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { configFolder } from "../freebuff/chats.ts";
import { HOSTS } from "../host/hosts.ts";
import { manifestIn, PACKAGE_NAME, ROOT } from "../runtime/installation.ts";
import { quietly } from "../runtime/quiet.ts";
import { fieldsOf, listOf, parseFields, textOf } from "../runtime/unchecked.ts";

export const PLUGIN_ID = "freebuff.integration";
const PROGRAM_TIMEOUT_MS = 20_000;

export interface Agent {
  name: string;
  title: string;
  isInstalled: boolean;
  /** Its own settings folder comes first, and then any other whose extensions it loads too. */
  folders: [string, ...string[]];
  /** Where our link goes. */
  link: string;
}

const isOnPath = (program: string): boolean =>
  (process.env.PATH ?? "").split(delimiter).some((folder) => folder && existsSync(join(folder, program)));

const agentFolder = (name: string): string =>
  resolve(process.env[`${name.toUpperCase()}_CODING_AGENT_DIR`] || join(homedir(), HOSTS[name]?.folder ?? ""));

export function agents(): Agent[] {
  return Object.entries(HOSTS).flatMap(([name, { folder, alsoLoads }]) => {
    if (!folder) return [];
    const own = agentFolder(name);
    return {
      name,
      title: name.charAt(0).toUpperCase() + name.slice(1),
      isInstalled: isOnPath(name) || existsSync(own) || existsSync(join(homedir(), dirname(folder))),
      folders: alsoLoads ? [own, agentFolder(alsoLoads)] : [own],
      link: join(own, "extensions", PACKAGE_NAME),
    };
  });
}

/** This file names the topmost folder that setup made, so that `remove` can take out those and no others. */
export const noteBeside = (link: string): string => join(dirname(link), `.${PACKAGE_NAME}-made`);

export const hasFreebuff = (): boolean => isOnPath("freebuff") || existsSync(configFolder());

/** Unlike `existsSync`, this is also true of a link that leads nowhere. */
export const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export const isThisClone = (path: string): boolean => existsSync(path) && realpathSync(path) === realpathSync(ROOT);

/** A loader that leads to a folder which is gone is not another copy's, so setup may replace or remove it. */
export const isOtherCopy = (path: string): boolean => existsSync(path) && !isThisClone(path);

export const isOurLink = (path: string): boolean =>
  isThere(path) && lstatSync(path).isSymbolicLink() && isThisClone(path);

export const describeLink = (path: string): string =>
  isThere(path) && lstatSync(path).isSymbolicLink() ? `${path} -> ${readlinkSync(path)}` : path;

export const settingsIn = (folder: string): Record<string, unknown> =>
  parseFields(quietly(() => readFileSync(join(folder, "settings.json"), "utf8")) ?? "{}");

export function extensionsIn(folder: string): string[] {
  const extensions = join(folder, "extensions");
  return existsSync(extensions) ? readdirSync(extensions).map((name) => join(extensions, name)) : [];
}

/** Each copy of this extension that the agent loads. Hosts load a folder once, however many links lead to it. */
export function copiesIn({ folders }: Agent): string[] {
  const copies = new Map<string, string>();
  const isCopy = (path: string): boolean => quietly(() => manifestIn(path).name) === PACKAGE_NAME;
  for (const folder of folders.toReversed()) {
    const { packages, extensions } = settingsIn(folder);
    for (const entry of [...listOf(packages), ...listOf(extensions)]) {
      const source = textOf(entry) ?? textOf(fieldsOf(entry).source) ?? "";
      const path = resolve(folder, source.replace(/^~\//, `${homedir()}/`).replace(/index\.ts$/, ""));
      const listing = `${source} in ${join(folder, "settings.json")}`;
      if (isCopy(path)) copies.set(realpathSync(path), listing);
      else if (/^(npm|git|https?|ssh):/.test(source) && source.includes(PACKAGE_NAME)) copies.set(source, listing);
    }
    for (const path of extensionsIn(folder).filter(isCopy)) copies.set(realpathSync(path), describeLink(path));
  }
  return [...copies.values()];
}

/** What the program printed, if it ran and succeeded. */
export function outputOf(program: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", timeout: PROGRAM_TIMEOUT_MS });
  return status === 0 ? stdout : undefined;
}

export const herdrProgram = (): string | undefined => (isOnPath("herdr") ? "herdr" : process.env.HERDR_BIN_PATH);

/** The folder in which Herdr has the plugin, if it has it. */
export function pluginRoot(): string | undefined {
  const herdr = herdrProgram();
  const listing = parseFields((herdr && outputOf(herdr, "plugin", "list", "--plugin", PLUGIN_ID, "--json")) ?? "{}");
  return textOf(fieldsOf(listOf(fieldsOf(listing.result).plugins)[0]).plugin_root);
}
