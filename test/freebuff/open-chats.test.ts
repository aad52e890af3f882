import { spawn, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { notesFolder } from "../../src/freebuff/chat-notes.ts";
import { chatsOpenIn, openChats, parseProcesses } from "../../src/freebuff/plugin/open-chats.ts";
import { awkwardHome, chatFolder, saveChat, setUpHome, startFreebuff } from "../support/freebuff.ts";
import { onCleanup, write } from "../support/scratch.ts";
import { until } from "../support/until.ts";

/** Only `ids` are checked, because the list of processes has those of other tests too. */
function openAmong(ids, { home, project }) {
  vi.stubEnv("HOME", home);
  vi.stubEnv("XDG_STATE_HOME", undefined);
  const open = openChats(project);
  return ids.filter((id) => open.has(id));
}

test("a Freebuff has open the chat that it is in, and no other", async () => {
  const place = await setUpHome();
  const continued = `continued-${process.pid}`;
  const ids = [continued, "picked"];
  for (const id of ids) saveChat(place, id);
  const untilOpen = (...expected) => until(() => `${openAmong(ids, place)}` === `${expected}`);
  const freebuff = await startFreebuff(place, { args: ["--continue", continued] });
  await untilOpen(continued);
  await freebuff.tell("resume", "picked");
  await untilOpen("picked");
  await freebuff.turn();
  await freebuff.tell("newChat");
  await untilOpen();

  const { chatId } = await freebuff.turn();
  ids.push(chatId);
  await freebuff.tell("endSession");
  expect(openAmong(ids, place)).toEqual([chatId]);
  process.kill(freebuff.pid, "SIGKILL");
  await freebuff.exited();
  expect(openAmong(ids, place)).toEqual([]);

  await (await startFreebuff(place)).quit();
  expect(readdirSync(notesFolder())).toEqual([]);
});

test("a killed Freebuff that nobody has reaped has no chat open", () => {
  const processes = parseProcesses("  7  1  10:00 [freebuff] <defunct>\n  8  1  10:00 freebuff\n", 1e6);
  const notes = [7, 8].map((pid) => ({ pid, at: 1e6, chatId: `of-${pid}` }));
  expect([...chatsOpenIn(processes, notes, notes)]).toEqual(["of-8"]);
});

test("without the hook, a log's last lines tell", () => {
  const place = awkwardHome();
  const [live, younger] = [spawn("sleep", ["100"]), spawn("sleep", ["100"])];
  for (const child of [live, younger]) onCleanup(() => child.kill());
  const deadPid = spawnSync("true").pid;
  const line = (pid, fields) => `${JSON.stringify({ timestamp: new Date(), pid, msg: "Hello", ...fields })}\n`;
  const logs = {
    "long-line": `${line(live.pid, { data: "x".repeat(500_000) })}{"unfinished`,
    left: line(process.pid, { msg: "Loaded chat state from chat directory", data: { chatId: "resumed" } }),
    resumed: line(deadPid),
    dead: line(deadPid),
    "reused-pid": line(younger.pid, { timestamp: new Date(0) }),
    "unknown-format": "Hello\n",
  };
  for (const [id, text] of Object.entries(logs)) write(join(chatFolder(place, id), "log.jsonl"), text);
  expect(openAmong(Object.keys(logs), place)).toEqual(["long-line", "resumed", "unknown-format"]);
});

const running = (command, fields) => ({ pid: 2, parentPid: 1, startedAt: 0, command, ...fields });
const seen = (chatId, at, fields) => ({ pid: 2, at, chatId, ...fields });
const LAUNCHED = [
  running("node /bin/freebuff --continue a", { pid: 1, parentPid: 0 }),
  running("freebuff --continue a"),
];

test.each([
  ["--continue, before the chat is loaded", LAUNCHED, [], [seen("start", 1)], ["a", "start"]],
  ["the same with no ps", [], [seen("a", 1)], [seen("start", 2)], ["a", "start"]],
  ["--continue, then /history", LAUNCHED, [], [seen("a", 1), seen("b", 2, { isResume: true })], ["b"]],
  ["--continue, then /new", LAUNCHED, [seen(undefined, 2)], [seen("a", 1)], []],
  ["a line after the note", [], [seen(undefined, 1)], [seen("a", 2)], ["a"]],
  ["a note whose pid was reused", [running("vim", { startedAt: 9000 })], [seen("a", 1)], [], []],
  ["a clock that has jumped", [running("/bin/freebuff", { startedAt: 9000 })], [], [seen("a", 1)], ["a"]],
])("open chats: %s", (_name, processes, notes, sightings, expected) => {
  expect([...chatsOpenIn(processes, notes, sightings)].sort()).toEqual(expected);
});

test("a process's age can have hours and days", () => {
  const text = "    7     1       00:05 a b\n    8     7    01:00:00 c\n12345     1  2-00:00:01 d\n";
  expect(parseProcesses(text, 0)).toEqual([
    { pid: 7, parentPid: 1, startedAt: -5000, command: "a b" },
    { pid: 8, parentPid: 7, startedAt: -3_600_000, command: "c" },
    { pid: 12345, parentPid: 1, startedAt: -172_801_000, command: "d" },
  ]);
});
