import { expect, test } from "vitest";
import { endsInQuestion } from "../../src/status/asks.ts";

test.each([
  "It is fixed.\r\n\r\nShall I push it?\r\n",
  "**Shall I push it?**",
  "> _Shall I push `main`?_ 🙂",
  "<p><b>Push it?</b></p>",
  'Did you mean "staging?"',
  "Push it? (y/n)",
  "[Shall I open this?](https://example.com/a)",
  "Really?!",
  "## Shall I go on?",
  "推送吗？",
  "「続けますか？」",
  "هل أتابع؟\u200f",
  "Να συνεχίσω;",
  "Շարունակե՞մ։",
  "ልቀጥል፧",
  "¿Sigo?",
  "Shall I run this?\n\n```sh\nrm -r build\n```",
  "Which one?\n\n1. Redis\n   It is faster.\n2. Postgres\n\n---",
  "Two things:\n- It builds.\n- Do you want tests?",
])("%j asks", (reply) => {
  expect(endsInQuestion(reply)).toBe(true);
});

test.each([
  "",
  "Why did it fail? The key was missing.",
  "Why?\n\nThe key was missing.",
  "It now uses `user?`",
  "Done:\n```ruby\nlist.empty?\n```",
  "Done:\n````md\n```\nReady?\n```\n````",
  "Cut off:\n```ruby\nlist.empty?",
  'The dialog now says "Are you sure?".',
  "See https://example.com/?q=1",
  "### What changed?\n- The parser\n- The tests",
  "It ends in a semicolon;",
])("%j does not ask", (reply) => {
  expect(endsInQuestion(reply)).toBe(false);
});
