// One pane of the stand-in: what runs in it, every step that its row takes, and the alerts that those steps raise.

import { isDeepStrictEqual } from "node:util";
import { createPaneRules } from "./herdr-rules.ts";

const ALERT_DELAY_MS = 1000;
const ALERTS = { blocked: "needs attention", done: "finished" };

const stateOf = ({ agent_status }) => (agent_status === "done" ? "idle" : agent_status);

/** Adds to `timeline` the pane's status, or "none" when it has no state, unless it is there already. */
export function recordStep(timeline, { agent_status }) {
  const step = agent_status === "unknown" ? "none" : agent_status;
  if (step !== (timeline.at(-1) ?? "none")) timeline.push(step);
}

/** Drops `working`. When an idle agent asks a question, whether the row shows working in between depends on timing. */
export const withoutWork = (timeline) => timeline.filter((step) => step !== "working");

/** A phone notifier pushes each event that says blocked or done, and Herdr raises one at a change of label too. */
export function recordPush(pushes, { agent_status, agent, display_agent = agent }) {
  if (ALERTS[agent_status]) pushes.push(`${agent_status}: ${display_agent}`);
}

export function createStandInPane(paneId, shellPid, server) {
  const rules = createPaneRules(server.isModern, observe);
  const shell = { pid: shellPid, name: "sh", argv: ["/bin/sh"] };
  let foreground = () => shell;
  let before = rules.shows();
  let pendingAlert;

  function observe() {
    const now = rules.shows();
    const differs = (field) => !isDeepStrictEqual(now[field], before[field]);
    const presentation = server.isModern ? [] : ["display_agent", "state_labels", "title"];
    if (["agent", "agent_status", ...presentation].some(differs)) clearTimeout(pendingAlert);
    if (differs("agent_status") && ALERTS[now.agent_status]) {
      const alert = `${now.agent} ${ALERTS[now.agent_status]}`;
      pendingAlert = setTimeout(() => server.alerts.push(alert), ALERT_DELAY_MS).unref();
    }
    if (stateOf(now) !== stateOf(before)) pane.stateChanges++;
    recordStep(pane.timeline, now);
    if (["agent_status", "display_agent", "state_labels"].some(differs)) recordPush(pane.pushes, now);
    before = now;
  }

  const observed =
    (work) =>
    (...args) => {
      const result = work(...args);
      observe();
      return result;
    };

  const pane = {
    paneId,
    /** A moved pane answers to these too, until the next handoff. */
    formerIds: [],
    timeline: [],
    pushes: [],
    stateChanges: 0,
    screen: () => "",
    hidden: rules.hidden,
    get: () => ({ pane_id: pane.paneId, terminal_id: `term_${shellPid}_${server.generation}`, ...rules.shows() }),
    processInfo: () => ({
      pane_id: pane.paneId,
      shell_pid: shellPid,
      foreground_processes: [server.isWindows ? shell : foreground()],
    }),
    apply: observed(rules.apply),
    /** `pid` is a function, since a program that is being started has none yet. A null name is the shell's prompt. */
    setProcess: observed((name, env, pid = () => process.pid) => {
      foreground = () => (name === null ? shell : { pid: pid(), name, argv: [name] });
      rules.setProcess(name, env);
    }),
    /** The user switches to the pane, which turns "done" into idle. */
    visit: observed(rules.visit),
    sweep: observed(() => foreground() === shell && rules.dropRow()),
    loseAtHandoff: observed(() => {
      pane.formerIds = [];
      rules.handoff();
    }),
  };
  return pane;
}
