// Real launchers and shells, in a pane. A small program stands for the agent, and writes down the command that it would
// offer. A case is skipped where its launcher is missing or may not be used.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../src/runtime/programs.ts";
import { REPO, scratchDir, write } from "../support/scratch.ts";
import { openPane, quote } from "../support/terminal.ts";

const AGENT = `
import { renameSync, writeFileSync } from "node:fs";
import { HOST_FLAGS } from "${REPO}/src/host/restore.ts";
import { restoreCommand } from "${REPO}/src/restore/command.ts";
import { checkConfinement } from "${REPO}/src/restore/confinement.ts";
import { readLaunch } from "${REPO}/src/restore/launch.ts";
process.title = "agent";
const launch = readLaunch("agent", HOST_FLAGS, ["AGENT_DIR"], checkConfinement());
const offer = "refused" in launch ? launch : restoreCommand(launch, [], process.platform);
writeFileSync(import.meta.dirname + "/draft", JSON.stringify(offer));
renameSync(import.meta.dirname + "/draft", import.meta.dirname + "/offer");
`;

async function openShell() {
  const home = scratchDir();
  const shim = `#!/bin/sh\nexec ${quote(process.execPath)} ${write(join(home, "agent.mjs"), AGENT)} "$@"\n`;
  write(join(home, "bin/agent"), shim, 0o700);
  const pane = await openPane(home, { PATH: `${home}/bin:${process.env.PATH}` });
  await pane.type(`export HOME=${home} TERM=xterm-256color\r`);
  async function offerAfter(line) {
    const file = join(home, "offer");
    rmSync(file, { force: true });
    await pane.type(`${line}\r`);
    return JSON.parse(await pane.waitFor(() => existsSync(file) && readFileSync(file, "utf8")));
  }
  return { home, pane, offerAfter };
}

const works = (launcher) => spawnSync("sh", ["-c", `${launcher} true`]).status === 0;
const BWRAP = "bwrap --dev-bind / /";

test.for([
  ["env", ["agent"]],
  ["nice", ["agent"]],
  ["exec", ["agent"]],
  ["timeout --foreground 100", ["agent"]],
  ["setpriv --no-new-privs", { refused: "confined" }],
  ["setpriv --bounding-set -net_raw", { refused: "confined" }],
  ["unshare --user", { refused: "unchecked" }],
  ["unshare --net", { refused: "confined" }],
  [BWRAP, { refused: "confined" }],
  [`${BWRAP} --new-session`, { refused: "confined" }],
  [`${BWRAP} --unshare-pid --proc /proc`, { refused: "unchecked" }],
])("under `%s` the offer is %j", async ([launcher, offer], { skip }) => {
  skip(!works(launcher));
  expect(await (await openShell()).offerAfter(`${launcher} agent`)).toEqual(offer);
});

test.runIf(works("setpriv --no-new-privs"))("a pane's shell that is itself confined gives no command", async () => {
  const { pane, offerAfter } = await openShell();
  expect(await offerAfter("exec setpriv --no-new-privs sh -c 'agent; exec sh'")).toEqual({ refused: "confined" });
  await pane.handoff();
  expect(await offerAfter("agent")).toEqual({ refused: "confined" });
});

test("a pane that has been through a handoff still gives a command", async () => {
  const { pane, offerAfter } = await openShell();
  await pane.handoff();
  expect(await offerAfter("agent")).toEqual(["agent"]);
});

test.runIf(findProgram("tmux"))("tmux gives no command", async () => {
  const { home, offerAfter } = await openShell();
  expect(await offerAfter(`tmux -S ${home}/tmux -f /dev/null new-session agent`)).toEqual({ refused: "nested" });
});

test.runIf(findProgram("npx"))("npx gives no command, even if the PATH has a program of that name", async () => {
  const { home, offerAfter } = await openShell();
  write(join(home, "package.json"), {});
  write(join(home, "node_modules/.bin/agent"), readFileSync(join(home, "bin/agent"), "utf8"), 0o700);
  expect(await offerAfter("npx --offline --no-update-notifier agent")).toEqual({ refused: "notOnPath" });
});

test("paths are made absolute when the agent starts in another folder than the pane's shell", async () => {
  const { home, offerAfter } = await openShell();
  write(join(home, "sub/guard.ts"), "");
  mkdirSync(join(home, "sub/work"));
  const offer = await offerAfter("(cd sub && AGENT_DIR=work agent -e guard.ts -e npm:guard)");
  expect(offer).toEqual([
    "env",
    `AGENT_DIR=${home}/sub/work`,
    "agent",
    "-e",
    `${home}/sub/guard.ts`,
    "-e",
    "npm:guard",
  ]);
});

/** This is how Herdr quotes a command, whatever the shell is. */
const asHerdrTypes = (words) => words.map((word) => (/^[\w./:@%+=-]+$/.test(word) ? word : quote(word))).join(" ");

test.for(["dash", "bash --norc", "zsh -f", "fish --no-config", "tcsh -f", "ksh"])(
  "in a nested `%s`, the offered command repeats the launch, and so offers itself again",
  async (shell, { skip }) => {
    skip(!findProgram(shell.split(" ")[0]));
    const { pane, offerAfter } = await openShell();
    const prompt = 'Say "é" $HOME `id` $(id) * ~ {a,b}; a && b | c > d # e';
    const command = ["env", "AGENT_DIR=~/my work", "agent", "-t", "read,ls", "--system-prompt", prompt, "--read-only"];
    await pane.type(`LANG=C.UTF-8 ${shell}\r`);
    expect(await offerAfter(asHerdrTypes(command))).toEqual(command);
  },
);
