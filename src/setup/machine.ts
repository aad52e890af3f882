// Finds what is installed on this machine, and runs Herdr's command line for the rest of setup.

import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { configFolder } from "../freebuff/chats.ts";
import { agentFolders, expandHome, HOSTS } from "../host/hosts.ts";
import { manifestIn, PACKAGE_NAME, PLUGIN_ID, ROOT } from "../runtime/installation.ts";
import { findProgram, runProgram } from "../runtime/programs.ts";
import { quietly } from "../runtime/quiet.ts";
import { fieldsOf, listOf, parseFields, textOf } from "../runtime/unchecked.ts";

const PROGRAM_TIMEOUT_MS = 20_000;
const ACTION_TIMEOUT_MS = 10_000;
export const NODE_FOR_SERVER =
  "The server's PATH needs Node 22.19 or later. Stop the server, which also ends the programs in its panes " +
  "(herdr server stop, or brew services stop herdr), and run herdr from this shell.";

export interface Agent {
  name: string;
  title: string;
  isInstalled: boolean;
  /** The agent's own settings folder, followed by any other folder whose extensions it loads. */
  folders: [string, ...string[]];
  /** Where our link goes. */
  link: string;
}

export function agents(): Agent[] {
  return Object.entries(HOSTS).flatMap(([name, { home }]) => {
    if (!home) return [];
    const folders = agentFolders(home, process.env);
    // Atomic also obeys Pi's variable, so only an agent's own variable, the first, shows that the agent is installed.
    const isNamed = process.env[home.variables[0] ?? ""] && existsSync(folders[0]);
    return {
      name,
      title: name.charAt(0).toUpperCase() + name.slice(1),
      isInstalled: Boolean(findProgram(name) || isNamed || existsSync(join(homedir(), dirname(home.folder)))),
      folders,
      link: join(folders[0], "extensions", PACKAGE_NAME),
    };
  });
}

export const hasFreebuff = (): boolean => findProgram("freebuff") !== undefined || existsSync(configFolder());

/** Unlike `existsSync`, this is also true of a broken link. */
export const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export const isThisClone = (path: string, folder = ROOT): boolean =>
  existsSync(path) && realpathSync(path) === realpathSync(folder);

/** Whether setup may replace or remove what points to `path`: it is this clone, or it is gone, as after a move. */
export const isOurs = (path: string, folder = ROOT): boolean => !existsSync(path) || isThisClone(path, folder);

const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;

export const isOurLink = (path: string): boolean => isLink(path) && isOurs(path);

export const describeLink = (path: string): string => (isLink(path) ? `${path} -> ${readlinkSync(path)}` : path);

export const settingsIn = (folder: string): Record<string, unknown> =>
  parseFields(quietly(() => new TextDecoder().decode(readFileSync(join(folder, "settings.json")))) ?? "{}");

export function extensionsIn(folder: string): string[] {
  const extensions = join(folder, "extensions");
  return existsSync(extensions) ? readdirSync(extensions).map((name) => join(extensions, name)) : [];
}

/** Each copy of this extension that the agent would load. Several links to one folder are loaded, and listed, once. */
export function copiesIn({ folders }: Agent): string[] {
  const copies = new Map<string, string>();
  const isCopy = (path: string): boolean => quietly(() => manifestIn(path).name) === PACKAGE_NAME;
  const isRemoteCopy = (url: string): boolean => /^(npm|git|https?|ssh):/.test(url) && url.includes(PACKAGE_NAME);
  for (const folder of folders.toReversed()) {
    const { packages, extensions } = settingsIn(folder);
    for (const entry of [...listOf(packages), ...listOf(extensions)]) {
      const location = textOf(entry) ?? textOf(fieldsOf(entry).source) ?? "";
      const path = resolve(folder, expandHome(location).replace(/index\.ts$/, ""));
      const listing = `${location} in ${join(folder, "settings.json")}`;
      if (isCopy(path)) copies.set(realpathSync(path), listing);
      else if (isRemoteCopy(location)) copies.set(location, listing);
    }
    for (const path of extensionsIn(folder).filter(isCopy)) copies.set(realpathSync(path), describeLink(path));
  }
  return [...copies.values()];
}

/** What the program printed, if it could be run. */
export function outputOf(program: string | undefined, ...args: string[]): string {
  return program ? `${runProgram(program, args, { timeout: PROGRAM_TIMEOUT_MS }).stdout ?? ""}` : "";
}

export const versionOf = (program: string | undefined): string | undefined =>
  outputOf(program, "--version").match(/\d+\.\d+\S*/)?.[0];

export const herdrProgram = (): string | undefined => findProgram("herdr") ?? process.env.HERDR_BIN_PATH;

/** The result of one of Herdr's plugin commands. It has no fields if the command failed. */
export const askPlugins = (...args: string[]): Record<string, unknown> =>
  fieldsOf(parseFields(outputOf(herdrProgram(), "plugin", ...args)).result);

/** What Herdr knows of a plugin. `isLinked` is true for a folder of the user's, and false for Herdr's own copy. */
export function plugin(id = PLUGIN_ID): { root?: string; isLinked: boolean; isEnabled: boolean } {
  const { plugin_root, source, enabled } = fieldsOf(listOf(askPlugins("list", "--plugin", id, "--json").plugins)[0]);
  // On Windows Herdr gives the path with a prefix that Node's `realpath` cannot take.
  return {
    root: textOf(plugin_root)?.replace(/^\\\\\?\\(?=\w:)/, ""),
    isLinked: fieldsOf(source).kind === "local",
    isEnabled: enabled !== false,
  };
}

/**
 * Asks Herdr's server to run a plugin's action. Herdr answers before the action has ended and puts the result only in
 * the plugin's log, so we poll that. Returns undefined if the action did not start, or did not end in time.
 */
export function runAction(id: string, action: string): { output?: string; failure?: string } | undefined {
  const { log_id } = fieldsOf(askPlugins("action", "invoke", `${id}.${action}`).log);
  for (const deadline = Date.now() + ACTION_TIMEOUT_MS; log_id && Date.now() < deadline; ) {
    const logs = listOf(askPlugins("log", "list", "--plugin", id).logs).map(fieldsOf);
    const { status, error, stdout, stderr } = logs.find((log) => log.log_id === log_id) ?? {};
    if (status === "succeeded") return { output: `${stdout ?? ""}`.trim() };
    if (status === "failed") return { failure: `${error ?? stderr}`.trim() };
  }
  return undefined;
}
