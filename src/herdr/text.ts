// Text that Herdr accepts: messages and labels.

import { stripVTControlCharacters } from "node:util";

const MAX_MESSAGE = 4096;
/** Herdr cuts labels here. */
const MAX_LABEL = 80;

/** Cuts by characters, never through one, in time that does not depend on the length of `text`. */
function cut(text: string, characters: number): string {
  return [...text.slice(0, characters * 2)].slice(0, characters).join("").toWellFormed();
}

export const toMessage = (title: string): string => cut(title, MAX_MESSAGE);

/** One line that Herdr stores unchanged, so that it can be compared when read back. Undefined if nothing is left. */
export function toLabel(text: string | undefined): string | undefined {
  const line = stripVTControlCharacters(toMessage(text ?? "")).replace(/[\s\p{Cc}]+/gu, " ");
  return cut(line.trim(), MAX_LABEL).trim() || undefined;
}
