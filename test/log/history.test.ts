// Random histories with a marker in every text: no file contains the marker, and the report replays as it was logged.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { CHANNELS } from "../../src/status/channels.ts";
import { playAtomic } from "../support/fake-atomic.ts";
import { fakeHost, pass, useFakeHerdr } from "../support/fake-host.ts";
import { logText, reportOf } from "../support/log.ts";
import { replay } from "../support/replay.ts";
import { cleanUp, REPO, scratchDir } from "../support/scratch.ts";

/** Each is shaped like something that the log does keep: a word, an error's code, a version's suffix, a file of ours. */
const markers = fc.constantFrom("zqxjv", "ZQXJV", "ERR_ZQXJV", "1.2.3-zqxjv", "wzqxjv:p1", "herdr:zqxjv");
const MARKER = /zqxjv/i;

function actions(host, marker, observers) {
  const fields = ["id", "label", "runId", "run_id", "source", "fermentV2Id", "status", "description", marker];
  const payload = Object.fromEntries(fields.map((field) => [field, marker]));
  const frame = (state) => ({ kind: "changed", root: { rootRunId: marker, state, reason: marker } });
  const fail = () => {
    const error = new (class extends Error {})(`${marker}\n    at ${REPO}/src/${marker}.ts:1:1`);
    throw Object.assign(error, { name: marker, code: marker });
  };
  return [
    () => host.emit("input", { source: marker, text: marker }),
    () => host.emit("before_agent_start", { prompt: marker }),
    () => host.startRun(),
    ...["stop", "error", "aborted", marker, { [marker]: marker }].map((reason) => () => host.endRun(reason, marker)),
    ...["select", "input", "custom"].map((method) => () => void host.ctx.ui[method](marker, [marker])),
    () => host.ctx.ui.dialogs.pop()?.resolve(marker),
    () => host.emit("ui_prompt_start", { kind: marker, title: marker }),
    () => host.emit("ui_prompt_end"),
    () => host.emit("session_before_compact", { signal: new AbortController().signal, reason: marker }),
    () => host.emit("session_compact", { reason: marker }),
    () =>
      host.emit(
        "message_end",
        Object.defineProperty({}, "message", { enumerable: true, value: new Proxy({}, { get: fail }) }),
      ),
    ...["working", "blocked", "idle", marker].map((state) => () => observers.map((observer) => observer(frame(state)))),
    () => host.restart("reload"),
    () => host.restart("new"),
    () => host.command("reset"),
    () => host.herdr.call("pane.report_agent", { source: marker, agent: marker, state: "idle" }),
    () => Object.assign(host.herdr.line, { refuse: () => marker }) && pass(600),
    () => Object.assign(host.herdr.line, { refuse: () => undefined }),
    () => pass(300),
    () => pass(6000),
    ...Object.keys(CHANNELS).map((channel, index) => () => {
      const event = ["run_started", "run_failed", `run_${marker}`][observers.turn++ % 3];
      return host.send(channel, {
        ...payload,
        event,
        active: (index + observers.turn) % 3 > 0,
        error: { message: marker },
      });
    }),
  ];
}

async function play({ marker, name, hasOddPane, choices }) {
  await cleanUp();
  const home = join(scratchDir(), marker);
  mkdirSync(home);
  vi.stubEnv("XDG_STATE_HOME", home);
  playAtomic({ VERSION: marker });
  const herdr = useFakeHerdr({ version: `0.9.2-${marker}` });
  if (hasOddPane) herdr.paneId = marker;
  const observers = Object.assign([], { turn: 0 });
  const observeWorkflowActivity = (observer) => observers.splice(0, 1, observer) && { dispose: () => observers.pop() };
  const host = await fakeHost({
    ...{ herdr, name: name ?? marker, sessionFile: `/${marker}/session.jsonl` },
    env: { HERDR_SOCKET_PATH: `/${marker}.sock` },
    ctx: { cwd: `/${marker}`, model: { id: marker, name: marker }, observeWorkflowActivity },
    api: { getSessionName: () => marker, getSettings: () => ({ retry: { [marker]: marker, maxRetries: marker } }) },
  });
  const all = actions(host, marker, observers);
  for (const choice of choices) await all[choice % all.length]();
  await pass(3000);
}

const histories = fc.record({
  marker: markers,
  name: fc.constantFrom("atomic", "kimchi", "pi", undefined),
  hasOddPane: fc.boolean(),
  choices: fc.array(fc.noBias(fc.nat(9999)), { minLength: 30, maxLength: 60 }),
});

test("a marker in any input is in no file, and not in the report", async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    await play(history);
    expect(logText()).toContain('"is":"step"');
    expect(logText().match(MARKER)).toBeNull();
    expect(reportOf().text.match(MARKER)).toBeNull();
  });
  await fc.assert(property, { seed: 21, numRuns: 40 });
});

test("a report replays to the statuses that were logged", async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    await play(history);
    const [{ logged, replayed }] = replay(reportOf().text);
    expect(logged).not.toEqual([]);
    expect(replayed).toEqual(logged);
  });
  await fc.assert(property, { seed: 22, numRuns: 40 });
});
