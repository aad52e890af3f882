// Questions that only the host knows of, such as `/login`. They raise no event, but the host's own reports tell of them.

import type { Hold } from "../../status/reducer.ts";
import type { Tracker } from "../../status/tracker.ts";
import type { OwnReports } from "../own-reports.ts";
import { DIALOG } from "./dialogs.ts";
import type { Source } from "./source.ts";

const channel = "host";

export function createHostQuestions(tracker: Tracker, ownReports: OwnReports): Source {
  function look(): void {
    const { state, kind, message } = ownReports.latest() ?? {};
    // An extension's dialog has its hold already, with the whole title.
    const isKnown = tracker.activity().holds.some((hold) => hold.channel === DIALOG);
    const hold: Hold = { channel, state: "blocked", label: message, kind };
    tracker.dispatch({ type: "replace", channel, holds: state === "blocked" && !isKnown ? [hold] : [] });
  }

  ownReports.onReport(look);
  return { look };
}
