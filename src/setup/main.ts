// What scripts/setup runs.

import { SETUP } from "../runtime/installation.ts";
import { check } from "./check.ts";
import { install } from "./install.ts";
import type { Line } from "./lines.ts";
import { remove } from "./remove.ts";

const COMMANDS = new Map<string, () => Line[]>([
  ["", install],
  ["check", check],
  ["remove", remove],
]);
const USAGE = `Usage: ${SETUP}           set up each of Atomic, Kimchi, Pi and Freebuff that is installed
       ${SETUP} check     look for faults, and change nothing
       ${SETUP} remove    take out what setup wrote`;

const word = process.argv.slice(2).join(" ");
const command = COMMANDS.get(word);
if (command) {
  const lines = command();
  for (const { level, text } of lines) console.log(`${level.padEnd(7)}${text}`);
  process.exitCode = lines.some(({ level }) => level === "fault") ? 1 : 0;
} else {
  console.log(USAGE);
  process.exitCode = word === "--help" || word === "-h" ? 0 : 2;
}
