import { quietly } from "../quiet.ts";
import { fieldsOf } from "../unchecked.ts";
import type { HostApi, HostModule } from "./api.ts";

export type Settings = (section: string, cwd: string) => Record<string, unknown>;

/** Reads one section of the host's settings. A host without `getSettings` has its files read by its own manager. */
export function settingsOf(pi: HostApi, { SettingsManager }: HostModule): Settings {
  function layers(cwd: string): unknown[] {
    if (pi.getSettings) return [pi.getSettings()];
    const manager = SettingsManager?.create(cwd);
    return [manager?.getGlobalSettings(), manager?.getProjectSettings()];
  }
  return (section, cwd) =>
    Object.assign({}, ...(quietly(() => layers(cwd)) ?? []).map((layer) => fieldsOf(fieldsOf(layer)[section])));
}
