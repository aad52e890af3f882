// `node test/replay.ts FILE`: the statuses that the events in a user's report lead to. It fails if the log had others.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { replay } from "./support/replay.ts";

const processes = replay(readFileSync(process.argv[2] ?? 0, "utf8"));
if (processes.length === 0) throw new Error("This text has no block that begins with `-- For a replay`.");
for (const [index, { steps }] of processes.entries()) {
  console.log(`Process ${index + 1} of ${processes.length}`);
  for (const { at, event, logged, replayed } of steps) {
    const isSame = isDeepStrictEqual(logged, replayed);
    if (isSame && replayed.length === 0) continue;
    const difference = isSame ? "" : `, but the log has ${JSON.stringify(logged)}`;
    console.log(
      `${new Date(at).toISOString()} ${JSON.stringify(event.type)}: ${JSON.stringify(replayed)}${difference}`,
    );
    if (!isSame) process.exitCode = 1;
  }
}
