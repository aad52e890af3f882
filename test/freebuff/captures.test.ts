// Each capture of the real Freebuff, replayed by the stand-in through the real hook.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CAPTURES, chatFolder, screenOf, setUpHome, startFreebuff } from "../support/freebuff.ts";
import { write } from "../support/scratch.ts";

const numbered = (numbers) => readdirSync(CAPTURES).filter((name) => numbers.includes(Number.parseInt(name, 10)));
const STATES = {
  idle: numbered([2, 3, 6, 11, 12, 14, 17, 18, 20, 22, 31, 33, 37]),
  working: numbered([4, 5, 10, 15, 23, 29, 30, 35]),
  blocked: numbered([7, 9, 28, 34, 0, 1, 25, 26]),
};
const UNCHANGED = numbered([24, 32]);
const RELEASED = numbered([21]);
const OLD_CHAT = "2020-01-01T08-19-00.767Z";

/** Waits until the screen has been read `count` more times, or once more if no turn keeps the reads coming. */
async function afterLooks(pane, count) {
  const looks = () => pane.requests.filter(({ method }) => method === "pane.read").length;
  const before = looks();
  await pane.waitFor(() => looks() - before >= (pane.timeline.at(-1) === "working" ? count : 1));
}

async function replay(capture) {
  const file = join(CAPTURES, capture, "log.jsonl");
  const lines = existsSync(file)
    ? readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : [];
  const [ours, earlier] = [true, false].map((own) => lines.filter(({ pid }) => (pid === lines.at(-1).pid) === own));
  const place = await setUpHome();
  write(join(chatFolder(place, OLD_CHAT), "log.jsonl"), earlier.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const freebuff = await startFreebuff(place, { args: earlier.length > 0 ? ["--continue", OLD_CHAT] : [] });
  const looked = afterLooks(freebuff.pane, 5);
  await freebuff.draw(screenOf(capture));
  await freebuff.tell("log", ...ours);
  await looked;
  return freebuff.pane;
}

test("every capture has a state", () => {
  expect([...Object.values(STATES).flat(), ...UNCHANGED, ...RELEASED].sort()).toEqual(readdirSync(CAPTURES));
});

// A whole log arrives at once here, so a turn in it shows as one span.
const TIMELINES = { idle: /^idle( working done)?$/, working: /^idle working$/, blocked: /^idle( working)? blocked$/ };

test.each(Object.keys(STATES))("the captures that are %s", async (state) => {
  const timelines = await Promise.all(
    STATES[state].map(async (capture) => {
      const pane = await replay(capture);
      await pane.waitFor(() => pane.timeline.at(-1).replace("done", "idle") === state);
      return [capture, pane.timeline.join(" ")];
    }),
  );
  expect(timelines).toEqual(STATES[state].map((capture) => [capture, expect.stringMatching(TIMELINES[state])]));
});

test.each(UNCHANGED)("%s changes nothing, at rest or in a turn", async (capture) => {
  expect((await replay(capture)).timeline).toEqual(["idle"]);
  const freebuff = await startFreebuff(await setUpHome());
  await freebuff.startTurn();
  await freebuff.draw(screenOf(capture));
  await afterLooks(freebuff.pane, 5);
  expect(freebuff.pane.timeline).toEqual(["idle", "working"]);
});

test.each(RELEASED)("%s is released", async (capture) => {
  const freebuff = await startFreebuff(await setUpHome());
  await freebuff.draw(screenOf(capture));
  expect(await freebuff.quit()).toBe(0);
  expect(freebuff.pane.timeline).toEqual(["idle", "none"]);
});
