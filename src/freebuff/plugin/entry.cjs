// The entry of every plugin command. Plain JavaScript, so that a Node too old for the rest can still say so.

const { launch } = require("../../runtime/launch.cjs");

const command = process.argv[process.argv.length - 1] || "";

/**
 * Herdr hides an action's output in a log, and closes a pane as soon as its program ends.
 * @param {string} message
 */
function fail(message) {
  console.error(message);
  process.exitCode = 1;
  if (process.stdin.isTTY) {
    console.error("Press Enter to close.");
    process.stdin.once("data", () => process.exit());
  } else if (process.env.HERDR_BIN_PATH && command !== "refresh" && command !== "check") {
    const alert = ["notification", "show", "Freebuff", "--body", message];
    require("node:child_process").spawnSync(process.env.HERDR_BIN_PATH, alert);
  }
}

launch("The Freebuff plugin", "freebuff/plugin/commands.ts").then(
  (commands) => commands.run(command),
  (error) => fail(error.message),
);
