// The commands of `herdr` that setup and the Freebuff loader use. The first argument is a file with Herdr's state:
// `version`, the plugin's `root`, how its server would run an action (`action`), and whether the config is `broken`.

import { readFileSync, writeFileSync } from "node:fs";

const [file, ...args] = process.argv.slice(2);
const state = JSON.parse(readFileSync(file, "utf8"));
const save = (change) => writeFileSync(file, JSON.stringify({ ...state, ...change }));
const answer = (result) => console.log(JSON.stringify({ result }));
const plugin = (root) => ({ plugin_root: root, source: { kind: state.source ?? "local" } });

const commands = {
  "--version": () => console.log(`herdr ${state.version}`),
  "config check"() {
    console.log(state.broken ? "duplicate key\n; using defaults" : "unknown config key foo; ignoring key");
    process.exitCode = 1;
  },
  "plugin link"() {
    save({ root: args[2] });
    answer({ plugin: plugin(args[2]) });
  },
  "plugin list": () =>
    answer({ plugins: state.root && !args.includes("herdr-atomic-reporter.sort") ? [plugin(state.root)] : [] }),
  "plugin uninstall": () => save({ root: undefined }),
  "plugin action": () => state.root && answer({ log: { log_id: "1", status: "running" } }),
  "plugin log": () => answer({ logs: [{ log_id: "1", status: "succeeded", ...state.action }] }),
};
commands[args.slice(0, 2).join(" ")]();
