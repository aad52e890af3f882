// Runs its arguments in a pseudo-terminal, as a tool that drives an interactive program would.

import pty from "@lydell/node-pty";

const [file, ...args] = process.argv.slice(2);
const child = pty.spawn(file, args, {});
child.onData((data) => process.stdout.write(data));
child.onExit(({ exitCode }) => process.exit(exitCode));
