/**
 * Scores `--since` on real commits that are labelled by whether they change a business rule.
 *
 *     deno run -A scripts/eval/rule_changes.ts <labels> <clones folder> [name...] [--show all|wrong]
 *
 * `<labels>` is a file of JSON lines, or a folder that holds one as `commits.jsonl`. The clones are
 * named as their repositories, and `name` picks some of them or single commits. A rule change is
 * *shown* if one of the first five rules is in one of its `paths` and quotes one of its `words`. Any
 * rule on a commit that is labelled `no` is *noise*.
 * @module
 */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import type { Change } from "../../lib/changes/change.ts";
import { locateGit } from "../../lib/git/location.ts";
import { Repository } from "../../lib/git/objects.ts";
import { resolveRevision } from "../../lib/git/revisions.ts";
import { revisionTree } from "../../lib/source/revision_tree.ts";
import { compareTrees } from "../../lib/source/tree_change.ts";
import { findChanges } from "../../skills/knowledge-pipeline/detect/changes/find.ts";
import { exitWithUsage } from "../_script.ts";

const Labelled = z.object({
  repo: z.string().transform((repo) => repo.split("/")[1]),
  commit: z.string(),
  label: z.enum(["yes", "no", "borderline"]),
  paths: z.array(z.string()).default([]),
  words: z.array(z.string()).default([]),
  description: z.string().default(""),
});
type Labelled = z.infer<typeof Labelled>;

const FIRST_RULES = 5;
const QUOTED_CHARACTERS = 600;

async function rulesOf(repository: Repository, commit: string): Promise<Change[]> {
  const [before, after] = [`${commit}^`, commit]
    .map((revision) => revisionTree(repository, resolveRevision(repository, revision)));
  const changes = await findChanges(compareTrees(before, after), {
    unreadable: ({ path, reason }) => console.error(`  ${commit.slice(0, 9)} ${path}: ${reason}`),
  });
  return changes.filter(({ level }) => level === "rule");
}

function isRight({ label, paths, words }: Labelled, rules: Change[]): boolean {
  if (label === "no") return rules.length === 0;
  return rules.slice(0, FIRST_RULES).some(({ path, name, before, after }) => {
    const texts = [name, before, after].map((text) => text?.slice(0, QUOTED_CHARACTERS) ?? "");
    return paths.includes(path) && words.some((word) => texts.some((text) => text.includes(word)));
  });
}

function print({ repo, commit, label, description }: Labelled, rules: Change[], right: boolean) {
  const verdict = label === "yes" ? (right ? "shown" : "missed") : right ? "silent" : "noise";
  console.log(`${verdict} ${repo} ${commit.slice(0, 9)} (${rules.length} rules) ${description}`);
  for (const { kind, path, line, summary, breaking } of rules.slice(0, FIRST_RULES)) {
    console.log(`    ${breaking ? "!" : " "} ${kind} ${path.split("/").at(-1)}:${line} ${summary}`);
  }
}

function score(name: string, results: { label: string; right: boolean }[]): string {
  const share = (label: string, right: boolean): string => {
    const all = results.filter((it) => it.label === label);
    const count = all.filter((it) => it.right === right).length;
    return `${count} of ${all.length} (${(100 * count / (all.length || 1)).toFixed(1)}%)`;
  };
  return `${name}: shown ${share("yes", true)}, noise ${share("no", false)}`;
}

const { positionals: [labels, clones, ...picked], values: { show } } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { show: { type: "string" } },
});
if (!clones) exitWithUsage("rule_changes.ts <labels> <clones folder> [name...] [--show all|wrong]");

const file = Deno.statSync(labels).isDirectory ? join(labels, "commits.jsonl") : labels;
const commits = Deno.readTextFileSync(file).trim().split("\n")
  .map((line) => Labelled.parse(JSON.parse(line)))
  .filter(({ repo, commit, label }) =>
    label !== "borderline" &&
    (picked.length === 0 || picked.some((name) => name === repo || commit.startsWith(name)))
  );
const results = [];
for (const [repo, cases] of Map.groupBy(commits, ({ repo }) => repo)) {
  const repository = new Repository(locateGit(join(clones, repo))!);
  for (const labelled of cases) {
    const rules = await rulesOf(repository, labelled.commit);
    const right = isRight(labelled, rules);
    if (show === "all" || (show === "wrong" && !right)) print(labelled, rules, right);
    results.push({ ...labelled, right });
  }
}
for (const [repo, own] of Map.groupBy(results, ({ repo }) => repo)) console.log(score(repo, own));
console.log(score("all", results));
