import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setUpHome, startFreebuff } from "../support/freebuff.ts";
import { ATOMIC, KIMCHI, OLD_KIMCHI, PI } from "../support/hosts.ts";
import { logText, statesIn } from "../support/log.ts";
import { freshClone } from "../support/machine.ts";
import { mainJob } from "../support/main-job.ts";
import { gate } from "../support/model.ts";
import { replay } from "../support/replay.ts";
import { bareEnv, REPO, scratchDir, write } from "../support/scratch.ts";
import { startTui } from "../support/tui.ts";

const folderIn = (home) => join(home, ".local/state/herdr-atomic-reporter/log");

function run(home, file, ...args) {
  const options = { env: bareEnv(home, { PATH: "" }), encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(REPO, file), ...args], options);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}
const setup = (home, ...args) => run(home, "scripts/setup.cjs", ...args);

test.each([ATOMIC, PI, KIMCHI, OLD_KIMCHI])("$id: the report tells the main job, and replays to it", async (host) => {
  const tui = await startTui(host);
  const { pane_id: pane } = await tui.pane.get();
  await mainJob(tui);
  const report = setup(tui.home, "report", pane);
  expect(report).toMatch(new RegExp(`^reporter \\d\\S+, ${host.name} \\d\\S+, (Node|Bun) \\d.*, Herdr \\d`, "m"));
  const states = "idle working idle working blocked working idle working idle".split(" ");
  expect(statesIn(report)).toEqual(states);
  expect(report).toContain(`Herdr shows ${host.name} as blocked`);
  for (const text of [tui.home, "Ship it", "SECRET"]) expect(logText(folderIn(tui.home))).not.toContain(text);

  const { logged, replayed } = replay(report).at(-1);
  expect(replayed).toEqual(logged);
  expect(replayed.map(({ state }) => state).filter((state, index, all) => state !== all[index - 1])).toEqual(states);
  const printed = run(tui.home, "test/replay.ts", write(join(tui.home, "report.txt"), report));
  expect(printed).toContain('"state":"blocked"');
});

test("after kill -9 the report ends with the question that was open", async () => {
  const tui = await startTui(PI);
  const asking = gate({ tool: "probe_ask" });
  tui.model.turns.push(asking);
  await tui.submit("Ship it");
  await tui.pane.reaches("working");
  asking.open();
  await tui.pane.reaches("blocked");
  process.kill(tui.pid, "SIGKILL");
  await tui.exited();
  expect(statesIn(setup(tui.home, "report"))).toEqual(["idle", "working", "blocked"]);
});

test("remove deletes the log, and a running agent goes on reporting without one", async () => {
  const tui = await startTui(PI);
  expect(setup(tui.home, "remove")).toContain(`Log: removed ${folderIn(tui.home)}`);
  await tui.turn();
  expect(tui.pane.timeline).toEqual(["idle", "working", "done"]);
  expect(existsSync(join(folderIn(tui.home), ".."))).toBe(false);
});

test("Freebuff writes the log too", async () => {
  const place = await setUpHome();
  write(join(place.home, ".config/manicode/freebuff-metadata.json"), { version: "0.0.142" });
  const freebuff = await startFreebuff(place);
  await freebuff.startTurn("SECRET");
  await freebuff.tell("ask", "SECRET");
  await freebuff.pane.reaches("blocked");
  const report = setup(place.home, "report");
  expect(report).toMatch(/freebuff 0\.0\.142, Bun \d/);
  expect(statesIn(report)).toEqual(["idle", "working", "blocked"]);
  expect(logText(folderIn(place.home))).not.toMatch(/SECRET|Neil|my project/);
  const [{ logged, replayed }] = replay(report);
  expect(replayed).toEqual(logged);
});

test("the report runs from a packed tarball", () => {
  const [cwd, home] = [freshClone(), scratchDir()];
  write(join(folderIn(home), "old.0.jsonl"), readFileSync(join(REPO, "test/fixtures/log-format-1.jsonl"), "utf8"));
  const line = "tar -xzf $(npm pack --silent) && package/scripts/setup report w2:p1";
  const env = bareEnv(home, { npm_config_offline: "true", npm_config_update_notifier: "false" });
  expect(statesIn(execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8" }))).toContain("blocked");
});
