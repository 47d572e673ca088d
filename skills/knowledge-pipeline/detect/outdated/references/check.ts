/** `--check-references`: what the documents name and the project no longer has. */

import { catalogueOf, type DocumentChoice } from "../../../../../lib/documents/catalogue.ts";
import { InputError } from "../../../../../lib/errors.ts";
import { isIgnored } from "../../../../../lib/files/walk.ts";
import type { Repository } from "../../../../../lib/git/objects.ts";
import { resolveRevision } from "../../../../../lib/git/revisions.ts";
import { repositoryOf } from "../../../../../lib/source/since.ts";
import { prefixOf, workingTree } from "../../../../../lib/source/working_tree.ts";
import { counted } from "../../../../../lib/terminal/text.ts";
import { inOrder, type Outdated, pagesOf } from "../page.ts";
import { type Citation, citationsOf, ReferenceCheck } from "./dead.ts";
import { History } from "./history.ts";
import { passageOf } from "./passages.ts";

const NO_HISTORY = "There is no git history to tell a rotted reference from a placeholder, " +
  "so only broken links between pages and missing npm scripts are reported";

/** The dead references of the project at `root`, with remarks on how far back it looked. */
export async function checkReferences(
  root: string,
  choice?: DocumentChoice,
): Promise<Outdated & { remarks: string[] }> {
  const repository = repositoryOf(root);
  const tree = workingTree(root, { repository });
  const { documents, leftOut } = await catalogueOf(tree, choice);
  const citations: Citation[][] = [];
  for (const page of pagesOf(tree, documents)) citations.push(await citationsOf(page));

  const check = new ReferenceCheck({ tree, isIgnored: (path) => isIgnored(root, path) });
  const unresolved = check.unresolved(citations.flat());
  const history = repository && historyOf(repository, root);
  const rotted = history && unresolved.length > 0
    ? await check.dead(unresolved, history.pastOf(unresolved, tree))
    : [];
  const explained = new Set(rotted.map(({ citation }) => citation));
  const dead = [...rotted, ...check.certain(unresolved.filter((it) => !explained.has(it)))];
  const passages = inOrder(dead.map((it) => passageOf(it, null)));
  return { passages, leftOut, remarks: history ? remarksOn(history) : [NO_HISTORY] };
}

/** Nothing if there is no commit yet. */
function historyOf(repository: Repository, root: string): History | undefined {
  try {
    return new History(repository, resolveRevision(repository, "HEAD"), prefixOf(repository, root));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function remarksOn({ commits, isCut, isPartial }: History): string[] {
  if (isCut && commits.length === 1) return [`${NO_HISTORY}; run "git fetch --unshallow" for more`];
  const date = new Date(commits.at(-1)!.time * 1000).toISOString().slice(0, 10);
  const reach = `Looked back ${counted(commits.length, "commit")} of history, to ${date}`;
  if (isPartial) return [`${reach}, and searched only a part of their files for names`];
  return isCut ? [reach] : [];
}
