// Guesses from a shell command's text whether it is a job, which ends, or a server, which does not. commands.ts keeps
// the agent working until a job ends. Mistaking a job for a server gives a false "done", which is the worse error, so a
// command that could be either is unknown.

import { stripVTControlCharacters } from "node:util";

/** A job is work until it exits. A server or a watcher never is. An unknown one is work for a limited time. */
export type CommandKind = "job" | "server" | "unknown";

/** A program and its arguments, without quotes. */
type Words = readonly string[];

/** A longer command is not read and counts as unknown, which bounds the time taken. */
const MAX_COMMAND_LENGTH = 16_384;
/** How far `ssh host "sh -c '…'"` is followed. */
const MAX_DEPTH = 3;

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Words that run the command after them. */
const PREFIXES = setOf(`sudo env nohup time nice exec setsid stdbuf caffeinate xvfb-run cross-env npx bunx uvx
  do then else if until while ! { }`);
/** Programs that take a whole command as one argument. */
const SHELLS = setOf("sh bash zsh fish cmd powershell pwsh ssh wsl concurrently");
/** Everyday tools. They end, and their arguments are data: `cat server.log` starts no server. */
const TOOLS =
  setOf(`cd pushd popd export set unset source . echo printf true false exit sleep wait for done fi [ [[ test
  cat tee head tail grep rg sed awk jq sort uniq wc cut tr ls find du cp mv rm mkdir touch chmod tar zip unzip
  kill pkill ps lsof disown git curl wget scp rsync`);
/** Programs that hand a service to a daemon and return, or that watch a remote job until it ends. */
const CLIENTS = setOf("systemctl service launchctl brew pm2 pg_ctl supabase minikube colima gh aws gcloud az pulumi");
/** Programs that only serve or watch, whatever their arguments say: `serve build` builds nothing. */
const SERVERS = setOf(`serve http-server live-server http.server uvicorn gunicorn hypercorn daphne puma unicorn sidekiq
  nodemon ts-node-dev watchexec entr air ngrok nginx mongod redis-server`);
/** Programs whose argument names a script, even when it comes after an option. */
const SCRIPT_RUNNERS = setOf("npm pnpm yarn bun deno node python python3 tsx turbo nx make just");

/** Words that say what a program, script or target is for. A job's word wins: `build:dev` ends. */
const JOB_WORDS =
  setOf(`test tests spec e2e check lint typecheck verify validate coverage bench benchmark eval format fmt
  build compile bundle package pack generate gen codegen export clean install ci add sync update upgrade setup init
  download fetch pull push deploy publish release apply migrate migration seed copy sleep train training stop down status
  pytest jest vitest mocha rspec phpunit tox ctest tsc eslint mypy clippy cmake ninja xcodebuild assemble`);
const SERVER_WORDS =
  setOf(`serve server runserver devserver dev develop start preview daemon worker watcher listen proxy tunnel
  port-forward playground vite celery storybook jupyter streamlit flask tensorboard bootrun spring-boot`);
/** The customary names of a web application's entry file. `main` and `index` are as often a script. */
const APP_FILE = /^(app|api|web|bot)\.\w+$/;

const ENDING_OPTION =
  /^--(help|version|detach|once|dry-run|exit-code-from|abort-on-container-exit|watch(all)?=false)\b/;
const ENDLESS_OPTION = /^--(watch(all)?|follow|reload|hot|serve)(=true)?$/;
const ADDRESS_OPTION = /^(--(port|listen|bind)(=|$)|(--host=)?0\.0\.0\.0)/;

/** `./bin/Server.exe` is `server`. */
const nameOf = (word: string): string =>
  word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1).replace(/\.(exe|cmd)$|(?<=.)@[\w.]+$/, "");

/** Whether a name is in the set, whole or by a part: `test:unit` and `run_tests.sh` both speak of tests. */
const mentions = (name: string, set: ReadonlySet<string>): boolean =>
  set.has(name) || name.split(/[-_:.]/).some((part) => set.has(part));

const isJobName = (name: string): boolean => mentions(name, JOB_WORDS);
const isServerName = (name: string): boolean =>
  SERVERS.has(name) || mentions(name, SERVER_WORDS) || APP_FILE.test(name);

/** Whether an argument may name something to run. One with a space is a message or source code, and a URL is data. */
const isName = (word: string): boolean => !/^-|\s|=|:\/\//.test(word);

