// Bus payloads, log lines and socket replies can contain anything. These functions read them without trusting them.

export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" && /\S/.test(value) ? value : undefined;

/** The fields of a JSON object; none for any other text. */
export function parseFields(json: string): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(json));
  } catch {
    return {};
  }
}
