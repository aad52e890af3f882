// The command that Herdr 0.9.2 and later types into the pane's shell after a restart, to bring the agent back.

import { isDeepStrictEqual } from "node:util";
import type { Change, Ledger, Step } from "./ledger.ts";
import { restores } from "./version.ts";
import type { Reply } from "./wire.ts";

/** Herdr drops the state along with a command that it refuses, so one that it would refuse is never sent. */
function isAcceptable(argv: readonly string[]): boolean {
  const text = argv.join(" ");
  return argv.length <= 64 && Buffer.byteLength(text) <= 8192 && text.isWellFormed() && !/['\p{Cc}]/u.test(text);
}

export const wantResume = (argv: readonly string[] | undefined): Change => ({
  resume: argv && isAcceptable(argv) ? argv : null,
});

export const commandToOffer = ({ resume, refusedResume }: Ledger): readonly string[] | undefined =>
  resume && !isDeepStrictEqual(resume, refusedResume) ? resume : undefined;

/** What we know after a request that carried `argv`. With no reply, Herdr may or may not have stored it. */
export function afterOffer({ stored }: Ledger, argv: readonly string[] | undefined, reply?: Reply): Change {
  if (!argv) return {};
  if (reply?.outcome === "refused") return { refusedResume: argv };
  return { sentResume: reply && argv, stored: { ...stored, hasResume: true } };
}

export function resumeStep(ledger: Ledger): Step | undefined {
  const { identity, session, report, stored } = ledger;
  if (!report) return undefined;
  const argv = commandToOffer(ledger);
  if (argv && !isDeepStrictEqual(argv, ledger.sentResume)) {
    return {
      request: { method: "pane.report_agent_session", params: { ...identity, ...session?.ref, resume_argv: argv } },
      answered: (current, reply) => afterOffer(current, argv, reply),
      unanswered: (current) => afterOffer(current, argv),
    };
  }
  if (ledger.resume !== null || !stored.hasResume) return undefined;
  // No request withdraws a command, but Herdr drops it when the holder changes. So a second source reports the same
  // state for a moment.
  const withdrawn = { sentResume: undefined, stored: { ...stored, hasResume: false } };
  const source = `custom:${identity.agent}:unsaved`;
  if (ledger.holder !== source) {
    return {
      request: { method: "ping" },
      answered: (_current, pong) => (restores(pong) ? { holder: source } : withdrawn),
    };
  }
  return {
    request: { method: "pane.report_agent", params: { ...identity, source, state: report.state } },
    answered: () => ({ ...withdrawn, report: { ...report, source } }),
  };
}
