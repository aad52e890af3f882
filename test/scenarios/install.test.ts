import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ATOMIC } from "../support/hosts.ts";
import { REPO, scratchDir } from "../support/scratch.ts";
import { startTui } from "../support/tui.ts";

const run = promisify(execFile);

async function pack(dir, env) {
  const { stdout } = await run("npm", ["pack", "--silent", "--pack-destination", dir], { cwd: REPO, env });
  return `file:${join(dir, stdout.trim())}`;
}

/** A repository of the working tree, so that the test sees uncommitted changes too. */
async function commit(dir, env) {
  const git = (...args) =>
    run("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: dir, env });
  await git("init");
  await git("--work-tree", REPO, "add", "--all");
  await git("commit", "--message", "Snapshot");
  return `git+file://${dir}`;
}

test.each([
  ["a packed tarball", pack],
  ["a git URL", commit],
])("installed by the host from %s, it reports a turn", async (_name, publish) => {
  async function prepare({ argv: [file, ...args], env: hostEnv, cwd }) {
    const env = { ...hostEnv, npm_config_offline: "true", npm_config_update_notifier: "false" };
    const source = await publish(scratchDir(), env);
    await run(file, [...args, "install", `npm:herdr-atomic-reporter@${source}`], { env, cwd });
  }
  const tui = await startTui(ATOMIC, { link: null, prepare });
  await tui.turn();
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
});
