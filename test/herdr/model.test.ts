// Mixes events with everything that can go wrong, and compares the pane with a few plain variables.

import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fakeHost, pass } from "../support/fake-host.ts";
import { MISHAPS, wedge } from "../support/mishaps.ts";
import { cleanUp } from "../support/scratch.ts";

vi.mock("../../src/herdr/socket.ts", () => import("../support/fake-socket.ts"));

const setFault = (fault) => (host) => Object.assign(host.herdr.line, { fault });
const count = (channel, name, active) => (host, truth) => {
  truth[name] = Math.max(0, truth[name] + (active ? 1 : -1));
  return host.send(channel, { active, label: `${name} ${truth[name]}` });
};
const restart = (reason) => (host, truth) => {
  Object.assign(truth, { blocks: 0, jobs: reason === "new" ? 0 : truth.jobs });
  return host.restart(reason);
};
const STEPS = {
  startRun: (host) => host.startRun(),
  endRun: (host) => host.endRun(),
  block: count("herdr:blocked", "blocks", true),
  unblock: count("herdr:blocked", "blocks", false),
  startJob: count("herdr:busy", "jobs", true),
  endJob: count("herdr:busy", "jobs", false),
  reload: restart("reload"),
  newSession: restart("new"),
  outage: setFault("down"),
  loseRequests: setFault("deaf"),
  loseReplies: setFault("mute"),
  recover: setFault(undefined),
  handoff: (host) => host.herdr.handoff(),
  setClockBack: () => vi.setSystemTime(Date.now() - 500),
  // A nested session on a row that nobody holds is beyond repair, as is a cleared herdr:pi.
  meddle({ herdr }) {
    if (herdr.get().agent === "pi") wedge(herdr);
    else if (herdr.get().agent) MISHAPS["a cleared row"](herdr);
  },
};
const histories = fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.constantFrom(0, 30, 300, 2500)), {
  maxLength: 40,
  size: "max",
});

test.each(["atomic", "pi"])("%s: the pane ends in the true state, and seq always rises", async (name) => {
  const property = fc.asyncProperty(histories, async (history) => {
    await cleanUp();
    const host = await fakeHost({ name, api: { getSessionName: () => "api" } });
    const truth = { blocks: 0, jobs: 0 };
    for (const [step, pauseMs] of history) {
      await STEPS[step](host, truth);
      await pass(pauseMs);
    }
    STEPS.recover(host);
    await pass(30_000);

    const shown = host.herdr.get();
    const state = truth.blocks > 0 ? "blocked" : truth.jobs > 0 || !host.idle ? "working" : "idle";
    expect(shown.agent_status.replace("done", "idle")).toBe(state);
    expect(shown.tokens).toEqual({ session: "api" });
    expect(shown.agent_session?.value).toBe(name === "pi" ? host.sessionFile : undefined);
    const seqs = host.herdr.line.attempts.flatMap(({ seq }) => seq ?? []);
    expect(seqs.filter((seq, index) => seq <= seqs[index - 1])).toEqual([]);
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

// Here Herdr stays reachable, so that every moment can be judged and not only the last.
const { outage, loseRequests, loseReplies, recover, setClockBack, ...REACHABLE } = STEPS;
const rename = (host) => Object.assign(host, { sessionName: `name ${Date.now()}` }).emit("session_info_changed");
const TIMELINE_STEPS = { ...REACHABLE, rename };
const timelines = fc.array(
  fc.tuple(fc.constantFrom(...Object.keys(TIMELINE_STEPS)), fc.constantFrom(0, 30, 300, 900, 4500)),
  { maxLength: 30, size: "max" },
);

test.each(["0.8.2", "0.9.5"])(
  "Herdr %s: each open question is announced, and no done comes during work",
  async (version) => {
    const property = fc.asyncProperty(timelines, async (history) => {
      await cleanUp();
      const host = await fakeHost({ version });
      const { notices, timeline } = host.herdr;
      const truth = { blocks: 0, jobs: 0 };
      const isBusy = () => truth.blocks > 0 || truth.jobs > 0 || !host.idle;
      const count = (list, text) => list.filter((entry) => entry.includes(text)).length;
      let noticesBeforeQuestion;
      for (const [step, pauseMs] of history) {
        const [wasBusy, dones] = [isBusy(), count(timeline, "done")];
        await TIMELINE_STEPS[step](host, truth);
        if (truth.blocks > 0) noticesBeforeQuestion ??= count(notices, "attention");
        await pass(pauseMs);
        if (wasBusy && isBusy()) expect(count(timeline, "done")).toBe(dones);
        if (truth.blocks > 0 && pauseMs > 4000) {
          expect(count(notices, "attention")).toBeGreaterThan(noticesBeforeQuestion);
        }
        // A question that replaces another within the idle grace is, to Herdr, the same one.
        if (timeline.at(-1) !== "blocked" && truth.blocks === 0) noticesBeforeQuestion = undefined;
      }
    });
    await fc.assert(property, { seed: 9, numRuns: 150 });
  },
);
