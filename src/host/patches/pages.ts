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

/** A closed server raises no `close` while a browser keeps its connection open, so we also check this often. */
const SERVER_POLL_MS = 1000;

interface ServedPage extends Page {
  /** The calls that may have started the server. */
  calls: ToolCall[];
}

/** A request from a script or a headless browser means that no person is expected. Both say so in their user agent. */
function visitorOf(request: unknown): Page["firstVisitor"] {
  const userAgent = `${fieldsOf(fieldsOf(request).headers)["user-agent"]}`;
  return userAgent.startsWith("Mozilla/") && !/headless|jsdom|HappyDOM/i.test(userAgent) ? "browser" : "program";
}

/** A browser cannot reach a server on a Unix socket or a pipe, whose address is a string. */
const isOnPort = (server: Server): boolean => server.listening && typeof server.address() === "object";

/** `ownCalls` are the tool calls of the session that has the pane. Any other call is a subagent's. */
export function watchPages(dispatch: Dispatch, ownCalls: ToolCalls): Watcher {
  const timer = createTimer();
  const served = new Map<Server, ServedPage>();
  let isWatching = false;

  function list(): void {
    for (const [server, { calls }] of served) if (!calls.some(isPending)) served.delete(server);
    if (!isWatching) return;
    if (served.size > 0) timer.set(SERVER_POLL_MS, list);
    const pages = [...served].filter(([server]) => isOnPort(server)).map(([, { calls: _, ...page }]) => page);
    dispatch({ type: "pages-listed", pages });
  }

  function onListen(server: Server): void {
    // A command's server is in another process, so a call that runs a command has not started this one.
    const candidates = pendingCalls().filter(({ command }) => !command);
    // The parent's call that runs a subagent is pending all that time. So the server belongs to the session with the
    // newest call.
    const session = candidates.at(-1)?.session;
    if (!isWatching || !session) return;
    const calls = candidates.filter((call) => call.session === session);
    const page: ServedPage = { id: randomUUID(), belongsToSubagent: session !== ownCalls, calls };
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
