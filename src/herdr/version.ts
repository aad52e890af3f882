/** Compares dotted numbers. A suffix such as `-preview.7` is ignored. */
export function isAtLeast(version: string, minimum: string): boolean {
  const [release = ""] = version.match(/^\d+(\.\d+)*/) ?? [];
  return release.localeCompare(minimum, "en", { numeric: true }) >= 0;
}
