// Which of the pages that tools are serving wait for the user. A tool can also start a server for another program, such
// as a proxy or a bridge, and the first visitor tells the two apart.

import type { AgentEvent, Page } from "./events.ts";
import type { Hold } from "./types.ts";

/** A program visits at once. No browser may come at all, as over SSH, until the user has been alerted. */
export const FIRST_VISITOR_WITHIN_MS = 3000;

export interface OpenPage extends Page {
  /** It counts as a question from this time, if nobody has visited it. This is dropped once the time has come. */
  asksAt?: number;
}

export function reducePages(pages: readonly OpenPage[], event: AgentEvent, now: number): readonly OpenPage[] {
  if (event.type === "reload") return [];
  if (event.type === "pages-listed") {
    const unvisited = { asksAt: now + FIRST_VISITOR_WITHIN_MS };
    return event.pages.map((page) => ({ ...(pages.find(({ id }) => id === page.id) ?? unvisited), ...page }));
  }
  return pages.map(({ asksAt, ...page }) => (asksAt !== undefined && now < asksAt ? { ...page, asksAt } : page));
}

export function holdsOfPage({ id, firstVisitor, asksAt, isSubagents }: OpenPage): Hold[] {
  const isQuestion = firstVisitor ? firstVisitor === "browser" : asksAt === undefined;
  return isQuestion ? [{ id, state: "blocked", kind: "browser", isBackground: isSubagents }] : [];
}
