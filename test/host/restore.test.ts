import { expect, test } from "vitest";
import { flagsToReplay, resumeCommand } from "../../src/host/restore.ts";

test.each([
  ["--yolo --exclude-tools bash", "--exclude-tools bash"],
  ["--plan -xt bash,write -nc --no-approve", "-xt bash,write -nc --no-approve"],
  ["--deny-tool=bash --permissions-config p.json", "--deny-tool=bash --permissions-config p.json"],
  ["--api-key SECRET -e a.ts -e b.ts SECRET-prompt @SECRET.md", "-e a.ts -e b.ts"],
  ["--api-key=SECRET --their-flag SECRET --no-tools", "--no-tools"],
  ["--name --approve --system-prompt --approve", "--system-prompt --approve"],
  ["--tools read -- --approve", "--tools read"],
  ["--mode rpc --session /s.jsonl --tools read", "--tools read"],
])("of %s, %s is replayed", (args, replayed) => {
  expect(flagsToReplay(args.split(" "))).toEqual(replayed.split(" "));
});

test.each([[["--tools", ""]], [["--tools"]], [["-e", "git:https://me:SECRET@example.com/x"]]])(
  "%j cannot be replayed",
  (args) => {
    expect(flagsToReplay(args)).toBeUndefined();
  },
);

test.each([
  [{ adapter: "node-sqlite", location: "/db/s.db" }, ["--session-store", "/db/s.db"]],
  [
    { adapter: "node-sqlite", location: "/s.db", prefix: "team" },
    ["--session-store", "/s.db", "--session-prefix", "team"],
  ],
  [{ adapter: "jsonl" }, ["--session-dir", "/sessions"]],
  [{ adapter: "postgres", location: "postgres://me:SECRET@db" }, []],
])("on Atomic 0.10, the store %j is named by %j", (descriptor, flags) => {
  const sessionManager = {
    getSessionId: () => "id",
    getSessionDir: () => "/sessions",
    getSessionStore: () => ({ descriptor }),
    getEntries: () => [{ type: "message", message: { role: "assistant" } }],
  };
  expect(resumeCommand("atomic", [], { sessionManager })).toEqual(["atomic", ...flags, "--session", "id"]);
});
