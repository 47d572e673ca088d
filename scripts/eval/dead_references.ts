/**
 * Measures `--check-references` against git itself.
 *
 *     deno run -A scripts/eval/dead_references.ts <clone>...
 *
 * A code span or link in a document has *rotted* if it is a path or a word that the commit
 * which `git blame` gives for its line has, outside Markdown, and that `HEAD` lacks. Those that are
 * not reported are printed as misses. Every report is printed too, for a reader to judge.
 * @module
 */
import { posix } from "node:path";
import { catalogueOf } from "../../lib/documents/catalogue.ts";
import { workingTree } from "../../lib/source/working_tree.ts";
import { checkReferences } from "../../skills/knowledge-pipeline/detect/outdated/references/check.ts";
import { exitWithUsage } from "../_script.ts";

interface Mention {
  path: string;
  line: number;
  name: string;
}

const NAME = /(?:`|\]\((?:mdc:)?)([\w@./[\]-]{4,}?)\/?(?:\(\))?[`)]/g;

function git(root: string, ...args: string[]): string[] {
  const { stdout } = new Deno.Command("git", { args, cwd: root }).outputSync();
  return new TextDecoder().decode(stdout).split("\n");
}

function mentionsIn(path: string, text: string): Mention[] {
  return text.split("\n").flatMap((written, index) =>
    [...written.matchAll(NAME)].map(([, name]) => ({ path, line: index + 1, name }))
  );
}

/** The mentions by the commit that wrote their line. */
function blamed(root: string, mentions: readonly Mention[]): Map<string, Mention[]> {
  const blames = new Map([...new Set(mentions.map(({ path }) => path))]
    .map((path) => [path, git(root, "blame", "-sl", "--root", "--first-parent", "--", path)]));
  return Map.groupBy(mentions, ({ path, line }) => blames.get(path)![line - 1].slice(0, 40));
}

/** Those of `mentions` that `commit` has as a path, or the end of one, or as a word of its code. */
function resolvedAt(root: string, commit: string, mentions: readonly Mention[]): Set<Mention> {
  const files = git(root, "ls-tree", "-rt", "--name-only", commit).map((it) => `/${it}\n`).join("");
  const words = [...new Set(mentions.map(({ name }) => name))].filter((name) => /^\w+$/.test(name));
  const found = new Set(
    words.length > 0
      ? git(
        root,
        "grep",
        "-IPoh",
        `\\b(?:${words.join("|")})\\b`,
        commit,
        "--",
        ":!*.md",
        ":!*.md[cx]",
      )
      : [],
  );
  return new Set(
    mentions.filter(({ name, path }) =>
      found.has(name) || files.includes(`/${name.replace(/^[@.]?\//, "")}\n`) ||
      files.includes(`/${posix.join(posix.dirname(path), name)}\n`)
    ),
  );
}

if (Deno.args.length === 0) exitWithUsage("dead_references.ts <clone>...");
for (const root of Deno.args.map((folder) => Deno.realPathSync(folder))) {
  const tree = workingTree(root);
  const { documents } = await catalogueOf(tree);
  const mentions = documents.filter(({ role }) => role === "instructions" || role === "guide")
    .flatMap(({ path }) => mentionsIn(path, tree.read(path) ?? ""));
  const alive = resolvedAt(root, "HEAD", mentions);
  const rotted = [...blamed(root, mentions.filter((it) => !alive.has(it)))]
    .flatMap(([commit, own]) => [...resolvedAt(root, commit, own)]);
  const { passages, remarks } = await checkReferences(root);
  const missed = rotted.filter((it) =>
    !passages.some(({ path, line }) => path === it.path && line === it.line)
  );
  for (const { path, line, reason, text } of passages) {
    console.log(`  ${path}:${line} ${reason}\n      ${text.replace(/ +/g, " ").slice(0, 160)}`);
  }
  for (const { path, line, name } of missed) console.log(`  MISSED ${path}:${line} ${name}`);
  const found = `${rotted.length - missed.length} of ${rotted.length} rotted references found`;
  console.log(
    [`${posix.basename(root)}: ${passages.length} passages, ${found}`, ...remarks].join(". "),
  );
}
