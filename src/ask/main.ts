// What scripts/ask runs: it reads the arguments, and turns the result into a message and an exit status.

import { parseArgs } from "node:util";
import { ask, type Submission } from "./ask.ts";
import { EXIT, notSent, type Result } from "./rules.ts";

const USAGE = `Usage: scripts/ask [OPTIONS] PANE PROMPT

Sends PROMPT to the agent in PANE, waits for the run to end, and prints the pane's text.
PANE is an id or a name from \`herdr agent list\`. Options go before it.

  --timeout SECONDS  stop waiting after this time, and leave the agent running (default: no limit)
  --command          allow a prompt that the agent takes as a command, such as /compact or !ls
  --unseen           send although Herdr cannot see the agent's process, as in tmux
  -h, --help         print this

Exit status:
  0  the agent has finished
  1  no result: herdr failed, no run began, the agent died, or the time ran out
  2  the run failed or was stopped
  3  the agent is waiting for your answer
  4  nothing was sent: the agent is not idle, or the prompt or the arguments were refused`;

const OPTIONS = {
  timeout: { type: "string" },
  command: { type: "boolean" },
  unseen: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

function parseSubmission(args: string[]): Submission | "help" {
  // A prompt may begin with `--`, so the options end at the pane.
  const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const paneAt = tokens.find(({ kind }) => kind === "positional")?.index ?? args.length;
  const { values } = parseArgs({ args: args.slice(0, paneAt), options: OPTIONS });
  if (values.help) return "help";

  const [target, ...rest] = args.slice(paneAt);
  const [prompt, ...extra] = rest.length > 1 && rest[0] === "--" ? rest.slice(1) : rest;
  if (!target || target.startsWith("-") || prompt === undefined || extra.length > 0) {
    throw new Error("Give the options, then one pane, then one prompt in quotes.");
  }
  const timeoutMs = Number(values.timeout ?? Number.POSITIVE_INFINITY) * 1000;
  if (!(timeoutMs > 0)) throw new Error("--timeout takes a number of seconds above 0.");
  return { target, prompt, timeoutMs, allowsCommand: values.command === true, allowsUnseen: values.unseen === true };
}

async function run(args: string[]): Promise<Result> {
  let submission: Submission | "help";
  try {
    submission = parseSubmission(args);
  } catch (error) {
    return notSent(`${(error as Error).message}\nSee scripts/ask --help.`);
  }
  if (submission === "help") return { status: EXIT.done, output: `${USAGE}\n` };
  return ask(submission).catch((error: Error) => ({ status: EXIT.noResult, message: error.message }));
}

const { status, output, message } = await run(process.argv.slice(2));
process.exitCode = status;
// A reader such as `head` may close the pipe, and the exit status must still be that of the run.
if (output) process.stdout.on("error", () => {}).write(output);
if (message) console.error(message);
