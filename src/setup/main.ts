// What scripts/setup runs.

import { SETUP } from "../runtime/installation.ts";
import { check } from "./check.ts";
import { install } from "./install.ts";
import { formatLine, type Line } from "./lines.ts";
import { remove } from "./remove.ts";
import { report } from "./report.ts";
import { sort } from "./sort.ts";

const COMMANDS = new Map<string, () => Line[]>([
  ["", install],
  ["check", check],
  ["sort", sort],
  ["remove", remove],
]);
const USAGE = `Usage: ${SETUP}                  set up each of Atomic, Kimchi, Pi and Freebuff that is installed
       ${SETUP} check            find faults in the installation, and change nothing
       ${SETUP} sort             put the agents that need you at the top of Herdr's sidebar
       ${SETUP} report [PANE]    print what the agents reported and why, with nothing private
       ${SETUP} remove           undo setup and sort, and delete the log`;

const args = process.argv.slice(2);
const word = args.join(" ");
const command = COMMANDS.get(word);
if (args[0] === "report" && args.length <= 2 && !args[1]?.startsWith("-")) {
  process.exitCode = report(args[1]);
} else if (command) {
  const lines = command();
  for (const line of lines) console.log(formatLine(line));
  process.exitCode = lines.some(({ level }) => level === "fault") ? 1 : 0;
} else {
  console.log(USAGE);
  process.exitCode = word === "--help" || word === "-h" ? 0 : 2;
}