/** `tail -f`, `kubectl logs -f`. Elsewhere `-f` means force or file, as in `rm -f logs`. */
function followsLog(words: Words): boolean {
  const reader = words.findIndex((word) => /^(tail|logs?|journalctl)$/.test(word));
  const options = reader < 0 ? "" : words.slice(reader).join(" ");
  return / -[a-z]?f[a-z]?\b| --follow/.test(options) && !options.includes("--pid");
}

/** `cargo watch -x test` and `test:watch` are watchers. After a job's name, `watch` is only data: `pytest watch.py`. */
function watches(names: Words): boolean {
  const watch = names.findIndex((name) => name.split(/[-_:.]/).includes("watch"));
  return watch >= 0 && !names.slice(0, watch).some((name) => isJobName(name) && !name.endsWith("vitest"));
}

/** The kind of one program with its arguments. The first rule that applies decides. An everyday tool has no kind. */
function kindOfProgram(words: Words, depth: number): CommandKind | undefined {
  const start = words.findIndex((word) => !PREFIXES.has(word) && !/^(\w+=|-|\d+$)/.test(word));
  if (start < 0) return undefined;
  const program = nameOf(words[start] ?? "");
  const args = words.slice(start + 1);
  // `bundle exec` names no job.
  if (program === "bundle" && args[0] === "exec" && depth < MAX_DEPTH) return kindOfProgram(args, depth + 1);
  const names = [program, ...args.filter(isName).map(nameOf)];
  const has = (option: RegExp): boolean => args.some((arg) => option.test(arg));
  const jobOrUnknown = names.some(isJobName) ? "job" : "unknown";

  const script = args.findLast((arg) => arg.includes(" "));
  if (SHELLS.has(program) && script) return depth < MAX_DEPTH ? kindOfScript(script, depth + 1) : "unknown";
  if (program === "timeout") return jobOrUnknown;
  if (program === "sleep" && has(/^inf/)) return "server";
  if (TOOLS.has(program)) return program === "tail" && followsLog([program, ...args]) ? "server" : undefined;
  if (followsLog([program, ...args])) return "server";
  if (has(ENDING_OPTION)) return "job";
  if (CLIENTS.has(program)) return program === "pm2" && args[0] === "logs" ? "server" : "job";

  if (/^(docker|podman)\b/.test(program)) {
    if (has(/^-[it]*d[it]*$/)) return "job";
    if (names.includes("up") || (names.includes("run") && has(/^\d+:\d+$/))) return "server";
    // The other arguments name services and images, which are often called `server` or `dev`.
    return jobOrUnknown;
  }
  if (program === "ssh" && has(/^\d+:[^:]+:\d+$/)) return "server";

  if (SERVERS.has(program) || has(ENDLESS_OPTION) || watches(names)) return "server";
  if (has(/^-w$/) && /^(tsc|tsdown|rollup|webpack|babel|sass|kubectl)$/.test(program)) return "server";
  if (jobOrUnknown === "job") return "job";
  // `npm i` is an install, and `make` with no target is a build.
  if ((SCRIPT_RUNNERS.has(program) && names[1] === "i") || names.join() === "make") return "job";

  // What follows an option may be its value, as in `--env dev`.
  const operands = args.filter((arg, index) => isName(arg) && !/^--?\w[\w-]*$/.test(args[index - 1] ?? ""));
  const candidates = SCRIPT_RUNNERS.has(program) ? names : [program, ...operands.map(nameOf)];
  return candidates.slice(0, 5).some(isServerName) || has(ADDRESS_OPTION) ? "server" : "unknown";
}

/** A pipeline lasts as long as its longest program, unless `grep -m 1` or `grep -q` waits for a line to end it. */
function kindOfPipeline(pipeline: readonly Words[], depth: number): CommandKind | undefined {
  const kinds = pipeline.map((words) => kindOfProgram(words, depth));
  const stopsAtMatch = pipeline.some(([name, ...args]) => name === "grep" && args.some((arg) => /^-\w*[mq]/.test(arg)));
  if (kinds.includes("server")) return stopsAtMatch ? "unknown" : "server";
  return kinds.find((kind) => kind !== undefined);
}

