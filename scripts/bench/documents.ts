/**
 * Times the search of documents in a copy of a real tree: `--since` with many pages, and
 * `--check-references` with a long history.
 *
 *     deno run -A scripts/bench/documents.ts TREE
 * @module
 */

import { join } from "node:path";
import { walkProject } from "../../lib/files/walk.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";
import { changeRules, lengthenHistory } from "./_changes.ts";
import { type Cost, measure, reportMemory, reportRatio, timeLorekit } from "./_harness.ts";
import { commitAll, copyAsRepository, git, letFilesSettle } from "./_knowl_project.ts";

const PAGES = 3000;
const COMMITS = 10_000;
const SECTIONS = 8;

/** Pages of 2 KB with the project's own words and paths, small numbers, and names of nothing. */
function writePages(root: string, { count, paths }: { count: number; paths: string[] }): void {
  for (let page = 0; page < count; page++) {
    const sections = Array.from({ length: SECTIONS }, (_, section) => {
      const at = page * SECTIONS + section;
      const path = paths[at * 31 % paths.length];
      const topic = path.split(/[/.-]/).slice(-4, -1).join(" ");
      return `## ${topic}\n\nThe ${topic} step takes up to ${at % 60} items, and keeps each for ` +
        `${at % 30} days. It is in \`${path}\`; call \`yourHandler${at % 100}\` from it.\n`;
    });
    const folder = join(root, "manual", String(page % 100));
    Deno.mkdirSync(folder, { recursive: true });
    Deno.writeTextFileSync(join(folder, `${page}.md`), sections.join("\n"));
  }
}

/** Every commit but the last rewrites a file, and the last puts all back and deletes one. */
function rewriting(root: string, paths: string[]): (at: number) => string {
  const write = (path: string, comment = ""): string => {
    const text = Deno.readTextFileSync(join(root, path)) + comment;
    return `M 644 inline ${path}\ndata ${new Blob([text]).size}\n${text}\n`;
  };
  return (at) =>
    at < COMMITS - 1
      ? write(paths[at % paths.length], `// ${at}\n`)
      : `${paths.map((path) => write(path)).join("")}D ${paths[0]}\n`;
}

async function documentedCopy(
  to: string,
  { pages, isOld }: { pages: number; isOld?: boolean },
): Promise<string> {
  copyAsRepository(tree, to);
  const paths = walkProject(to, { extensions: [".ts"] }).files.map(({ path }) => path);
  writePages(to, { count: pages, paths });
  commitAll(to);
  if (isOld) await lengthenHistory(to, COMMITS, rewriting(to, paths));
  git(to, "reset", "--quiet", "--hard");
  git(to, "gc", "--quiet");
  if (!isOld) changeRules(to);
  return to;
}

function pipeline(cwd: string, ...flags: string[]): Promise<Cost> {
  return timeLorekit(["knowledge-pipeline", "--json", "--no-write", ...flags], { cwd });
}

const [tree] = Deno.args;
if (tree === undefined) exitWithUsage("documents.ts TREE");

using scratch = scratchFolder();
const some = await documentedCopy(join(scratch.path, "some"), { pages: PAGES });
const many = await documentedCopy(join(scratch.path, "many"), { pages: 10 * PAGES });
const old = await documentedCopy(join(scratch.path, "old"), { pages: PAGES / 10, isOld: true });
await letFilesSettle();

const costs = await measure({
  cold: () => pipeline(old),
  since: () => pipeline(some, "--since", "HEAD"),
  sinceMany: () => pipeline(many, "--since", "HEAD"),
  references: () => pipeline(old, "--check-references"),
});
const rows = [
  ["--since, 3,000 pages", costs.since, costs.cold, "a cold run", 0.5],
  ["--since, 30,000 pages", costs.sinceMany, costs.since, "3,000 pages", 12],
  ["--check-references, 10,000 commits", costs.references, costs.cold, "a cold run", 2],
] as const;
for (const [name, cost, baseline, baselineName, target] of rows) {
  reportRatio(name, { cost, baseline, baselineName, target });
}
reportMemory("--since, 3,000 pages", costs.since, 500);
