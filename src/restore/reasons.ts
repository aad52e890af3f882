// Whether an agent will be restored, in the fixed words that `/herdr-reporter` and the log use.

export const NOT_RESTORED = {
  confined: "will not be restored: its permissions differ from Herdr's, as in a sandbox or under sudo",
  unchecked: "will not be restored: the reporter cannot tell whether it runs in a sandbox",
  nested: "will not be restored: it runs in another terminal inside the pane, such as tmux",
  notOnPath: "will not be restored: its program is not on the PATH, or was started by a runner such as npx",
  flagValue:
    "will not be restored: it was started with an unknown flag followed by a value or a prompt, which may be a secret",
  flagLoosens: "will not be restored: it was started with a flag whose name suggests that it lifts a restriction",
  flagUnknown: "will not be restored: it was started with a flag that the reporter does not know",
  password: "will not be restored: one of its flags has a URL with a login or a query, which may be a secret",
  needsEnv: "will not be restored: it needs an environment variable, which Herdr cannot set on Windows",
  misread:
    "will not be restored: the command to start it has a character, such as a quote, that some shells would misread",
  tooLong: "will not be restored: the command to start it is too long for Herdr to type into a new shell",
  unsaved: "will not be restored yet: its session has not been saved",
  unknownHost: "will not be restored: the reporter knows no command that resumes its session",
  oldHerdr: "will not be restored: Herdr before 0.9.2 restores only a Pi that was started with no special flags",
} as const;

export const RESTORED = {
  byCommand: "will be restored as it was started, by Herdr 0.9.2 and later",
  byHerdr: "will be restored by Herdr itself, as a Pi with no special flags",
  byBuiltIn: "is restored by Atomic's built-in reporter, whose command this extension cannot check",
} as const;

export type Reason = keyof typeof NOT_RESTORED;

export type RestoreWords = (typeof NOT_RESTORED)[Reason] | (typeof RESTORED)[keyof typeof RESTORED];

export interface Refusal {
  refused: Reason;
}
