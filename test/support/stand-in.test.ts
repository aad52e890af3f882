import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import transcripts from "../fixtures/herdr-transcripts.json" with { type: "json" };
import { startStandIn } from "./stand-in.ts";

const NOT_RECORDED = ["pane_id", "terminal_id", "workspace_id", "tab_id", "focused", "revision"];

test.each(transcripts)("the stand-in replays: $name", async ({ steps }) => {
  const herdr = await startStandIn({ version: "0.8.2" });
  const firstId = herdr.paneId;
  async function request(method, params) {
    const socket = createConnection({ path: herdr.socketPath });
    socket.write(`${JSON.stringify({ id: "r", method, params: { pane_id: firstId, ...params } })}\n`);
    return JSON.parse(await text(socket));
  }

  for (const step of steps) {
    if (step.method) {
      const { id, error } = await request(step.method, step.params);
      expect(error ? { id, error: error.code } : "ok").toEqual(step.reply);
    } else if (step.handoff) herdr.handoff();
    else if (step.move) herdr.move();
    else herdr.setProcess(step.process, step.env);
    const { result } = await request("pane.get", { pane_id: herdr.get().pane_id });
    const shows = Object.fromEntries(Object.entries(result.pane).filter(([field]) => !NOT_RECORDED.includes(field)));
    expect(shows, JSON.stringify(step)).toEqual(step.shows);
  }
});
