// Vitest resolves `import("@bastani/atomic")` to this file, whose exports `playAtomic` sets. Real hosts never load it.

import { onCleanup } from "./scratch.ts";

export let VERSION, AgentSession, SettingsManager, sessionScopedExtensionState;

export function playAtomic(exports) {
  ({ VERSION, AgentSession, SettingsManager, sessionScopedExtensionState } = exports);
  if (VERSION) onCleanup(() => playAtomic({}));
}
