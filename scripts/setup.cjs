// Sets up every agent on this machine, on any system. `check` looks for faults, and `remove` undoes the setup. This is
// plain JavaScript, so that a Node which cannot run the rest can still say what to do.

const { dirname, sep } = require("node:path");

const root = dirname(__dirname);
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);

/** @param {string} obstacle */
function giveUp(obstacle) {
  const folder = `'${root.split("'").join(sep === "/" ? "'\\''" : "''")}'`;
  console.error(`${obstacle}\nUse the agent's own installer instead, with kimchi or pi in place of atomic if need be:`);
  console.error(`\n  atomic install ${folder}\n\nAn agent whose installer made this copy is set up already.`);
  process.exitCode = 1;
}

if (major < 22 || (major === 22 && minor < 19)) {
  giveUp(`Setup needs Node 22.19 or later, and found ${process.versions.node}.`);
} else if (root.split(sep).includes("node_modules")) {
  giveUp("This copy is under node_modules, where Node will not run setup's TypeScript.");
} else {
  import("../src/setup/main.ts");
}
