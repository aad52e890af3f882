// What may be written to the log, which users paste into public reports. Every text is private unless it is listed.

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../runtime/installation.ts";
import { fieldsOf } from "../runtime/unchecked.ts";
import { PUBLIC_WORDS, STRUCTURES } from "./words.ts";

const PANE_ID = /^w[0-9A-Z]{1,3}:p[0-9A-Z]{1,3}$/;
const PUBLIC_VERSION = /^\d{1,4}\.\d{1,4}\.\d{1,4}(-(alpha|beta|rc|preview|canary)(\.\d{1,3})?)?/;
const ERROR_CLASSES = [TypeError, RangeError, SyntaxError, ReferenceError, DOMException, Error];
const ERROR_CODES = [...Object.keys(constants.errno), "ERR_INVALID_ARG_TYPE", "ERR_MODULE_NOT_FOUND"];

/** Copies an entry, with a hash in place of each private text. Equal texts stay equal, which is all a replay needs. */
export type Redact = (entry: object) => object;

/** The names of `agents` are public, and so are their sources. */
export function createRedact(salt: string, agents: readonly string[]): Redact {
  const names = agents.flatMap((agent) => [agent, `herdr:${agent}`, `custom:${agent}`]);
  const publicWords = new Set(["", ...PUBLIC_WORDS, ...ERROR_CODES, ...names]);

  function copy(value: unknown, key: string): unknown {
    if (typeof value === "string") {
      const isPublic = publicWords.has(value) || (key === "pane" && PANE_ID.test(value));
      return isPublic ? value : `#${hash("sha256", salt + value, "base64url").slice(0, 8)}`;
    }
    // JSON has no Infinity.
    if (typeof value === "number") return Number.isFinite(value) ? value : `${value}`;
    if (typeof value === "boolean" || value === undefined || value === null) return value;
    // A host can pass an object where we expect a string. Its keys could be private, so we copy only listed fields.
    if (!Object.hasOwn(STRUCTURES, key)) return "#object";
    return Array.isArray(value) ? value.map((item) => copy(item, key)) : copyFields(value);
  }
  function copyFields(fields: object): object {
    const copied: Record<string, unknown> = {};
    for (const [key, value] of Object.entries(fields)) copied[key] = copy(value, key);
    return copied;
  }
  return copyFields;
}

/** The numbers of a version. What follows them, such as a branch's name, is dropped. */
export const publicVersion = (version: unknown): string | undefined =>
  typeof version === "string" ? version.match(PUBLIC_VERSION)?.[0] : undefined;

/** The innermost `file:line` of ours in a stack. The error's message could imitate a frame, so it is cut out first. */
function ourLine({ stack, message }: Record<string, unknown>): string | undefined {
  const frames = `${stack}`.replace(`${message}`, "").replaceAll(pathToFileURL(ROOT).href, ROOT);
  for (const afterRoot of frames.split(ROOT).slice(1)) {
    const [, file, line] = afterRoot.replaceAll("\\", "/").match(/^\/(index\.ts|src\/[a-z/-]+\.ts):(\d+)/) ?? [];
    if (file && existsSync(join(ROOT, file))) return `${file}:${line}`;
  }
  return undefined;
}

/** An error's message can quote a path or a prompt, so it is left out. */
export const publicError = (error: unknown): object => ({
  name: ERROR_CLASSES.find((known) => error instanceof known)?.name,
  code: ERROR_CODES.find((known) => known === fieldsOf(error).code),
  where: ourLine(fieldsOf(error)),
});
