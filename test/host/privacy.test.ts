import { expect, test } from "vitest";
import { ATOMIC, KIMCHI, OLD_KIMCHI } from "../support/hosts.ts";
import { startSession } from "../support/in-process.ts";

// The probe's dialog bodies and the provider's key say SECRET too.
test.each([ATOMIC, KIMCHI, OLD_KIMCHI])(
  "$id: no prompt, body, argument, output, error or key is sent",
  async (host) => {
    const { session, model, herdr, ui, waitFor, shutDown } = await startSession(host, { version: "0.9.2" });
    const kinds = ["confirm", "input", "editor"];
    const title = host.name === "kimchi" ? "Run SECRET-command?" : "A plain title";
    model.turns.push(...kinds.map((kind) => ({ tool: "probe_ask", args: { kind, title, note: "SECRET-argument" } })));
    model.turns.push({ text: "SECRET-output" }, { status: 400, error: "SECRET-error" });

    const turn = session.prompt("SECRET-prompt");
    for (const [index] of kinds.entries()) {
      await waitFor(() => ui.dialogs[index] && herdr.timeline.at(-1) === "blocked");
      ui.dialogs[index].resolve("SECRET-answer");
    }
    await turn;
    await session.prompt('/probe-emit ["subagents:started",{"id":"a","description":"SECRET-task"}]');
    await waitFor(() => herdr.get().tokens?.reason === "subagents");
    await session.prompt('/probe-emit ["subagents:completed",{"id":"a","result":"SECRET-result"}]');
    await session.prompt("SECRET-prompt");
    await waitFor(() => herdr.get().state_labels?.idle === "failed");
    expect(herdr.hidden().resume.slice(-3)).toEqual([host.name, "--session", session.sessionId]);
    await shutDown("quit");
    expect(JSON.stringify(herdr.requests)).not.toContain("SECRET");
  },
);

test.each([
  [["Use  the key\nSECRET to deploy"], "Use the key SECRET"],
  [["SECRET"], "SECRET --- and a second prompt"],
  [["hi", "Thanks!", "Deploy with SECRET now"], "Deploy with SECRET now"],
])("a session that Kimchi has named after the prompts %j has no name in the sidebar", async (prompts, name) => {
  const { session, herdr, waitFor } = await startSession(KIMCHI);
  session.setSessionName(name.replace("SECRET", "placeholder"));
  await waitFor(() => herdr.get().tokens?.session);
  for (const prompt of prompts) await session.prompt(prompt);
  session.setSessionName(name);
  await waitFor(() => !herdr.get().tokens.session);
  expect(JSON.stringify(herdr.requests)).not.toContain("SECRET");
});
