// Cuts a dialog's title, or a label from the bus, to what may leave the process. Permission extensions put the command,
// with any secret in it, into their titles, and Herdr's notifier plugins push a row's text to a phone.

import { hash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import { isLabelled } from "../herdr/config.ts";
import { textOf } from "../runtime/unchecked.ts";
import { toHeadline, toLabel } from "../status/text.ts";
import { pendingCalls } from "./tool-calls.ts";

/**
 * A permission extension may quote only a part of a command, so this many characters from anywhere in it count as a
 * repeat.
 */
const ANY_PART = 8;
/**
 * A word that begins with this many of an argument's first characters is a repeat too, as is a whole shorter argument.
 */
const FIRST_PART = 4;
/** Only this much of a title is read. */
const MAX_TITLE = 4096;

const toOneLine = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
const isWordCharacter = (character = ""): boolean => /[\p{L}\p{N}]/u.test(character);

/** Every text and number in a tool call's arguments, which are JSON. */
function textsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  return textOf(value) || typeof value === "number" ? [toOneLine(`${value}`)] : [];
}

function repeatsAt(title: string, index: number, argument: string): boolean {
  const part = title.slice(index, index + ANY_PART);
  if (part.length === ANY_PART && argument.includes(part)) return true;
  const start = argument.slice(0, FIRST_PART);
  if (isWordCharacter(title[index - 1]) || !title.startsWith(start, index)) return false;
  return start.length === FIRST_PART || !isWordCharacter(title[index + start.length]);
}

/** The title's first line, up to the word in which it begins to repeat one of the arguments. */
export function cutTitle(title: string, toolArguments: unknown[]): string | undefined {
  const headline = toHeadline(title) ?? "";
  // A command can begin at the very end of the first line, so the comparison reads on past that.
  const whole = toOneLine(title.slice(0, MAX_TITLE));
  const texts = textsIn(toolArguments);
  for (let index = 0; index < headline.length; index++) {
    if (whole[index] === " " || !texts.some((text) => repeatsAt(whole, index, text))) continue;
    return toLabel(
      headline
        .slice(0, index)
        .replace(/\S*$/, "")
        .replace(/[\s:$>–—-]+$/, ""),
    );
  }
  return headline || undefined;
}

/** A title with the private parts cut off. The result is a short copy, so that a huge title is not kept in memory. */
export function safeTitle(title: unknown): string | undefined {
  const text = isLabelled(process.env) ? textOf(title) : undefined;
  const pending = pendingCalls().map(({ toolArguments }) => toolArguments);
  return text && cutTitle(text, pending);
}

/**
 * Identifies a title. The cut text cannot: two titles can be cut to the same words, and the cut depends on the pending
 * calls.
 */
export const hashTitle = (title: unknown): string | undefined =>
  textOf(title) && hash("sha256", `${title}`.slice(0, MAX_TITLE), "base64url");
