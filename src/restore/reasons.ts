// Whether an agent will be restored, in the fixed words that `/herdr-reporter` and the log use.

export const NOT_RESTORED = {
  confined: "will not be restored: it has other rights than Herdr has, as in a sandbox",
  unchecked: "will not be restored: we cannot tell whether it runs in a sandbox",
  nested: "will not be restored: it runs in a terminal of its own, as in tmux",
  notOnPath: "will not be restored: its program is not on the PATH, or was started by a runner such as npx",
  flagValue: "will not be restored: an unknown flag has a value or a prompt after it, which may be a secret",
  flagLoosens: "will not be restored: the name of a flag suggests that it lifts a restriction",
  flagUnknown: "will not be restored: it was started with a flag that we do not recognise",
  password: "will not be restored: a flag holds an address with a password or a query",
  needsEnv: "will not be restored: it needs a variable, which a command cannot set on Windows",
  misread: "will not be restored: some shells would misread a character of its command",
  tooLong: "will not be restored: its command is too long to be typed into a new shell",
  unsaved: "will not be restored yet: its session has not been saved",
  unknownHost: "will not be restored: we know no command that resumes this host",
  oldHerdr: "will not be restored: Herdr before 0.9.2 restores only a plainly started Pi",
} as const;

export const RESTORED = {
  byCommand: "will be restored as it was started, by Herdr 0.9.2 and later",
  byHerdr: "will be restored by Herdr itself, as a plainly started Pi",
  byBuiltIn: "is restored by Atomic's built-in reporter, whose command we cannot check",
} as const;

export type Reason = keyof typeof NOT_RESTORED;

export type RestoreWords = (typeof NOT_RESTORED)[Reason] | (typeof RESTORED)[keyof typeof RESTORED];

export interface Refusal {
  refused: Reason;
}
