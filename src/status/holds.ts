// Every reason for which an agent is not idle. A new kind of hold is one entry in `HOLD_ORIGINS`.

import { type Announcement, holdsOfAnnouncements } from "./announced.ts";
import { holdsOfCommands, type RunningCommand } from "./commands.ts";
import type { Compaction } from "./compaction.ts";
import { type Dialogs, isQuestion } from "./dialogs.ts";
import type { Task, Workflow } from "./events.ts";
import type { Runs } from "./heartbeat.ts";
import { holdsOfPage, type OpenPage } from "./pages.ts";
import type { Run } from "./run.ts";
import { holdsOfTask } from "./tasks.ts";
import { type Ending, FAILED, type Hold, type Status } from "./types.ts";
import { holdsOfWorkflow } from "./workflows.ts";

/** What is fixed for one host and one launch. */
export interface Options {
  settles: Run["settles"];
  /** This is false on Atomic, whose extensions have no terminal. */
  hearsKeys: boolean;
  /** The host's dialog titles contain the command that they ask about, so they must not be sent. */
  hidesTitles?: boolean;
  /** A failed run shows as blocked, and not as idle. */
  failureBlocks: boolean;
}

/** What the events have told us about the agent. */
export interface Facts extends Runs {
  options: Options;
  compaction: Compaction;
  dialogs: Dialogs;
  announced: readonly Announcement[];
  commands: readonly RunningCommand[];
  pages: readonly OpenPage[];
  tasks: readonly Task[];
  workflows: readonly Workflow[];
  /** How the last work ended. The row shows it at rest. */
  ending?: Ending;
  /** What is shown now. There is none until the first grace is over. */
  status?: Status;
}

interface Origin {
  /** What `/herdr-reporter` and `scripts/setup report` call it. */
  words: string;
  holds(facts: Facts): Hold[];
}

export const HOLD_ORIGINS = {
  failure: {
    words: "a failed run",
    holds: ({ ending, options }) =>
      ending?.outcome === "failed" && !ending.isKnown && options.failureBlocks
        ? [{ state: "blocked", label: FAILED, isBackground: true }]
        : [],
  },
  run: {
    words: "a run",
    holds({ run, heartbeat, status }) {
      // A submitted prompt may come to nothing, so it prolongs work but does not start any.
      const awaitsRun = run.promptDueBy !== undefined && status !== undefined && status.state !== "idle";
      // So does a heartbeat's run, which can still be handed the result of a command that has just ended.
      const awaitsHeartbeat = heartbeat !== undefined && status?.state === "working";
      if (run.phase === "none" && !awaitsRun && !awaitsHeartbeat) return [];
      return [{ state: "working", label: run.isRetrying ? "retrying" : undefined }];
    },
  },
  bus: { words: "another extension", holds: ({ announced }) => holdsOfAnnouncements(announced) },
  command: { words: "a command", holds: ({ commands, run }) => holdsOfCommands(commands, run) },
  page: { words: "a page in the browser", holds: ({ pages }) => pages.flatMap(holdsOfPage) },
  task: { words: "a background task", holds: ({ tasks }) => tasks.flatMap(holdsOfTask) },
  workflow: { words: "a workflow", holds: ({ workflows }) => workflows.flatMap(holdsOfWorkflow) },
  compaction: {
    words: "a compaction",
    holds: ({ compaction }) => (compaction.giveUpAt ? [{ state: "working", label: "compacting" }] : []),
  },
  host: {
    words: "the agent's own dialog",
    holds({ dialogs: { hostQuestion }, options }) {
      if (!hostQuestion) return [];
      // A login's title names a provider, and never a command.
      const { title, kind } = hostQuestion;
      return [{ state: "blocked", kind, label: options.hidesTitles && kind !== "auth" ? undefined : title }];
    },
  },
  dialog: {
    words: "a dialog",
    holds: ({ dialogs, options }) =>
      dialogs.open
        .filter(isQuestion)
        .map(({ id, kind, title }) => ({ state: "blocked", id, kind, label: options.hidesTitles ? undefined : title })),
  },
} satisfies Record<string, Origin>;

export type OriginName = keyof typeof HOLD_ORIGINS;

export type OpenHold = Hold & { origin: OriginName };

/** Two holds with one key are the same hold, though its label may have changed. */
export const keyOf = ({ origin, channel, id, state }: OpenHold): string => `${origin} ${channel} ${state} ${id}`;

/**
 * The holds, oldest first. Those in `before` keep their order, and new or relabelled ones follow. A failure counts as
 * the oldest, because the newest hold names the row, and an open question matters more.
 */
export function openHolds(facts: Facts, before: readonly OpenHold[]): OpenHold[] {
  const origins = Object.entries(HOLD_ORIGINS) as [OriginName, Origin][];
  const holds = origins.flatMap(([origin, { holds }]) => holds(facts).map((hold) => ({ ...hold, origin })));
  const labelledKey = (hold: OpenHold): string => `${keyOf(hold)} ${hold.label}`;
  const places = new Map(before.map((hold, index) => [labelledKey(hold), index]));
  const placeOf = (hold: OpenHold): number =>
    hold.origin === "failure" ? -1 : (places.get(labelledKey(hold)) ?? before.length);
  return holds.sort((a, b) => placeOf(a) - placeOf(b));
}
