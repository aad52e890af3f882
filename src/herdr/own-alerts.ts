// Toasts that we raise ourselves. Herdr's own alert for a row says where the row is. Ours belongs to no pane, so when it
// is about a row we add the same words.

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

/** An alert that is about no row. Gives false if it should be tried again. */
export async function raiseAlert({ endpoint }: Pane, title: string, body: string): Promise<boolean> {
  return isAlertSettled(await exchange(endpoint, "notification.show", { title, body }, LONGEST_ATTEMPT_MS));
}
