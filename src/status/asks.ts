// Detects a reply whose text ends in a question. Pi has no built-in question tool, so the model asks in prose and the
// run ends. The idle row then has the label "asks".

const FENCE = /^\s*(`{3,}|~{3,})/;
/** A blank line, a rule, a row of a table, an item of a list, or a line that is indented under one or as code. */
const NOT_PROSE = /^[^\p{L}\p{N}]*$|^\s*(\||[-*+•]\s|\w{1,2}[.)]\s)|^( {2}|\t)/u;
/** The question marks of all scripts. Greek uses a semicolon, and Armenian puts its mark inside the sentence. */
const MARK = String.raw`[?？؟⸮፧\u037e‽⁇⁈⁉❓❔﹖︖]|\p{Script=Greek};|՞[^։]*։?`;
/** Quotes, emphasis and emoji can follow the mark, and so can one aside such as `(y/n)` or a link's address. */
const DECORATION = String.raw`[^\p{L}\p{N}.]*`;
const ENDS_IN_MARK = new RegExp(String.raw`(${MARK})${DECORATION}(\([^()]*\)${DECORATION})?$`, "u");
/** Only this much of a line's end is read, which bounds the time that the patterns take. */
const LINE_END = 300;

function linesOutsideCode(text: string): string[] {
  let openFence: string | undefined;
  return text.split(/\r?\n/).filter((line) => {
    const fence = line.match(FENCE)?.[1];
    if (openFence === undefined) openFence = fence;
    else if (fence?.startsWith(openFence)) openFence = undefined;
    return openFence === undefined && fence === undefined;
  });
}

function endsInQuestionMark(line: string): boolean {
  const withoutCode = line.slice(-LINE_END).replace(/`[^`]*`/g, "code");
  return ENDS_IN_MARK.test(withoutCode.replace(/<\/?\w+ ?\/?>/g, ""));
}

/** A question is often followed by a list of options, or by the command that it asks about, so those are skipped. */
export function endsInQuestion(reply: string): boolean {
  const last = linesOutsideCode(reply).findLast((line) => !NOT_PROSE.test(line) || endsInQuestionMark(line));
  if (last === undefined || !endsInQuestionMark(last)) return false;
  // A heading such as "What changed?" is answered by the list under it.
  return !last.startsWith("#") || reply.trimEnd().endsWith(last.trimEnd());
}
