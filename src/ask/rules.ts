// What scripts/ask decides: whether a prompt may be sent, and what the end of a run means.

export const EXIT = { done: 0, noResult: 1, failed: 2, question: 3, notSent: 4 } as const;

export interface Result {
  status: (typeof EXIT)[keyof typeof EXIT];
  /** For stdout. */
  output?: string;
  /** For stderr. */
  message?: string;
}

/** An agent's row in Herdr. */
export interface AgentRow {
  paneId: string;
  agent: string;
  /** Herdr's "done" is `idle` here. */
  state: string;
  /** The label of that state. */
  label?: string;
  /** Herdr increments this at each change of state, so it reveals a run that began and ended between two reads. */
  stateSeq: unknown;
  /** This changes at a live handoff, which also restarts `stateSeq`. */
  terminalId: unknown;
}

/** A process in the pane's foreground. The last three fields come from /proc, where there is one. */
export interface ForegroundProcess {
  pid: number;
  names: string[];
  isStopped?: boolean;
  parentPid?: number;
  stdin?: string;
}

/** Who would read what we type. `unseen` is some other program, which may forward it to the agent, as tmux does. */
export type Reader = { kind: "agent"; pid: number } | { kind: "stopped" | "shell" | "unseen" };

const INTERACTIVE_SHELL = /^-?((ba|da|a|z|k|mk|c|tc|fi|pw|xon)?sh|nu|elvish)$/;
/** These agents run a prompt that is one of these words as a command, though it has no slash. */
const BARE_COMMANDS = new Map([
  ["freebuff", /^(help|h|\?|init|new|n|clear|c|reset|logout|signout|exit|quit|q)$/i],
  ["kimchi", /^exit$/],
]);

export const notSent = (why: string): Result => ({ status: EXIT.notSent, message: `${why} Nothing was sent.` });

/** Why this text may not be sent to any agent. */
export function faultInPrompt(prompt: string): string | undefined {
  // A control character is a key: Esc could end the paste, and what followed would be typed as commands.
  if (/[^\P{Cc}\n\t]/u.test(prompt)) return "The prompt has a control character other than a newline or a tab.";
  return prompt.trim() === "" ? "The prompt is empty." : undefined;
}

export const isCommand = (prompt: string, agent: string): boolean =>
  /^\s*[!/]/.test(prompt) || BARE_COMMANDS.get(agent)?.test(prompt.trim()) === true;

/** A sandbox can renumber pids, so we compare the pids in Herdr's list only with each other. */
export function readerOf(processes: ForegroundProcess[], agent: string): Reader {
  // HERDR_ATOMIC_REPORT_AS_PI gives Atomic's row the name `pi`.
  const programs = agent === "pi" ? ["pi", "atomic"] : [agent];
  const agents = processes.filter(({ names }) => names.some((name) => programs.includes(name)));
  if (agents.some(({ isStopped }) => isStopped)) return { kind: "stopped" };
  // A child that shares its parent's stdin gets the keys. It is the editor that Ctrl+G opens, or the real agent under
  // a wrapper script of the same name.
  const sharesInputWithChild = ({ pid, stdin }: ForegroundProcess): boolean =>
    stdin !== undefined && processes.some((child) => child.parentPid === pid && child.stdin === stdin);
  const reader = agents.find((each) => !sharesInputWithChild(each));
  if (reader) return { kind: "agent", pid: reader.pid };
  const isAtPrompt =
    processes.length > 0 && processes.every(({ names }) => names.some((name) => INTERACTIVE_SHELL.test(name)));
  return { kind: isAtPrompt ? "shell" : "unseen" };
}

/** Why nothing may be typed into the pane now. Enter would answer a question, and a shell would run the prompt. */
export function obstacleIn(row: AgentRow, reader: Reader, allowsUnseen: boolean): string | undefined {
  if (reader.kind === "stopped") return "The agent is suspended.";
  if (reader.kind === "shell") return "The pane is at a shell prompt: the agent is suspended, or has exited.";
  if (row.state !== "idle") return `The agent is not idle: Herdr shows it as ${row.state}.`;
  if (reader.kind === "unseen" && !allowsUnseen) {
    return "Herdr cannot see the agent in the pane's foreground. If it runs in tmux, over SSH or on Windows, pass --unseen.";
  }
  return undefined;
}

/** Whether the agent that was given the prompt has died or been suspended since. */
export function hasLeft(reader: Reader, processes: ForegroundProcess[], agent: string): boolean {
  if (reader.kind !== "agent") return readerOf(processes, agent).kind === "shell";
  return !processes.some(({ pid, isStopped }) => pid === reader.pid && !isStopped);
}

/** What a row says of a run that has begun. There is no result while it goes on. */
export function resultOfRun({ state, label }: AgentRow): Result | undefined {
  if (state === "blocked")
    return { status: EXIT.question, message: "The agent is waiting for you: Herdr shows it as blocked." };
  if (state !== "idle") return undefined;
  // `asks` marks a reply that ends in a question. Any other label, even one of a later release, counts as a failure.
  if (label === undefined || label === "asks") return { status: EXIT.done };
  return { status: EXIT.failed, message: `The run did not finish normally: Herdr shows ${JSON.stringify(label)}.` };
}
