// The channels of `pi.events` on which other extensions announce work and questions. A new channel is one entry in
// `CHANNELS`, and needs no other change.

import { fieldsOf, textOf } from "../runtime/unchecked.ts";
import { classifyError } from "./text.ts";
import type { Failure, Hold, QuestionKind } from "./types.ts";

type Payload = Record<string, unknown>;

/** What a channel tells of. Channels that name the same object open and close each other's holds; no others do. */
interface Subject {
  state: Hold["state"];
  /** The row's word for it. `null` shows the payload's own `label`. */
  label: string | null;
  /** The payload's fields that may hold an id, best first. */
  idFields: readonly string[];
  /** Whether messages that have no id are counted, as nested pairs, or ignored. */
  withoutId: "counted" | "ignored";
  /** Whether it goes on through `/reload`. If it does not, the reload often ends it with no message. */
  survivesReload: boolean;
  /** How long after its end the agent may still be woken, if that is longer than usual. */
  wakesWithinMs?: number;
}

interface Channel {
  subject: Subject;
  /** True if the message opens a hold, false if it closes one, and undefined if it does neither. */
  opens(payload: Payload): boolean | undefined;
  /** The payload's field that has the sender's fixed word for what has happened. */
  wordField?: string;
  /** The word for an end that is a failure. */
  failureWord?: string;
}

/** A channel whose payload is `{active, label?}`. A reload closes a question's dialog, but does not stop work. */
const activeFlag = (state: Hold["state"], ...idFields: string[]): Channel => ({
  subject: { state, label: null, idFields, withoutId: "counted", survivesReload: state === "working" },
  opens: ({ active }) => (typeof active === "boolean" ? active : undefined),
});

const SUBAGENTS: Subject = {
  state: "working",
  label: "subagents",
  idFields: ["id"],
  withoutId: "ignored",
  survivesReload: false,
  // Kimchi holds a finished subagent's result for 200 ms before it wakes the parent.
  wakesWithinMs: 600,
};

/** Kimchi's Ferment judges each run after it has settled, and may then start another. */
const FERMENT: Subject = {
  state: "working",
  label: "ferment",
  idFields: ["fermentV2Id"],
  withoutId: "ignored",
  survivesReload: false,
};

const KIMCHI_WORKFLOW: Subject = {
  state: "working",
  label: "workflow",
  idFields: ["run_id"],
  withoutId: "ignored",
  survivesReload: false,
};

const opening = (subject: Subject): Channel => ({ subject, opens: () => true });
const closing = (subject: Subject): Channel => ({ subject, opens: () => false });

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
  "ferment-v2:started": opening(FERMENT),
  "ferment-v2:resumed": opening(FERMENT),
  "ferment-v2:completed": closing(FERMENT),
  "ferment-v2:blocked": closing(FERMENT),
  "ferment-v2:paused": closing(FERMENT),
  "ferment-v2:cleared": closing(FERMENT),
  "ferment-v2:budget_limited": closing(FERMENT),
  "ferment-v2:stalled": closing(FERMENT),
  "ferment-v2:replaced": closing(FERMENT),
  // Kimchi's Workflows tell of their steps on this channel too.
  "workflow:telemetry": {
    subject: KIMCHI_WORKFLOW,
    opens: ({ event }) =>
      `${event}`.startsWith("run_") ? event === "run_started" || event === "run_resumed" : undefined,
    wordField: "event",
    failureWord: "run_failed",
  },
} satisfies Record<string, Channel>;

export type ChannelName = keyof typeof CHANNELS;

export const subjectOf = (channel: ChannelName): Subject => CHANNELS[channel].subject;

/** What one payload says. */
export interface BusMessage {
  channel: ChannelName;
  opens: boolean;
  id?: string;
  label?: string;
  kind?: QuestionKind;
  /** The sender's fixed word for what has happened. */
  word?: string;
  failure?: Failure;
}

/** Gives nothing for a payload that neither opens nor closes anything. */
export function parseBusMessage(name: ChannelName, payload: Payload): BusMessage | undefined {
  const { subject, wordField, failureWord, ...channel }: Channel = CHANNELS[name];
  const opens = channel.opens(payload);
  if (opens === undefined) return undefined;
  const id = subject.idFields
    .map((field) => payload[field])
    .find((value) => textOf(value) || typeof value === "number");
  const label = subject.label === null ? textOf(payload.label) : undefined;
  const word = wordField && textOf(payload[wordField]);
  const hasFailed = word !== undefined && word === failureWord;
  return {
    channel: name,
    opens,
    id: id?.toString(),
    label,
    // Kimchi says what kind of question it is only in the label.
    kind: subject.state === "blocked" && /^permission/i.test(label ?? "") ? "permission" : undefined,
    word,
    failure: hasFailed ? classifyError(textOf(fieldsOf(payload.error).message) ?? "") : undefined,
  };
}
