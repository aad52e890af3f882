// What the log keeps of our conversation with Herdr: what we sent, and what the pane then showed.

import { logHerdrVersion, logOnChange } from "../log/log.ts";
import { parseSnapshot, type Reply, type Request, resultOf } from "./wire.ts";

export const PLACE_NOTES = {
  own: "the agent is in the pane's foreground",
  borrowed: "Herdr cannot see the agent in the pane, as in tmux",
  taken: "another agent has the pane, so nothing is sent",
  suspended: "the pane is at its shell's prompt, so nothing is sent",
  lost: "the agent is in none of Herdr's panes, so nothing is sent",
} as const;

const isWrite = ({ method, params }: Request): boolean =>
  method === "notification.show" || (params !== undefined && "source" in params);

export function logRequest(request: Request): void {
  const { method, params } = request;
  if (method === "pane.report_metadata") {
    // Tokens are renewed several times a minute, so metadata is logged only when it changes.
    const part = params.tokens ? "tokens" : params.display_agent || params.state_labels ? "label" : "no-label";
    logOnChange(params.tokens ? "tokens" : "label", { is: "sent", method, part, text: params.display_agent });
  } else if (method === "pane.report_agent") {
    const { state, source, resume_argv } = params;
    logOnChange("line", { is: "sent", method, part: state, source, hasResume: resume_argv !== undefined });
  } else if (isWrite(request)) logOnChange("line", { is: "sent", method });
}

export function logReply(request: Request, reply: Reply): void {
  const { method } = request;
  const error = reply.outcome === "failed" ? (reply.isTimeout ? "timeout" : reply.error) : undefined;
  logOnChange("connection", { is: "connection", error });
  // Herdr refuses some reads as a matter of course, such as `agent.get` for a pane with no row.
  if (reply.outcome === "refused" && isWrite(request)) {
    logOnChange("line", { is: "refused", method, error: reply.error });
  }
  if (method === "ping" && reply.outcome === "ok") logHerdrVersion(resultOf(reply).version);
  const snapshot = parseSnapshot(reply);
  if (!snapshot) return;
  const { paneId: pane, agent, isDone, state, displayAgent: text, sessionSource: source } = snapshot;
  logOnChange("shown", { is: "shown", pane, agent, state: isDone ? "done" : state, text, source });
}
