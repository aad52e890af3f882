// Things that other programs do to a pane. They work on the stand-in and on a real Herdr.

/** A `seq` above the reporter's last, so that Herdr accepts it, and below its next, so that a repair is too. */
const now = () => Date.now() * 1000 + 500;

export const MISHAPS = {
  "a live handoff": (pane) => pane.handoff(),
  "a cleared row": (pane) => pane.call("pane.clear_agent_authority", { seq: now() }),
  "a nested agent's session": (pane) =>
    pane.call("pane.report_agent_session", {
      source: "herdr:claude",
      agent: "claude",
      seq: now(),
      agent_session_id: "c",
      session_start_source: "startup",
    }),
};

/** A nested Pi reports another session as `herdr:pi`. Herdr then ignores that source until a session is announced. */
export const wedge = (pane) =>
  pane.call("pane.report_agent", {
    source: "herdr:pi",
    agent: "pi",
    state: "idle",
    seq: now(),
    agent_session_path: "/sessions/nested.jsonl",
  });

/** Another reporter overwrites the row. */
export const rival = (pane, state = "idle") =>
  pane.call("pane.report_agent", { source: "custom:x", agent: "x", state });
