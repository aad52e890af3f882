// Decides which of the web pages that tools are serving wait for the user, and so make the agent blocked. A tool can
// also start a server for another program, such as a proxy. The first visitor shows which it is: a browser means a
// question, and a program does not.

import type { AgentEvent, Page } from "./events.ts";
import type { Hold } from "./types.ts";

/**
 * A page with no visitor after this long is a question. A program would have come at once, but a browser may not come
 * until the user has been alerted, as over SSH.
 */
export const FIRST_VISITOR_WITHIN_MS = 3000;

export interface OpenPage extends Page {
  /** When the page becomes a question, if nobody has visited it. Removed once that time has come. */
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

export function holdsOfPage({ id, firstVisitor, asksAt, belongsToSubagent }: OpenPage): Hold[] {
  const waitsForUser = firstVisitor ? firstVisitor === "browser" : asksAt === undefined;
  return waitsForUser ? [{ id, state: "blocked", kind: "browser", isBackground: belongsToSubagent }] : [];
}
