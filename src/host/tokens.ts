// Keeps the sidebar's tokens and the resume command up to date. Reading them takes time in proportion to the
// session, so a handler only sets a timer.

import type { Reporter } from "../herdr/reporter.ts";
import { toLabel } from "../herdr/text.ts";
import type { Tokens } from "../herdr/tokens.ts";
import { createTimer } from "../quiet.ts";
import { fieldsOf, textOf } from "../unchecked.ts";
import type { HostApi, HostContext } from "./api.ts";
import type { Host } from "./hosts.ts";
import { resumeCommand } from "./session.ts";
import type { Source } from "./sources/source.ts";

/** The host saves a message after its handlers have run. */
const SAVED_MS = 100;
/** Older hosts raise no event when a session is renamed. */
const NAME_CHECK_MS = 10_000;

function costOf(ctx: HostContext): number {
  return ctx.sessionManager.getEntries().reduce((sum, entry) => {
    const { usage } = fieldsOf(entry.type === "message" ? entry.message : entry);
    return sum + (Number(fieldsOf(fieldsOf(usage).cost).total) || 0);
  }, 0);
}

/** Whether a session's name and its first prompt begin alike, for the whole length of the shorter. */
function quotesFirstPrompt(name: string, ctx: HostContext): boolean {
  const first = ctx.sessionManager
    .getEntries()
    .find((entry) => entry.type === "message" && entry.message.role === "user");
  const { content } = fieldsOf(fieldsOf(first).message);
  const texts = Array.isArray(content) ? content.map((part) => fieldsOf(part).text) : [content];
  const [prompt, title] = [toLabel(texts.map(textOf).find(Boolean)), toLabel(name)];
  return !!prompt && !!title && (prompt.startsWith(title) || title.startsWith(prompt));
}

function tokensOf(ctx: HostContext, session: string | undefined): Tokens {
  const percent = ctx.getContextUsage()?.percent;
  const cost = costOf(ctx);
  return {
    session,
    model: ctx.model?.id,
    context: typeof percent === "number" ? `${Math.round(percent)}%` : undefined,
    cost: cost > 0 ? `$${cost.toFixed(2)}` : undefined,
  };
}

export function createTokens(pi: HostApi, host: Host, reporter: () => Reporter | undefined): Source {
  const soon = createTimer();
  const nameCheck = createTimer();

  function read(ctx: HostContext): void {
    if (host.isResumable) reporter()?.setResume(resumeCommand(host.name, ctx));
    const name = pi.getSessionName();
    const isPrivate = host.namesAfterPrompt && name && quotesFirstPrompt(name, ctx);
    reporter()?.setTokens(tokensOf(ctx, isPrivate ? undefined : name));
    const checkName = (): void =>
      nameCheck.set(NAME_CHECK_MS, () => (pi.getSessionName() === name ? checkName() : read(ctx)));
    checkName();
  }

  function look(ctx: HostContext): void {
    if (!soon.isPending()) soon.set(SAVED_MS, () => read(ctx));
  }

  const refresh = (_event: unknown, ctx: HostContext): void => look(ctx);
  return {
    look,
    stop() {
      soon.clear();
      nameCheck.clear();
    },
    on: {
      message_end: refresh,
      agent_end: refresh,
      model_select: refresh,
      session_info_changed: refresh,
      session_compact: refresh,
      session_tree: refresh,
    },
  };
}
