// Sends an agent a prompt and waits for the result, on any system. docs/scripting.md has the exit statuses.

const { launch } = require("../src/runtime/launch.cjs");

launch("scripts/ask", "ask/main.ts").catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
