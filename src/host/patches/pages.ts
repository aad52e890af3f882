// Finds the tools that serve a page and wait for the user in the browser, as plannotator and pi-web-access do. They
// open no dialog, so we wrap the method that starts a web server in this process.

import { randomUUID } from "node:crypto";
import { Server } from "node:http";
import { createTimer, quietly } from "../../runtime/quiet.ts";
import { fieldsOf } from "../../runtime/unchecked.ts";
import type { Page } from "../../status/events.ts";
import type { Dispatch } from "../../status/store.ts";
import type { Watcher } from "../api.ts";
import { isPending, pendingCalls, type ToolCall, type ToolCalls } from "../tool-calls.ts";
import { watchEvents, wrapMethod } from "./wrap.ts";

/** A server that has been closed raises no event while a browser keeps its connection. */
const POLL_MS = 1000;

interface ServedPage extends Page {
  /** The calls that may have started the server. */
  calls: ToolCall[];
}

/** A browser that a program drives says that it is headless. */
function visitorOf(request: unknown): Page["firstVisitor"] {
  const userAgent = `${fieldsOf(fieldsOf(request).headers)["user-agent"]}`;
  return userAgent.startsWith("Mozilla/") && !/headless|jsdom|HappyDOM/i.test(userAgent) ? "browser" : "program";
}

/** A browser cannot reach a server on a Unix socket or a pipe, whose address is a string. */
const isOnPort = (server: Server): boolean => server.listening && typeof server.address() === "object";

/** `ownCalls` are those of the session that has the pane. */
export function watchPages(dispatch: Dispatch, ownCalls: ToolCalls): Watcher {
  const timer = createTimer();
  const served = new Map<Server, ServedPage>();
  let isWatching = false;

  function list(): void {
    for (const [server, { calls }] of served) if (!calls.some(isPending)) served.delete(server);
    if (!isWatching) return;
    if (served.size > 0) timer.set(POLL_MS, list);
    const pages = [...served].filter(([server]) => isOnPort(server)).map(([, { calls: _, ...page }]) => page);
    dispatch({ type: "pages-listed", pages });
  }

  function onListen(server: Server): void {
    // A command's server is in another process, so a call that runs a command has not started this one.
    const candidates = pendingCalls().filter(({ command }) => !command);
    // The call that runs a subagent is pending for as long as the subagent is, so only the newest session's count.
    const session = candidates.at(-1)?.session;
    if (!isWatching || !session) return;
    const calls = candidates.filter((call) => call.session === session);
    const page: ServedPage = { id: randomUUID(), isSubagents: session !== ownCalls, calls };
    served.set(server, page);
    for (const call of calls) call.afterEnd.add(list);
    watchEvents(server, (name, request) => {
      const isFirstVisit = !page.firstVisitor && (name === "request" || name === "upgrade");
      if (isFirstVisit) page.firstVisitor = visitorOf(request);
      if (isFirstVisit || name === "listening" || name === "close") list();
    });
  }

  return {
    sync() {
      isWatching = true;
      wrapMethod(Server.prototype, "listen", (call, args, server) => {
        quietly(() => onListen(server as Server));
        return call(args);
      });
      list();
    },
    stop() {
      isWatching = false;
      timer.clear();
    },
  };
}
