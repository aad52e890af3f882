// What `import("@bastani/atomic")` gives source that vitest loads. A real host's loader never sees this file.

import { onCleanup } from "./scratch.ts";

export let VERSION, AgentSession, SettingsManager, sessionScopedExtensionState;

export function playAtomic(exports) {
  ({ VERSION, AgentSession, SettingsManager, sessionScopedExtensionState } = exports);
  if (VERSION) onCleanup(() => playAtomic({}));
}
