// The command that Herdr 0.9.2 and later types into the pane's shell after a restart, to bring the agent back.

import { isDeepStrictEqual } from "node:util";
import { type Change, type Ledger, reportingAs, type Step, store } from "./ledger.ts";
import { restores } from "./version.ts";
import { isOfficial, type Reply } from "./wire.ts";

/** Herdr drops the state along with a command that it refuses, so one that it would refuse is never sent. */
function isAcceptable(argv: readonly string[]): boolean {
  const text = argv.join(" ");
  return argv.length <= 64 && Buffer.byteLength(text) <= 8192 && text.isWellFormed() && !/['\p{Cc}]/u.test(text);
}

export const wantResume = (argv: readonly string[] | undefined): Change => ({
  resume: argv && isAcceptable(argv) ? argv : null,
});

/** For `herdr:pi`, no command means that Herdr opens the session in Pi. So "none" is said with one that does nothing. */
const RESTORE_NOTHING = ["true"];

export function commandToOffer({ resume, refusedResume, identity }: Ledger): readonly string[] | undefined {
  const argv = resume === null && isOfficial(identity) ? RESTORE_NOTHING : resume;
  return argv && !isDeepStrictEqual(argv, refusedResume) ? argv : undefined;
}

/** What we know once `argv` has been answered. `before` is the ledger from before it was sent. */
export function afterOffer(before: Ledger, ledger: Ledger, argv: readonly string[], reply: Reply): Change {
  if (reply.outcome === "ok") return { sentResume: argv };
  return { refusedResume: argv, ...store(ledger, { hasResume: before.stored.hasResume }) };
}

/** Whether Herdr holds a command that should bring us back, which a release would throw away. */
export const hasCommandToProtect = ({ stored, resume }: Ledger): boolean =>
  restores(stored.version) && stored.hasResume === true && resume !== null;

export function resumeStep(ledger: Ledger): Step | undefined {
  const { identity, session, report, stored } = ledger;
  // Herdr takes a command only from the source that holds the pane.
  if (!report) return undefined;
  const argv = commandToOffer(ledger);
  if (argv && !isDeepStrictEqual(argv, ledger.sentResume)) {
    const params = { ...reportingAs(ledger), ...session?.ref, resume_argv: argv };
    return {
      request: { method: "pane.report_agent_session", params },
      sent: store(ledger, { hasResume: true }),
      answered: (current, reply) => afterOffer(ledger, current, argv, reply),
    };
  }
  if (argv || ledger.resume !== null || !stored.hasResume || !restores(stored.version)) return undefined;
  // No request withdraws a command, but Herdr drops it when the holder changes. So a second source reports the same
  // state, and delivery then takes the row back.
  const source = `custom:${identity.agent}:unsaved`;
  return {
    request: { method: "pane.report_agent", params: { ...identity, source, state: report.state } },
    sent: { report: { ...report, source }, ...store(ledger, { holder: source }) },
    answered: (current) => ({ sentResume: undefined, ...store(current, { hasResume: false }) }),
  };
}
