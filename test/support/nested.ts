import { join } from "node:path";
import { prepareHost } from "./hosts.ts";
import { REPO, write } from "./scratch.ts";
import { quote } from "./terminal.ts";

const ONE_TURN_THEN_QUIT = `export default (pi) => {
  pi.on("session_start", () => pi.sendUserMessage("One turn"));
  pi.on("agent_settled", (_event, ctx) => ctx.shutdown());
};`;

/** An interactive agent for another's tool to start. `command` runs one turn, and leaves its output in `output`. */
export async function nestedAgent(host) {
  const setup = await prepareHost(host);
  write(join(setup.extensions, "z-quit.ts"), ONE_TURN_THEN_QUIT);
  const variables = Object.entries(setup.env).map(([name, value]) => `${name}=${value}`);
  const argv = ["env", ...variables, process.execPath, join(REPO, "test/support/in-a-pty.mjs"), ...setup.argv];
  const output = join(setup.home, "output");
  return { ...setup, output, command: `${argv.map(quote).join(" ")} > ${output}` };
}
