/**
 * Replays a real application's history against atoms that were written at an old commit, and scores
 * the flags. Each commit is one pull request, after which its flags are reviewed.
 *
 *     deno run -A scripts/eval/knowl_flags.ts scripts/eval/knowl_flags/NAME.jsonl CLONE [--show]
 *
 * The file's first line gives the start and the number of commits, and each other line an atom.
 * `falseAt` is its label: the commit that made it untrue, where it is then retired. An atom whose
 * evidence has all gone is retired too, since nobody is there to point it at the new code.
 * @module
 */

import { join } from "node:path";
import { type AtomDraft, type Candidate, initKnowl } from "../../skills/knowl/mod.ts";
import { exitWithUsage, scratchFolder } from "../_script.ts";

interface Labelled extends Omit<AtomDraft, "category"> {
  key: string;
  falseAt?: string;
}

function git(cwd: string, ...args: string[]): string {
  const { success, stdout, stderr } = new Deno.Command("git", { args, cwd }).outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout).trim();
}

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${Math.round(100 * part / (whole || 1))}%)`;
}

const [file, clone, show] = Deno.args;
if (clone === undefined) exitWithUsage("knowl_flags.ts ATOMS.jsonl CLONE [--show]");
const [{ start, commits: length }, ...rows] = Deno.readTextFileSync(file).trim().split("\n")
  .map((line) => JSON.parse(line));

using scratch = scratchFolder();
const root = join(scratch.path, "project");
git(".", "clone", "--quiet", "--shared", "--no-checkout", clone, root);
const commits = git(root, "rev-list", "--first-parent", "--reverse", `${start}..HEAD`).split("\n");
git(root, "checkout", "--quiet", start);
using knowl = initKnowl(root);
const active = new Map<string, Labelled>();
for (const atom of rows as Labelled[]) {
  active.set((await knowl.store({ category: "fact", ...atom })).id, atom);
}

const flags: (Candidate & { commit: string; isFalse: boolean })[] = [];
let madeFalse = 0;
for (const commit of commits.slice(0, length)) {
  git(root, "checkout", "--quiet", commit);
  const { candidates } = await knowl.pr("HEAD~1");
  const falsified = [...active].filter(([, { falseAt }]) => falseAt && commit.startsWith(falseAt))
    .map(([id]) => id);
  madeFalse += falsified.length;
  for (const candidate of candidates) {
    const { id, likelihood, causes } = candidate;
    const isFalse = falsified.includes(id);
    flags.push({ ...candidate, commit, isFalse });
    const evidence = (await knowl.show(id)).evidence.map(({ locator }) => locator);
    const { key } = active.get(id)!;
    if (show) console.log(JSON.stringify({ commit, key, likelihood, isFalse, evidence, causes }));
  }
  const reviewed = await knowl.reviewedAll(candidates.map(({ id }) => id));
  const lost = reviewed.filter(({ evidence }) =>
    evidence.length > 0 && evidence.every(({ state }) => state === "untracked")
  );
  for (const id of new Set([...falsified, ...lost.map(({ id }) => id)])) {
    await knowl.update(id, { status: "deprecated" });
    active.delete(id);
  }
}

const likely = flags.filter(({ likelihood }) => likelihood === "likely");
const [caught, caughtLikely] = [flags, likely].map((all) =>
  all.filter(({ isFalse }) => isFalse).length
);
const stopped = new Set(likely.map(({ commit }) => commit)).size;
console.error(`${rows.length} atoms, ${length} commits, ${flags.length} flags
made false and flagged:      ${share(caught, madeFalse)}
of those, as likely:         ${share(caughtLikely, caught)}
likely flags that are right: ${share(caughtLikely, likely.length)}
commits stopped by likely:   ${share(stopped, length)}`);
