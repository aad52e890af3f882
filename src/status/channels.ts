// The channels of the `pi.events` bus on which other extensions announce work and questions, and how to read each one's
// payload. announced.ts tracks what is open. A new channel is one entry in `CHANNELS`, and needs no other change.

import { fieldsOf, textOf } from "../runtime/unchecked.ts";
import { classifyError } from "./failure-kinds.ts";
import type { Ending, Hold, QuestionKind } from "./types.ts";

type Payload = Record<string, unknown>;

/**
 * The work or the question that a channel announces. Channels that share one subject object can close each other's
 * holds, as `subagents:completed` closes that of `subagents:started`.
 */
interface ChannelSubject {
  state: Hold["state"];
  /** The row's label. `null` shows the payload's own `label`. */
  label: string | null;
  /** The payload's fields that may contain an id, best first. */
  idFields: readonly string[];
  /** Whether messages that have no id are counted, as nested pairs, or ignored. */
  withoutId: "counted" | "ignored";
  /** Whether the subject continues through `/reload`. If not, we drop its holds, as no closing message may come. */
  survivesReload: boolean;
  /** How long after the subject ends the agent may still be woken, if that is longer than the usual grace period. */
  wakesWithinMs?: number;
}

interface Channel {
  subject: ChannelSubject;
  /** True if the message opens a hold, false if it closes one, and undefined if it does neither. */
  opens(payload: Payload): boolean | undefined;
  /** The payload's field that has the sender's fixed word for what has happened. */
  wordField?: string;
  /** How the job has ended, if the message closes its hold and the ending is not a good one. */
  ending?(payload: Payload): Ending | undefined;
}

/** A channel whose payload is `{active, label?}`. A reload closes a question's dialog, but does not stop work. */
const activeFlag = (state: Hold["state"], ...idFields: string[]): Channel => ({
  subject: { state, label: null, idFields, withoutId: "counted", survivesReload: state === "working" },
  opens: ({ active }) => (typeof active === "boolean" ? active : undefined),
});

const SUBAGENTS: ChannelSubject = {
  state: "working",
  label: "subagents",
  idFields: ["id"],
  withoutId: "ignored",
  survivesReload: false,
  // Kimchi delays a finished subagent's result by 200 ms before it wakes the parent.
  wakesWithinMs: 600,
};

/** A Ferment is Kimchi's loop towards a goal. It judges each run after that has settled, and may then start another. */
const FERMENT: ChannelSubject = {
  state: "working",
  label: "ferment",
  idFields: ["fermentV2Id"],
  withoutId: "ignored",
  survivesReload: false,
};

const KIMCHI_WORKFLOW: ChannelSubject = {
  state: "working",
  label: "workflow",
  idFields: ["run_id"],
  withoutId: "ignored",
  survivesReload: false,
};

const opening = (subject: ChannelSubject): Channel => ({ subject, opens: () => true });
const closing = (subject: ChannelSubject): Channel => ({ subject, opens: () => false });

const UNFINISHED: Ending = { outcome: "failed", failure: "unfinished" };

/** The reasons of a pause that the user caused. Kimchi also pauses a Ferment that stalls or cannot reach its judge. */
const USERS_PAUSES: unknown[] = [undefined, "user", "agent_aborted"];

/**
 * A Ferment's `status`, and not the channel, says whether it is working: it continues after an `agent_error`, and a
 * paused one can be `edited`. `usualStatus` is used when a payload has no status.
 */
const fermentChannel = (usualStatus: string): Channel => ({
  subject: FERMENT,
  wordField: "status",
  opens: ({ status = usualStatus }) => status === "active",
  ending({ status = usualStatus, reason }) {
    const isUsersPause = status === "paused" && usualStatus !== "stalled" && USERS_PAUSES.includes(reason);
    return isUsersPause || status === "complete" || status === "completed" ? undefined : UNFINISHED;
  },
});

