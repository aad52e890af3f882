// What `/herdr-reporter` says about a Herdr pane: what it shows, and what to do when that is not what we report.

import type { Inspection } from "../herdr/reporter.ts";

function rivalOf({ ledger: { yields }, fault, snapshot }: Inspection, commands: string[]): string | undefined {
  if (yields) return "Atomic's built-in reporter holds the pane, so only labels are sent";
  if (commands.includes("herdr-block")) return "legacy-prototype.ts is loaded too; remove it";
  if (fault === "foreign-session")
    return `a session from ${snapshot?.sessionSource ?? "a nested agent"} makes Herdr ignore us`;
  return fault === "rival" ? "another reporter writes to this pane" : undefined;
}

function fixFor({
  reply,
  snapshot,
  fault,
  ledger: { gaveUpOn, yields, place, stored },
}: Inspection): string | undefined {
  if (reply.outcome === "failed") return "Check that Herdr is running. Reports resume by themselves.";
  if (!snapshot || place === "lost") return "This agent is in none of Herdr's panes. Start it again in one.";
  if (place === "taken")
    return "Another agent has the pane whose id this one inherited. Start it in a pane of its own.";
  if (stored.spare && !fault && snapshot.agent === "pi")
    return "Herdr cannot see a process named pi here, so it will not restore this session. Launch with HERDR_AGENT=pi.";
  if (yields && !snapshot.agent)
    return "The built-in is silent. Set herdr.enabled to false in Atomic's settings, then /reload.";
  if (fault && !gaveUpOn) return "A repair is under way.";
  switch (fault) {
    case "foreign-session":
      return snapshot.sessionSource === "herdr:pi"
        ? "Launch without HERDR_AGENT=pi, or remove Herdr's own Pi reporter."
        : "Herdr will not drop that session. Start the agent again in a new pane.";
    case "rival":
      return "Remove the other reporter from the extensions folder, then /reload.";
    case "pi-out-of-sync":
      return snapshot.agent === "pi"
        ? "Herdr has muted herdr:pi here. Quit and start the agent again."
        : "Herdr hears herdr:pi only from a process named pi. Launch with HERDR_AGENT=pi.";
    case "empty":
      return "Herdr drops our reports. Remove any other reporter for this agent, or use a new pane.";
    case undefined:
      return undefined;
  }
}

/** Gives the text for each heading. `commands` are the names of the host's commands. */
export function diagnose(found: Inspection, commands: string[]): Record<string, string | undefined> {
  const { ledger, reply, snapshot } = found;
  const row = snapshot?.agent ? `${snapshot.agent}, ${snapshot.status}` : "no agent";
  const obstacle = reply.outcome === "ok" ? "no pane in the reply" : reply.error;
  const install = `herdr integration install ${ledger.identity.agent}`;
  return {
    "Herdr shows": snapshot ? `${row} in pane ${snapshot.paneId}` : `nothing (${obstacle})`,
    Rival: rivalOf(found, commands),
    "Backed off": ledger.gaveUpOn && "three repairs did not hold",
    Fix: fixFor(found),
    Advice: ledger.defersTo && `Herdr's own reporter sees more here, so prefer it. Run: ${install}`,
  };
}
