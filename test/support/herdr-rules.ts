// Herdr's rules for one pane, with no I/O. Those of 0.8.2 are checked against a real server's transcripts.
// Those of 0.9.2 and later, which `isModern` switches on, come from its documentation and source alone.

import { createMetadata } from "./herdr-metadata.ts";

const OFFICIAL = ["herdr:pi", "herdr:claude", "herdr:omp"];
const SESSION_CHANGES = ["new", "resume", "fork"];

const sessionIn = ({ source, agent, agent_session_path: path, agent_session_id: id }) =>
  OFFICIAL.includes(source) && (path ?? id)
    ? { source, agent, kind: path ? "path" : "id", value: path ?? id }
    : undefined;

const isResumable = (argv) =>
  argv.length >= 1 &&
  argv.length <= 64 &&
  Buffer.byteLength(argv.join("")) <= 8192 &&
  /^[\w.-]+$/.test(argv[0]) &&
  !/['\p{Cc}]/u.test(argv.join(""));

export function createPaneRules(isModern, onLapse) {
  let metadata = createMetadata(onLapse);
  let lastSeqs = new Map();
  // `authority` is Herdr's word for the report that sets the pane's state, with its source.
  let authority, name, stored, resume, resumeSource, piRunning, piFault, acquiring, unseen, hasPiExited;
  let before = { state: "unknown" };
  const staleSessions = new Set();

  const session = () => authority?.session ?? stored;
  const agent = () => authority?.agent ?? (piRunning ? "pi" : undefined);
  const piSession = () => (session()?.source === "herdr:pi" ? session().value : undefined);
  const belongsToAnother = (source) => session() && session().source !== source;

  function acceptSeq({ source, seq }) {
    if (lastSeqs.has(source) && !(seq > lastSeqs.get(source))) return false;
    if (seq !== undefined) lastSeqs.set(source, seq);
    return true;
  }

  function setAuthority(next) {
    if (next?.source !== (authority?.source ?? resumeSource)) resume = undefined;
    if (!next) name = undefined;
    resumeSource = undefined;
    authority = next;
  }

  function piIsHeard(named, seq) {
    if (piFault === "cleared" || staleSessions.has(named?.value)) return false;
    if (piRunning && !piFault && piSession() && (!named || named.value === piSession())) return true;
    if (named && !(seq <= lastSeqs.get("herdr:pi"))) piFault = "wedged";
    return false;
  }

  function announce(params) {
    const named = sessionIn(params);
    const start = params.session_start_source;
    if (!named || belongsToAnother(params.source) || !acceptSeq(params)) return;
    if (params.source === "herdr:pi") {
      if (!piRunning || piFault === "cleared") return;
      if (piFault || !piSession()) {
        if (start !== "startup" && !SESSION_CHANGES.includes(start)) return;
        piFault = undefined;
      } else if (authority?.session && authority.session.value !== named.value) {
        if (!SESSION_CHANGES.includes(start)) return;
        staleSessions.add(authority.session.value);
        setAuthority(undefined);
      }
      staleSessions.delete(named.value);
    }
    stored = named;
  }

  /** Each gives an error code, or nothing for `ok`. */
  const methods = {
    "pane.report_agent"(params) {
      const { source, agent, state, message, resume_argv } = params;
      if (source === "herdr:pi" && !piIsHeard(sessionIn(params), params.seq)) return;
      if (agent === "pi" && hasPiExited) return;
      if (belongsToAnother(source) || !acceptSeq(params)) return;
      stored = undefined;
      setAuthority({ source, agent, state, message, session: sessionIn(params) });
      if (isModern && resume_argv) resume = resume_argv;
    },
    "pane.report_agent_session"(params) {
      if (!isModern || !params.resume_argv) return announce(params);
      if (authority?.source !== params.source) return "resume_not_accepted";
      if (acceptSeq(params)) resume = params.resume_argv;
    },
    "pane.release_agent"(params) {
      if (authority?.source === params.source && params.source !== "herdr:pi" && acceptSeq(params))
        setAuthority(undefined);
    },
    "pane.clear_agent_authority"({ source = authority?.source, seq }) {
      if (!authority || authority.source !== source || !acceptSeq({ source, seq })) return;
      if (source === "herdr:pi") piFault = "cleared";
      // Unlike a release, a clear keeps the name that the user gave.
      const given = name;
      setAuthority(undefined);
      name = given;
      stored = undefined;
    },
    "agent.rename"(params) {
      name = params.name;
    },
    "pane.report_metadata": (params) => metadata.report(params),
  };

  function shows() {
    const now = { state: authority?.state ?? "unknown", agent: agent() };
    // The first idle of a Pi process that Herdr has just detected is never "done".
    const finished = !acquiring && (before.state !== "unknown" || (!isModern && now.agent === before.agent));
    if (now.state !== before.state) unseen = now.state === "idle" && finished;
    if (now.state === "idle") acquiring = false;
    before = now;
    const status = unseen ? "done" : now.state;
    return { agent: now.agent, agent_status: status, agent_session: session(), ...metadata.shows(now.agent) };
  }

  return {
    shows,
    apply(method, params) {
      if (params.agent?.trim() === "") return "invalid_agent";
      if (isModern && params.resume_argv && !isResumable(params.resume_argv)) return "invalid_resume_argv";
      return methods[method](params);
    },
    setProcess(program, env = {}) {
      const isPi = program === "pi" || env.HERDR_AGENT === "pi";
      hasPiExited = !isPi && (hasPiExited || piRunning);
      // A clear mutes `herdr:pi` until Herdr detects the next Pi.
      if (isPi && !piRunning && piFault === "cleared") piFault = undefined;
      piRunning = isPi;
      acquiring = piRunning;
      if (piRunning || !piSession()) return;
      authority = stored = piFault = undefined;
    },
    visit() {
      unseen = false;
    },
    dropRow: () => setAuthority(undefined),
    handoff() {
      metadata = createMetadata(onLapse);
      if (isModern && authority?.source === "herdr:pi") return;
      stored = piSession() ? session() : undefined;
      // The resume command outlasts a handoff, though the authority that sent it does not.
      resumeSource = authority?.source ?? resumeSource;
      authority = undefined;
      acquiring = piRunning;
      lastSeqs = new Map();
    },
    /** What Herdr keeps and `pane.get` does not return. */
    hidden: () => ({ source: authority?.source, message: authority?.message, resume, name }),
  };
}
