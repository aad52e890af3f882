import { gate } from "./model.ts";
import { ENTER } from "./tui.ts";

/** A turn, a question, a reload and a quit. `say` is told each step before it is taken. */
export async function mainJob(tui, say = () => {}) {
  const { pane, model } = tui;
  say("a prompt");
  await tui.turn();

  say("a prompt whose tool asks a question");
  const [asking, finishing] = [gate({ tool: "probe_ask" }), gate()];
  model.turns.push(asking, finishing);
  await tui.submit("Ship it");
  await pane.reaches("working");
  asking.open();
  await pane.reaches("blocked");
  await pane.sees("Yes please");
  say("the answer");
  await pane.type(ENTER);
  await pane.reaches("working");
  finishing.open();
  await pane.reaches("done");

  say("/reload, then a prompt");
  await tui.reload();
  await tui.turn("Once more");

  say("/quit");
  await tui.quit();
  await pane.reaches("none");
}

export const MAIN_JOB_STEPS = "idle working done working blocked working done working done none".split(" ");
