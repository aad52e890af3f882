// Feeds the events in a user's report to today's reducer. `node test/replay.ts FILE` prints what comes of them.

import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";
import { FORMAT } from "../../src/log/log.ts";
import { initialState, nextTickAt, reduce } from "../../src/status/reducer.ts";
import { statusesToShow } from "../../src/status/store.ts";

const BLOCK = /-- For a replay, format (\d+)([\w+/=\s]+)-- End/g;
const revive = (_key, value) => (["Infinity", "-Infinity", "NaN"].includes(value) ? Number(value) : value);
/** JSON drops the fields that are undefined, and a status must compare equal with and without them. */
const plain = (value) => value && JSON.parse(JSON.stringify(value));
/** A checkpoint of an older release lacks the facts that have been added since. */
const withNewerFacts = (state) => ({ ...initialState(state.options), ...state });

/** How long after the log's last event a changed reducer still gets ticks. */
const TICKS_AFTER_END_MS = 10_000;

function replayEntries(entries) {
  const steps = [];
  let state;
  let last;
  let hasDiverged = false;

  function step({ at, now, event, statuses: logged = [] }) {
    const before = state;
    state = reduce(before, event, now);
    state = { ...state, status: plain(state.status) };
    const replayed = statusesToShow(before, event, state);
    steps.push({ at, event, logged, replayed });
    hasDiverged ||= !isDeepStrictEqual(replayed, logged);
    last = { at, now };
  }

  /** The log has only the ticks that the user's reducer asked for. One that decides otherwise needs ticks of its own. */
  function tickUntil(end) {
    while (hasDiverged && state) {
      const now = Math.max(nextTickAt(state, last.now), last.now + 1);
      if (now >= end) return;
      step({ at: last.at + now - last.now, now, event: { type: "tick", isHostIdle: state.run.phase === "none" } });
    }
  }

  for (const entry of entries) {
    // A later checkpoint would hide what a changed reducer decides, so it counts only where the log begins anew.
    if (entry.is === "checkpoint") state = state && !entry.isFresh ? state : withNewerFacts(entry.state);
    else if (entry.is !== "step") state = undefined;
    else if (state) {
      tickUntil(entry.now);
      step(entry);
    }
  }
  tickUntil(last?.now + TICKS_AFTER_END_MS);
  return { steps, logged: steps.flatMap((step) => step.logged), replayed: steps.flatMap((step) => step.replayed) };
}

/** For each process in the report: the statuses that were `logged`, those that are `replayed` now, and the `steps`. */
export function replay(report) {
  return [...report.matchAll(BLOCK)].map(([, format, packed]) => {
    if (Number(format) !== FORMAT) throw new Error(`The report has format ${format}, and we replay only ${FORMAT}.`);
    return replayEntries(JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString(), revive));
  });
}
