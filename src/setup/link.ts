// Our link in an extensions folder, and the folders that had to be made for it.

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { PACKAGE_NAME, ROOT } from "../installation.ts";

/** This file names the topmost folder that setup made, so that `remove` can take out those and no others. */
const noteBeside = (link: string): string => join(dirname(link), `.${PACKAGE_NAME}-made`);

export function makeLink(link: string): void {
  const topmost = mkdirSync(dirname(link), { recursive: true });
  if (topmost) writeFileSync(noteBeside(link), topmost);
  symlinkSync(ROOT, link);
}

export function removeLink(link: string): void {
  rmSync(link);
  if (!existsSync(noteBeside(link))) return;
  const topmost = readFileSync(noteBeside(link), "utf8");
  rmSync(noteBeside(link));
  for (let folder = dirname(link); readdirSync(folder).length === 0; folder = dirname(folder)) {
    if (folder !== topmost && !folder.startsWith(`${topmost}/`)) return;
    rmdirSync(folder);
  }
}
