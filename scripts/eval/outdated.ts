/**
 * Measures how well `--since` names the documents that a change makes false.
 *
 *     deno run -A scripts/eval/outdated.ts values <clones folder> <cases.jsonl> [--show all|wrong]
 *     deno run -A scripts/eval/outdated.ts commits <clone> <count> [revision]
 *
 * `values` edits each documented value of a file in `documented_values/`, and counts how often its
 * document is named. The clones are named as their repositories. `commits` prints every passage
 * that is listed for the last `count` commits, for a reader to judge.
 * @module
 */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { InputError } from "../../lib/errors.ts";
import type { Repository } from "../../lib/git/objects.ts";
import { resolveRevision } from "../../lib/git/revisions.ts";
import type { FileTree, TreeChange } from "../../lib/source/file_tree.ts";
import { revisionTree } from "../../lib/source/revision_tree.ts";
import { repositoryOf } from "../../lib/source/since.ts";
import { compareTrees } from "../../lib/source/tree_change.ts";
import { findChanges } from "../../skills/knowledge-pipeline/detect/changes/find.ts";
import { outdatedByChange } from "../../skills/knowledge-pipeline/detect/outdated/by_change.ts";
import type { OutdatedPassage } from "../../skills/knowledge-pipeline/result.ts";
import { exitWithUsage } from "../_script.ts";

const Case = z.object({
  repo: z.string().transform((repo) => repo.split("/")[1]),
  commit: z.string(),
  path: z.string(),
  line: z.number(),
  before: z.string(),
  after: z.string(),
  document: z.string(),
});
type Case = z.infer<typeof Case>;

async function passagesOf(change: TreeChange): Promise<OutdatedPassage[]> {
  const changes = await findChanges(change, { unreadable() {} });
  return (await outdatedByChange(change, { changes })).passages;
}

function print({ path, line, text, reason }: OutdatedPassage): void {
  console.log(`    ${path}:${line} ${reason}\n        ${text.replace(/ +/g, " ").slice(0, 220)}`);
}

function edited(tree: FileTree, { path, line, before, after }: Case): TreeChange {
  const lines = tree.read(path)!.split("\n");
  const text = lines.with(line - 1, lines[line - 1].replace(before, () => after)).join("\n");
  const overlay: FileTree = {
    list: tree.list,
    read: (it) => it === path ? text : tree.read(it),
    contentId: (it) => it === path ? "edited" : tree.contentId(it),
  };
  return { before: tree, after: overlay, files: [{ before: path, after: path }] };
}

async function scoreValues(clones: string, file: string, show?: string): Promise<void> {
  const cases = Deno.readTextFileSync(file).trim().split("\n").map((it) =>
    Case.parse(JSON.parse(it))
  );
  let [named, listed] = [0, 0];
  for (const [repo, own] of Map.groupBy(cases, ({ repo }) => repo)) {
    const repository = repositoryOf(Deno.realPathSync(join(clones, repo)))!;
    const tree = revisionTree(repository, resolveRevision(repository, own[0].commit));
    const earlier = named;
    for (const it of own) {
      const passages = await passagesOf(edited(tree, it));
      const isNamed = passages.some(({ path }) => path === it.document);
      named += Number(isNamed);
      listed += passages.length;
      if (show !== "all" && (show !== "wrong" || isNamed)) continue;
      console.log(`${isNamed ? "named" : "MISSED"} ${repo} ${it.path}:${it.line} ${it.before}`);
      passages.forEach(print);
    }
    console.log(`${repo}: ${named - earlier} of ${own.length}`);
  }
  const share = (100 * named / cases.length).toFixed(1);
  console.log(`all: ${named} of ${cases.length} (${share}%), in ${listed} passages`);
}

async function listCommits(repository: Repository, count: number, from: string): Promise<void> {
  let commit = resolveRevision(repository, from);
  let after = revisionTree(repository, commit);
  let [seen, listed] = [0, 0];
  for (; seen < count && commit.parents.length > 0; seen++) {
    const parent = repository.commit(commit.parents[0]);
    const before = revisionTree(repository, parent);
    try {
      const passages = await passagesOf(compareTrees(before, after));
      if (passages.length > 0) console.log(commit.id.slice(0, 9));
      passages.forEach(print);
      listed += passages.length;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.log(`${commit.id.slice(0, 9)} cannot be compared: ${error.message}`);
    }
    [commit, after] = [parent, before];
  }
  console.log(`${listed} passages in ${seen} commits`);
}

const { positionals: [mode, folder, subject, from = "HEAD"], values: { show } } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { show: { type: "string" } },
});
if (mode === "values" && subject) await scoreValues(folder, subject, show);
else if (mode === "commits" && subject) {
  await listCommits(repositoryOf(Deno.realPathSync(folder))!, Number(subject), from);
} else exitWithUsage("outdated.ts values <clones folder> <cases.jsonl> | commits <clone> <count>");
