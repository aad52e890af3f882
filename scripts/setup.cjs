// Sets up every agent on this machine, on any system. `check` looks for faults, and `remove` undoes the setup.

const { dirname, sep } = require("node:path");
const { launch } = require("../src/runtime/launch.cjs");

launch("Setup", "setup/main.ts").catch((error) => {
  const folder = dirname(__dirname).replace(/'/g, sep === "/" ? "'\\''" : "''");
  console.error(error.message);
  console.error("The agent's own installer can set it up too, with kimchi or pi in place of atomic if need be:");
  console.error(`\n  atomic install '${folder}'\n\nAn agent whose installer made this copy is set up already.`);
  process.exitCode = 1;
});
