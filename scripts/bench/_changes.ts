/** Edits and history for a copy of a real tree. */

import { join } from "node:path";
import { walkProject } from "../../lib/files/walk.ts";
import { roleOf } from "../../lib/languages/table.ts";

const CHANGED_FILES = 10;

/** Changes a number in each of ten source files, spread evenly over the project. */
export function changeRules(root: string): void {
  const number = /(?<=[<>=(,:] )\d+\b/;
  const read = (path: string): string => Deno.readTextFileSync(join(root, path));
  const paths = walkProject(root, { extensions: [".ts"] }).files.map(({ path }) => path)
    .filter((path) => roleOf(path) === "source" && number.test(read(path)));
  for (let at = 0; at < CHANGED_FILES; at++) {
    const path = paths[Math.floor((at + 0.5) * paths.length / CHANGED_FILES)];
    Deno.writeTextFileSync(join(root, path), read(path).replace(number, (it) => `${+it + 7}`));
  }
}

/** Adds commits to `main`. `edit` gives what each does, in the words of `git fast-import`. */
export async function lengthenHistory(
  root: string,
  commits: number,
  edit: (at: number) => string = () => "",
): Promise<void> {
  const commit = (at: number): string =>
    `commit refs/heads/main\ncommitter bench <bench@example.com> ${2e9 + at} +0000\ndata 0\n` +
    (at === 0 ? "from refs/heads/main^0\n" : "") + edit(at);
  const importer = new Deno.Command("git", {
    args: ["fast-import", "--quiet"],
    cwd: root,
    stdin: "piped",
  }).spawn();
  const stream = Array.from({ length: commits }, (_, at) => commit(at)).join("\n");
  await new Blob([stream]).stream().pipeTo(importer.stdin);
  await importer.status;
}
