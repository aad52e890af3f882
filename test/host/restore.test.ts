import { expect, test } from "vitest";
import { HOST_FLAGS, storeFlags } from "../../src/host/restore.ts";
import { restoreCommand } from "../../src/restore/command.ts";
import { flagsToRepeat } from "../../src/restore/flags.ts";

const repeated = (args, locate = (path) => path) => flagsToRepeat(args.split(" "), HOST_FLAGS, locate);

test.each([
  ["--plan -xt bash,write -nc --no-approve", "--plan -xt bash,write -nc --no-approve"],
  ["--deny-tool=bash --permissions-config p.json", "--deny-tool=bash --permissions-config p.json"],
  ["--api-key SECRET -e a.ts -e b.ts SECRET-prompt @SECRET.md", "-e a.ts -e b.ts"],
  ["--api-key=SECRET --no-tools SECRET-prompt", "--no-tools"],
  ["SECRET-prompt --read-only @SECRET.md --no-network", "--read-only --no-network"],
  ["--name --approve --system-prompt --approve", "--system-prompt --approve"],
  ["--tools read -- --approve", "--tools read"],
  ["-c SECRET-prompt --agent-dir work", "--agent-dir work"],
  ["--mode rpc --session /s.jsonl --plan --internal-engine-bootstrap /tmp/x", "--plan"],
])("of %s, %s is repeated", (args, flags) => {
  expect(repeated(args)).toEqual(flags.split(" "));
});

test.each([
  ["--ssh box:dir", "flagValue"],
  ["--ssh=box:dir", "flagValue"],
  ["--plan a-prompt", "flagValue"],
  ["--yolo-mode", "flagLoosens"],
  ["--no-sandbox", "flagLoosens"],
  ["--guard-off", "flagLoosens"],
  ["--autoApprove", "flagLoosens"],
  ["--dangerously-skip-permissions", "flagLoosens"],
  ["-z", "flagUnknown"],
  ["-e git:https://me:SECRET@example.com/x", "password"],
  ["-e https://example.com/x?token=SECRET", "password"],
])("%s rules a restore out: %s", (args, refused) => {
  expect(repeated(args)).toEqual({ refused });
});

test("only a value that can be a path is located", () => {
  expect(repeated("-t read -e a.ts --skill=b", (path) => `/p/${path}`).join(" ")).toBe(
    "-t read -e /p/a.ts --skill=/p/b",
  );
});

const commandWith = (flags, platform = "linux", variables = {}) =>
  restoreCommand({ program: "pi", flags, variables }, [], platform);

test.each(["", "it's", "it’s", "a\\b", "now!", "two\nlines", "=ls", "%self", "@args", "\ud83d"])(
  "the word %j, which a shell would misread, gives no command",
  (word) => expect(commandWith(["--system-prompt", word])).toEqual({ refused: "misread" }),
);

test("on Windows a word that needs quotes gives no command, and nor does a variable", () => {
  expect(commandWith(["-e", "C:/a/b.ts"], "win32")).toEqual(["pi", "-e", "C:/a/b.ts"]);
  expect(commandWith(["-e", "a&b"], "win32")).toEqual({ refused: "misread" });
  expect(commandWith(["-e", "a%PATH%"], "win32")).toEqual({ refused: "misread" });
  expect(commandWith([], "win32", { A: "b" })).toEqual({ refused: "needsEnv" });
});

test("a command stays under 1,000 bytes with its quotes, and within Herdr's 64 words", () => {
  expect(commandWith(["é".repeat(497)])).toHaveLength(2);
  expect(commandWith([`${"é".repeat(497)}e`])).toEqual({ refused: "tooLong" });
  expect(commandWith(Array(64).fill("-a"))).toEqual({ refused: "tooLong" });
});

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
    getSessionDir: () => "/sessions",
    getSessionStore: () => ({ descriptor }),
  };
  expect(storeFlags({ sessionManager })).toEqual(flags);
});
