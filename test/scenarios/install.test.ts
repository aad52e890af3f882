import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { ATOMIC, KIMCHI } from "../support/hosts.ts";
import { onCleanup, REPO, scratchDir, write } from "../support/scratch.ts";
import { quote } from "../support/terminal.ts";
import { startTui } from "../support/tui.ts";

const run = promisify(execFile);

/** Serves the working tree as a repository and clones that, so that the test sees uncommitted changes too. */
async function cloneOverLoopback(env) {
  const base = scratchDir();
  const git = (...args) =>
    run("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: base, env });
  await git("init", "us/herdr-atomic-reporter");
  await git("-C", "us/herdr-atomic-reporter", "--work-tree", REPO, "add", "--all");
  // The host runs `npm install --omit=dev`, which would look up each development tool in the registry and install none.
  write(join(base, "us/herdr-atomic-reporter/package.json"), { ...manifest, devDependencies: undefined });
  await git("-C", "us/herdr-atomic-reporter", "add", "package.json");
  await git("-C", "us/herdr-atomic-reporter", "commit", "--message", "Snapshot");
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    const daemon = spawn("git", ["daemon", "--inetd", "--export-all", `--base-path=${base}`], {
      env,
      stdio: [socket, socket, "ignore"],
    });
    daemon.on("exit", () => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close());
  await git("clone", `git://127.0.0.1:${server.address().port}/us/herdr-atomic-reporter`, "clone");
  return join(base, "clone");
}

/** It packs a clone, because npm walks all of `node_modules`, which takes a minute on a busy machine. */
async function installTarball({ argv: [file, ...args], env, cwd }) {
  const clone = await cloneOverLoopback(env);
  const { stdout } = await run("npm", ["pack", "--silent"], { cwd: clone, env });
  await run(file, [...args, "install", `npm:herdr-atomic-reporter@file:${join(clone, stdout.trim())}`], { env, cwd });
}

/** Runs the manual's own line in a clone, and then deletes that clone. */
async function installAsTheManualSays({ argv, env }) {
  const [line] = readFileSync(join(REPO, "docs/setup.md"), "utf8").match(/^atomic install .*/m);
  const cwd = await cloneOverLoopback(env);
  await run("sh", ["-c", `atomic() { ${argv.map(quote).join(" ")} "$@"; }; ${line}`], { env, cwd });
  rmSync(cwd, { recursive: true });
}

test.each([
  { ...ATOMIC, from: "a packed tarball", install: installTarball },
  { ...ATOMIC, from: "a git URL", install: installAsTheManualSays },
  ...(KIMCHI.bin ? [{ ...KIMCHI, from: "a git URL", install: installAsTheManualSays }] : []),
])("$id: installed by the host from $from, it reports a turn", async ({ install, ...host }) => {
  const offline = { npm_config_offline: "true", npm_config_update_notifier: "false" };
  const tui = await startTui(host, {
    link: null,
    prepare: (setup) => install({ ...setup, env: { ...setup.env, ...offline } }),
  });
  await tui.turn();
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
});
