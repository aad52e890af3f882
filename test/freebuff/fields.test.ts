// Checks the hook on a real Freebuff. FREEBUFF_BIN is the program that npm's launcher downloads, not the launcher.
// Its stores change only after a login, so this reads its bundled code, where minifying has kept the fields' names.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { STORE_FIELDS } from "../../src/freebuff/stores.ts";

const { FREEBUFF_BIN } = process.env;

/** The launcher notes the version beside the program. */
function isBefore02() {
  const file = join(dirname(FREEBUFF_BIN), "freebuff-metadata.json");
  return !existsSync(file) || /^0\.[01]\./.test(JSON.parse(readFileSync(file, "utf8")).version);
}

describe.skipIf(!FREEBUFF_BIN)("the real Freebuff", () => {
  const code = FREEBUFF_BIN && readFileSync(FREEBUFF_BIN, "latin1");
  const around = (pattern, reach) =>
    [...code.matchAll(pattern)].map(({ index }) => code.slice(Math.max(0, index - reach), index + reach));
  const key = (field) => new RegExp(`[{,]${field}:`, "g");
  /** Whether the keys are written close together, as those of one store's first state are. */
  const hasObjectWith = (field, other) => around(key(field), 1000).some((text) => key(other).test(text));

  test("makes each new state with Object.assign({}, before, change)", () => {
    const calls = around(/Object\.assign\(\{\},[\w$]+,[\w$]+\)/g, 200);
    expect(calls.some((text) => text.includes("getInitialState:"))).toBe(true);
  });

  test.each(["isChainInProgress", "messages", "runState"])("has %s in its chat store", (field) => {
    expect(hasObjectWith(STORE_FIELDS.chat, field)).toBe(true);
  });

  test("has a session store", () => {
    expect(hasObjectWith(STORE_FIELDS.session, "session")).toBe(true);
  });

  test.skipIf(FREEBUFF_BIN && isBefore02())("has an admission store, from 0.2", () => {
    expect(hasObjectWith(STORE_FIELDS.admission, "admission")).toBe(true);
  });

  test("has the words that tell an ending, a wait and a resumed chat", () => {
    const words = [
      ...["toolCallId:", "isComplete:", "userError:", "validationErrors:", "[response interrupted]"],
      ...['"takeover_prompt"', '"superseded"', "Press ENTER to login", "Loaded chat state from chat directory"],
    ];
    expect(words.filter((word) => !code.includes(word))).toEqual([]);
  });
});
