// Sets up every agent on this machine, on any system. `check` finds faults, and `remove` undoes the setup.

const { dirname, sep } = require("node:path");
const { launch } = require("../src/runtime/launch.cjs");

launch("Setup", "setup/main.ts").catch((error) => {
  const folder = dirname(__dirname).replace(/'/g, sep === "/" ? "'\\''" : "''");
  console.error(error.message);
  console.error(
    "You can also install this extension with the agent's own installer (for Kimchi or Pi, type kimchi or pi):",
  );
  console.error(
    `\n  atomic install '${folder}'\n\nIf an agent's installer downloaded this copy, that agent needs no setup.`,
  );
  process.exitCode = 1;
});
