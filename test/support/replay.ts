// Feeds the events in a user's report to today's reducer. `node test/replay.ts FILE` prints what comes of them.

import { gunzipSync } from "node:zlib";
import { FORMAT } from "../../src/log/log.ts";
import { initialState, reduce } from "../../src/status/reducer.ts";
import { statusesToShow } from "../../src/status/store.ts";

const BLOCK = /-- For a replay, format (\d+)([\w+/=\s]+)-- End/g;
const revive = (_key, value) => (["Infinity", "-Infinity", "NaN"].includes(value) ? Number(value) : value);
/** JSON drops the fields that are undefined, and a status must compare equal with and without them. */
const plain = (value) => value && JSON.parse(JSON.stringify(value));
/** A checkpoint of an older release lacks the facts that have been added since. */
const withNewerFacts = (state) => ({ ...initialState(state.options), ...state });

function replayEntries(entries) {
  const steps = [];
  let state;
  for (const entry of entries) {
    // A later checkpoint would hide what a changed reducer decides, so it counts only where the log begins anew.
    if (entry.is === "checkpoint") state = state && !entry.isFresh ? state : withNewerFacts(entry.state);
    else if (entry.is !== "step") state = undefined;
    else if (state) {
      const before = state;
      state = reduce(before, entry.event, entry.now);
      state = { ...state, status: plain(state.status) };
      const { at, event, statuses: logged = [] } = entry;
      steps.push({ at, event, logged, replayed: statusesToShow(before, event, state) });
    }
  }
  return { steps, logged: steps.flatMap((step) => step.logged), replayed: steps.flatMap((step) => step.replayed) };
}

/** For each process in the report: the statuses that were `logged`, those that are `replayed` now, and the `steps`. */
export function replay(report) {
  return [...report.matchAll(BLOCK)].map(([, format, packed]) => {
    if (Number(format) !== FORMAT) throw new Error(`The report has format ${format}, and we replay only ${FORMAT}.`);
    return replayEntries(JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString(), revive));
  });
}
