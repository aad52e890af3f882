// Detects a sandbox around this process. Herdr restores an agent in a new shell, which would be outside that sandbox.
// A launcher can confine us and leave no trace in the process tree, so we compare our rights with Herdr's own and keep
// no list of launchers.

import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import type { Refusal } from "./reasons.ts";

/** The working folder and PATH of the pane's shell. Herdr will type the restore command into a new shell like it. */
export interface Shell {
  folder?: string;
  path?: string;
}

interface ProcessInTree {
  pid: string;
  parent: string;
  terminal: string | undefined;
}

/** A process can end, or belong to another user, and a kernel can lack a file. That is normal, so nothing is logged. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * Finds the pane's shell, which is our oldest ancestor on the same terminal. Atomic runs extensions in a child process
 * with no terminal, so there we go by the parent's.
 */
function shellAbove(self: ProcessInTree, find: (pid: string) => ProcessInTree | undefined): ProcessInTree {
  let shell = self;
  for (let next = find(shell.parent); next; next = find(shell.parent)) {
    if (shell.terminal && next.terminal !== shell.terminal) break;
    shell = next;
  }
  return shell;
}

const readProc = (pid: string, file: string): string => readFileSync(`/proc/${pid}/${file}`, "utf8");

function linuxProcess(pid: string): ProcessInTree {
  const stat = readProc(pid, "stat");
  // The name comes in brackets, and may itself contain spaces and brackets.
  const [, parent = "", , , device] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const minor = (Number(device) & 0xff) | ((Number(device) >>> 20) << 8);
  return { pid: stat.slice(0, stat.indexOf(" ")), parent, terminal: device === "0" ? undefined : `${minor}` };
}

/** Whether the process has an open file descriptor for which `matches` is true. */
function hasOpen(pid: string, matches: (fd: string) => boolean): boolean {
  return (ifReadable(() => readdirSync(`/proc/${pid}/fd`)) ?? []).some((fd) => ifReadable(() => matches(fd)));
}

const isNamedHerdr = (pid: string): boolean => ifReadable(() => readProc(pid, "comm"))?.includes("herdr") === true;

function ownsHerdrsSocket(pid: string): boolean {
  const path = realpathSync(process.env.HERDR_SOCKET_PATH ?? "");
  const sockets = readProc("self", "net/unix")
    .split("\n")
    .filter((line) => line.endsWith(` ${path}`));
  const links = sockets.map((line) => `socket:[${line.split(/ +/)[6]}]`);
  return hasOpen(pid, (fd) => links.includes(readlinkSync(`/proc/${pid}/fd/${fd}`)));
}

/**
 * The process that has the other end of the shell's terminal, which is Herdr or a program such as tmux. It is the
 * shell's parent until a live handoff. Herdr's new server is not an ancestor of the shell, so then we search for it.
 */
function terminalServer({ parent, terminal }: ProcessInTree): string | undefined {
  if (!terminal) return undefined;
  const serves = (pid: string): boolean =>
    hasOpen(pid, (fd) => readProc(pid, `fdinfo/${fd}`).includes(`tty-index:\t${terminal}\n`));
  if (serves(parent)) return parent;
  return readdirSync("/proc").find((pid) => /^\d+$/.test(pid) && isNamedHerdr(pid) && serves(pid));
}

function rightsOf(pid: string): string {
  const status = readProc(pid, "status").match(/^(Uid|Gid|Groups|NoNewPrivs|Seccomp\w*|CapBnd|CapEff):.*/gm);
  const namespaces = readdirSync(`/proc/${pid}/ns`).map((name) => readlinkSync(`/proc/${pid}/ns/${name}`));
  const { dev, ino } = statSync(`/proc/${pid}/root`);
  // This is the label of AppArmor or SELinux, where there is one.
  const label = ifReadable(() => readProc(pid, "attr/current"));
  return JSON.stringify([status, namespaces, dev, ino, label]);
}

function checkLinux(): Shell | Refusal {
  const shell = shellAbove(linuxProcess("self"), (pid) => ifReadable(() => linuxProcess(pid)));
  const server = terminalServer(shell);
  if (!server) return { refused: "unchecked" };
  if (rightsOf("self") !== rightsOf(server)) return { refused: "confined" };
  if (!isNamedHerdr(server) && !ownsHerdrsSocket(server)) return { refused: "nested" };
  const path = readProc(shell.pid, "environ").match(/(?:^|\0)PATH=([^\0]*)/)?.[1];
  return { folder: readlinkSync(`/proc/${shell.pid}/cwd`), path };
}

const MAC_TIMEOUT_MS = 2000;

function checkMac(): Shell | Refusal {
  // macOS refuses to enter a sandbox from inside another.
  const emptySandbox = ["-p", "(version 1)(allow default)", "/usr/bin/true"];
  const { status } = spawnSync("/usr/bin/sandbox-exec", emptySandbox, { stdio: "ignore", timeout: MAC_TIMEOUT_MS });
  if (status !== 0) return { refused: status === null ? "unchecked" : "confined" };

  const ps = (...args: string[]): string =>
    execFileSync("/bin/ps", args, { encoding: "utf8", stdio: "pipe", timeout: MAC_TIMEOUT_MS });
  const rows = ps("-axo", "pid=,ppid=,tty=,uid=,gid=").trim().split("\n");
  const processes = rows.map((row) => {
    const [pid = "", parent = "", tty, ...user] = row.trim().split(/\s+/);
    return { pid, parent, terminal: tty === "??" ? undefined : tty, user: user.join() };
  });
  const find = (pid: string): (typeof processes)[number] | undefined =>
    processes.find((each) => each.pid === pid && pid !== "0");
  const self = find(`${process.pid}`);
  const shell = self && shellAbove(self, find);
  if (!shell?.terminal) return { refused: "unchecked" };
  // After a live handoff the shell's parent is launchd, so we compare our user with the shell's instead of Herdr's.
  const isOrphan = shell.parent === "1";
  if (self?.user !== find(isOrphan ? shell.pid : shell.parent)?.user) return { refused: "confined" };
  // Herdr sets HERDR_PANE_ID only inside panes. If the shell's parent has it, that parent is a program such as tmux.
  const parentsVariables = isOrphan ? [] : ps("-Eww", "-o", "command=", "-p", shell.parent).split(/\s/);
  return parentsVariables.includes(`HERDR_PANE_ID=${process.env.HERDR_PANE_ID}`) ? { refused: "nested" } : {};
}

/** Returns the pane's shell if a command typed there would have our rights. On Windows Node offers no way to check. */
export function checkConfinement(): Shell | Refusal {
  if (process.platform === "win32") return {};
  return ifReadable(process.platform === "darwin" ? checkMac : checkLinux) ?? { refused: "unchecked" };
}
