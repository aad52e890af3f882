// Turns the facts that the reducer has recorded into holds. A hold is one reason why the agent is not idle, and is
// either working or blocked. Nothing opens or closes a hold directly: all of them are derived again after each event.
//
// `HOLD_ORIGINS` lists everything that can cause a hold. A new kind of hold is one more entry there.

import { type Announcement, holdsOfAnnouncements } from "./announced.ts";
import { holdsOfCommands, type RunningCommand } from "./commands.ts";
import type { Compaction } from "./compaction.ts";
import { type Dialogs, isQuestionDialog } from "./dialogs.ts";
import type { Task, Workflow } from "./events.ts";
import type { Runs } from "./heartbeat.ts";
import { holdsOfPage, type OpenPage } from "./pages.ts";
import type { Run } from "./run.ts";
import { holdsOfTask } from "./tasks.ts";
import { type Ending, FAILED, type Hold, type Status } from "./types.ts";
import { holdsOfWorkflow } from "./workflows.ts";

/** The settings that stay fixed for one launch of a host. */
export interface Options {
  settles: Run["settles"];
  /** Whether we see the user's keys. We do not on Atomic, whose extensions have no terminal. */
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
  /** How the last work ended. The row shows this while the agent is idle. */
  ending?: Ending;
  /** The status that is being shown. There is none until the first hold opens or the first grace period ends. */
  status?: Status;
}

interface Origin {
  /** What users read for such a hold, in `/herdr-reporter` and `scripts/setup report`. */
  words: string;
  holds(facts: Facts): Hold[];
}

export const HOLD_ORIGINS = {
  failure: {
    words: "a failure",
    holds: ({ ending, options }) =>
      ending?.outcome === "failed" && !ending.isKnown && options.failureBlocks
        ? [{ state: "blocked", label: FAILED, isBackground: true }]
        : [],
  },
  run: {
    words: "the agent's turn",
    holds({ run, heartbeat, status }) {
      // A submitted prompt may never start a run, so it keeps a busy row from going idle but leaves an idle row idle.
      const awaitsRun = run.promptDueBy !== undefined && status !== undefined && status.state !== "idle";
      // A heartbeat's run also only prolongs work: Atomic may yet give it the result of a command that has just ended.
      const awaitsHeartbeat = heartbeat !== undefined && status?.state === "working";
      if (run.phase === "none" && !awaitsRun && !awaitsHeartbeat) return [];
      return [{ state: "working", label: run.isRetrying ? "retrying" : undefined }];
    },
  },
  bus: { words: "another extension", holds: ({ announced }) => holdsOfAnnouncements(announced) },
  command: { words: "a command in the background", holds: ({ commands, run }) => holdsOfCommands(commands, run) },
  page: { words: "a page in the browser", holds: ({ pages }) => pages.flatMap(holdsOfPage) },
  task: { words: "a background task", holds: ({ tasks }) => tasks.flatMap(holdsOfTask) },
  workflow: { words: "a workflow", holds: ({ workflows }) => workflows.flatMap(holdsOfWorkflow) },
  compaction: {
    words: "a compaction",
    holds: ({ compaction }) => (compaction.giveUpAt ? [{ state: "working", label: "compacting" }] : []),
  },
  host: {
    words: "a question from the agent",
    holds({ dialogs: { hostQuestion }, options }) {
      if (!hostQuestion) return [];
      // `hidesTitles` does not apply to a login, whose title names a provider and never a command.
      const { title, kind } = hostQuestion;
      return [{ state: "blocked", kind, label: options.hidesTitles && kind !== "auth" ? undefined : title }];
    },
  },
  dialog: {
    words: "a dialog",
    holds: ({ dialogs, options }) =>
      dialogs.open
        .filter(isQuestionDialog)
        .map(({ id, kind, title }) => ({ state: "blocked", id, kind, label: options.hidesTitles ? undefined : title })),
  },
} satisfies Record<string, Origin>;

export type OriginName = keyof typeof HOLD_ORIGINS;

export type OpenHold = Hold & { origin: OriginName };

/** Two holds with one key are the same hold, though its label may have changed. */
export const keyOf = ({ origin, channel, id, state }: OpenHold): string => `${origin} ${channel} ${state} ${id}`;

/**
 * Derives the holds, oldest first: those that were in `before` keep their order, and new or relabelled ones follow. The
 * newest hold gives the row its label, so a failure always goes first, where it cannot hide an open question.
 */
export function openHolds(facts: Facts, before: readonly OpenHold[]): OpenHold[] {
  const origins = Object.entries(HOLD_ORIGINS) as [OriginName, Origin][];
  const holds = origins.flatMap(([origin, { holds }]) => holds(facts).map((hold) => ({ ...hold, origin })));
  const labelledKey = (hold: OpenHold): string => `${keyOf(hold)} ${hold.label}`;
  const positions = new Map(before.map((hold, index) => [labelledKey(hold), index]));
  const positionOf = (hold: OpenHold): number =>
    hold.origin === "failure" ? -1 : (positions.get(labelledKey(hold)) ?? before.length);
  return holds.sort((a, b) => positionOf(a) - positionOf(b));
}