/** A comment, a redirection, an operator, or a word with any quoted parts. */
const TOKEN =
  /#.*|(?:\d?[<>]|&>)[>&]? *[^\s;&|()]*|&&|\|\||\|&?|[;&()\n]|(?:"(?:\\.|[^"\\])*"?|'[^']*'?|[^\s;&|()<>"'])+/g;
/** The lines of a here-document are data. Group 3 is the rest of the line that opens it. */
const HERE_DOCUMENT = /<<-? ?(["']?)(\w{1,32})\1(?!\w)(.*)[\s\S]*?(?:\n\t*\2$|(?![\s\S]))/gm;
/** `$(…)` gives an argument, and is no step of the script. */
const SUBSTITUTION = /\$\([^()]*\)/g;

/** Splits a script into its pipelines, as far as that is possible without running it. */
function pipelinesOf(script: string): Words[][] {
  const pipelines: string[][][] = [[[]]];
  const code = script.replace(HERE_DOCUMENT, "$3").replace(SUBSTITUTION, "$").replaceAll("\\\n", " ");
  for (const [token] of code.matchAll(TOKEN)) {
    if (/^(#|\d?[<>]|&>)/.test(token)) continue;
    if (/^\|&?$/.test(token)) pipelines.at(-1)?.push([]);
    else if (/^[;&|()\n]/.test(token)) pipelines.push([[]]);
    else
      pipelines
        .at(-1)
        ?.at(-1)
        ?.push(token.replace(/"((?:\\.|[^"\\])*)"?|'([^']*)'?/g, "$1$2"));
  }
  return pipelines.filter(([first]) => first?.length);
}

/** The last step that is not an everyday tool decides, since the author expects the steps before it to end. */
function kindOfScript(script: string, depth: number): CommandKind {
  if (/\bwhile (true|:)[\s;]/.test(script) && !/\b(break|exit)\b/.test(script)) return "server";
  const pipelines = pipelinesOf(script);
  const kinds = pipelines.map((pipeline) => kindOfPipeline(pipeline, depth));
  const last = kinds.findLastIndex((kind) => kind !== undefined);
  const kind = kinds[last] ?? (pipelines.length ? "job" : "unknown");
  // In `npm start & sleep 5; curl localhost` the script continues past the server, so it may well end.
  const goesOn = pipelines
    .slice(last + 1)
    .some(([words]) => !/^(echo|true|exit|wait|disown|fi|\})$/.test(words?.[0] ?? ""));
  return kind === "server" && goesOn ? "unknown" : kind;
}

export const kindOfCommand = (text: string): CommandKind =>
  text.length > MAX_COMMAND_LENGTH ? "unknown" : kindOfScript(text.toLowerCase(), 0);

/** An address on this machine, or a port. */
const ADDRESS = String.raw`(?:(?:https?://|tcp://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]|\*)?:|port:? )\d{2,5}\b`;
const BANNER = new RegExp(
  [
    String.raw`\b(?:listening|serving|server)\b.{0,40}?\b(?:on|at):? (?:.{0,20} )?${ADDRESS}`,
    String.raw`\b(?:running|started|ready) (?:on|at):? ${ADDRESS}`,
    String.raw`\blocal(?: url)?: +${ADDRESS}`,
    String.raw`\b(?:watching|waiting) for (?:file )?changes\b`,
    String.raw`\bready to accept connections\b`,
  ].join("|"),
  "i",
);
/** Marks a line that only resembles a banner: the title of a test, an error, or a server that a test runner started. */
const TEST_OUTPUT =
  /\b(?:tests?|should|expected|passed|failed|error|already|not|no)\b|\[webserver\]|^\s*(?:ok \d|[✓✔√] .*\d ?ms\)?\s*$)/i;
const MAX_BANNER_LINE = 300;
/** This much of each end of a long output is searched for a banner. */
const OUTPUT_END_LENGTH = 16_384;

/** Whether some output has a banner: a line in which a server or a watcher says that it is up. */
export function isServerBanner(output: string): boolean {
  const isLong = output.length > 2 * OUTPUT_END_LENGTH;
  const ends = isLong ? `${output.slice(0, OUTPUT_END_LENGTH)}\n${output.slice(-OUTPUT_END_LENGTH)}` : output;
  return ends
    .split(/[\r\n]/)
    .filter((line) => line.length <= MAX_BANNER_LINE)
    .map((line) => stripVTControlCharacters(line))
    .some((line) => BANNER.test(line) && !TEST_OUTPUT.test(line));
}
