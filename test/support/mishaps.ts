// Things that other programs do to a pane. They work on the stand-in and on a real Herdr.

/** Ahead of our own counter, yet behind its next value. */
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

/** What a nested Pi's own reporter does to `herdr:pi`. */
export const wedge = (pane) =>
  pane.call("pane.report_agent", {
    source: "herdr:pi",
    agent: "pi",
    state: "idle",
    seq: now(),
    agent_session_path: "/sessions/nested.jsonl",
  });

export const rival = (pane, state = "idle") =>
  pane.call("pane.report_agent", { source: "custom:x", agent: "x", state });
