// The entry of the sort plugin's commands. Plain JavaScript, so that a Node too old for the rest can still say so.

const { launch } = require("../runtime/launch.cjs");

launch("The sort plugin", "sort/view.ts")
  .then((view) => view.run(process.argv[2]))
  .catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