function kimchiWorkflowEnding({ event, error }: Payload): Ending | undefined {
  if (event === "run_completed" || event === "run_cancelled") return undefined;
  // The workflow has handed control back, and waits for a person.
  if (event === "run_blocked") return { outcome: "asks" };
  if (event !== "run_failed") return UNFINISHED;
  return { outcome: "failed", failure: classifyError(textOf(fieldsOf(error).message) ?? "") };
}

export const CHANNELS = {
  "herdr:blocked": activeFlag("blocked", "id"),
  "rpiv:ask-user:blocked": activeFlag("blocked"),
  "pi-cursor-sdk:ask-question:blocked": activeFlag("blocked"),
  "herdr:busy": activeFlag("working", "id"),
  "herdr:background": activeFlag("working", "id"),
  "herdr:working": activeFlag("working", "runId", "id", "source"),
  // Kimchi, whose payloads have a `visibility`, also announces foreground subagents here and never ends them.
  // Its background ones are those that it reports as created or backgrounded.
  "subagents:started": { subject: SUBAGENTS, opens: ({ visibility }) => visibility === undefined || undefined },
  "subagents:created": {
    subject: SUBAGENTS,
    opens: ({ visibility, isBackground }) => Boolean(visibility && isBackground) || undefined,
  },
  "subagents:backgrounded": opening(SUBAGENTS),
  "subagents:completed": closing(SUBAGENTS),
  "subagents:failed": closing(SUBAGENTS),
  "ferment-v2:started": fermentChannel("active"),
  "ferment-v2:resumed": fermentChannel("active"),
  "ferment-v2:edited": fermentChannel("active"),
  "ferment-v2:agent_error": fermentChannel("active"),
  "ferment-v2:completed": fermentChannel("complete"),
  "ferment-v2:paused": fermentChannel("paused"),
  "ferment-v2:blocked": fermentChannel("blocked"),
  "ferment-v2:budget_limited": fermentChannel("budget_limited"),
  "ferment-v2:stalled": fermentChannel("stalled"),
  // These two announce that a Ferment is gone. No later message mentions it, so they always close its hold.
  "ferment-v2:cleared": closing(FERMENT),
  "ferment-v2:replaced": closing(FERMENT),
  // Kimchi also announces each step of a workflow on this channel. Only the `run_*` events open or close the hold.
  "workflow:telemetry": {
    subject: KIMCHI_WORKFLOW,
    opens: ({ event }) =>
      `${event}`.startsWith("run_") ? event === "run_started" || event === "run_resumed" : undefined,
    wordField: "event",
    ending: kimchiWorkflowEnding,
  },
} satisfies Record<string, Channel>;

export type ChannelName = keyof typeof CHANNELS;

export const subjectOf = (channel: ChannelName): ChannelSubject => CHANNELS[channel].subject;

/** What one payload says. */
export interface BusMessage {
  channel: ChannelName;
  opens: boolean;
  id?: string;
  label?: string;
  kind?: QuestionKind;
  /** The sender's fixed word for what has happened. */
  word?: string;
  ending?: Ending;
}

/** Returns undefined for a payload that neither opens nor closes a hold. */
export function parseBusMessage(name: ChannelName, payload: Payload): BusMessage | undefined {
  const { subject, wordField, ...channel }: Channel = CHANNELS[name];
  const opens = channel.opens(payload);
  if (opens === undefined) return undefined;
  const id = subject.idFields
    .map((field) => payload[field])
    .find((value) => textOf(value) || typeof value === "number");
  const label = subject.label === null ? textOf(payload.label) : undefined;
  const word = wordField && textOf(payload[wordField]);
  return {
    channel: name,
    opens,
    id: id?.toString(),
    label,
    // Kimchi says what kind of question it is only in the label.
    kind: subject.state === "blocked" && /^permission/i.test(label ?? "") ? "permission" : undefined,
    word,
    ending: opens ? undefined : channel.ending?.(payload),
  };
}
