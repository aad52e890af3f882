// Alerts that we raise ourselves, with `notification.show`. Herdr's alert for a row names the workspace and the tab.
// Ours belongs to no pane, so we add the same words, or the user could not tell which agent is asking.

import { fieldsOf, textOf } from "../runtime/unchecked.ts";
import { SEPARATOR } from "./desired.ts";
import type { Write } from "./observed.ts";
import type { Pane } from "./pane.ts";
import { exchange } from "./socket.ts";
import { type Ask, isAlertSettled, resultOf, type Snapshot } from "./wire.ts";
import { LONGEST_ATTEMPT_MS } from "./writer.ts";

type OwnAlert = Extract<Write, { part: "alert" }>;

/** The workspace's name and number, and the tab's name if the workspace has several. */
async function locationOf(ask: Ask, { workspaceId, tabId }: Snapshot): Promise<(string | undefined)[]> {
  if (!workspaceId || !tabId) return [];
  const workspaceReply = await ask({ method: "workspace.get", params: { workspace_id: workspaceId } });
  const { label, number, tab_count } = fieldsOf(resultOf(workspaceReply).workspace);
  const tabReply = Number(tab_count) > 1 ? await ask({ method: "tab.get", params: { tab_id: tabId } }) : undefined;
  return [textOf(label), number?.toString(), textOf(fieldsOf(resultOf(tabReply).tab).label)];
}

export async function withLocation(ask: Ask, alert: OwnAlert, snapshot: Snapshot): Promise<OwnAlert> {
  const { method, params } = alert.request;
  const body = [...(await locationOf(ask, snapshot)), params.body].filter(Boolean).join(SEPARATOR) || undefined;
  return { ...alert, request: { method, params: { ...params, body } } };
}

/** Raises an alert that is about no row. Returns false if it should be tried again. */
export async function raiseAlert({ endpoint }: Pane, title: string, body: string): Promise<boolean> {
  return isAlertSettled(await exchange(endpoint, "notification.show", { title, body }, LONGEST_ATTEMPT_MS));
}
