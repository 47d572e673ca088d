/** Which atoms some rewritten files have undermined, and by which lines. */

import type { FileTree } from "../../../lib/source/file_tree.ts";
import type { Atom } from "../atoms/atom.ts";
import type { Cause } from "../causes/cause.ts";
import { textHash } from "../code/content.ts";
import { CodeVersion } from "../code/version.ts";
import { recordedOf } from "../evidence/depends_on.ts";
import { type Target, targetOf } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import type { Rewrite } from "./writes.ts";

export interface Harm {
  atom: Atom;
  cause: Cause;
}

/**
 * The likeliest first. A merely possible cause counts only where it is in the evidence itself: any
 * edit in a cited folder is such a cause, and so is any edit of a function that many others call.
 */
export async function harmsOf(
  store: Store,
  { atoms, rewrites }: { atoms: readonly Atom[]; rewrites: readonly Rewrite[] },
): Promise<Harm[]> {
  if (atoms.length === 0 || rewrites.length === 0) return [];
  const { workingTree } = await import("../../../lib/source/working_tree.ts");
  const disk = workingTree(Deno.realPathSync(store.root));
  const [before, after] = (["before", "after"] as const).map((side) =>
    new CodeVersion(overlaid(disk, new Map(rewrites.map((each) => [each.path, each[side]]))))
  );
  const paths = new Set(rewrites.map(({ path }) => path));
  const suspects: Atom[] = [];
  for (const atom of atoms) {
    if (await isTouched(atom, { before, after, paths })) suspects.push(atom);
  }
  if (suspects.length === 0) return [];
  const { findCauses } = await import("../causes/find.ts");
  const files = rewrites.map(({ path, ...texts }) => ({
    before: texts.before === undefined ? undefined : path,
    after: texts.after === undefined ? undefined : path,
  }));
  const causes = await findCauses(suspects, { before: before.tree, after: after.tree, files }, {
    outlines: { before: (path) => before.outline(path), after: (path) => after.outline(path) },
  });
  const harms = suspects.flatMap((atom, index) => {
    const cause = causes[index].find((it) => it.likelihood === "likely" || isInEvidence(it, atom));
    return cause ? { atom, cause } : [];
  });
  const rank = ({ cause }: Harm): number => Number(cause.likelihood !== "likely");
  return harms.sort((a, b) => rank(a) - rank(b));
}

/** Whether anything that the atom rests on differs. It spares binding names for all the others. */
async function isTouched(
  { evidence }: Atom,
  { before, after, paths }: { before: CodeVersion; after: CodeVersion; paths: Set<string> },
): Promise<boolean> {
  let isOnlyCited = true;
  for (const each of evidence) {
    const targets: Target[] = [targetOf(each) ?? [], recordedOf(each)].flat();
    for (const target of targets.filter(({ path }) => paths.has(path))) {
      isOnlyCited = false;
      const [old, now] = [await before.region(target, each), await after.region(target, each)];
      // Evidence from before dependencies were recorded may rest on anything in its file.
      if (old?.fingerprint !== now?.fingerprint || !each.dependsOn) return true;
    }
  }
  return isOnlyCited;
}

function isInEvidence({ path, via }: Cause, { evidence, source }: Atom): boolean {
  return via.length === 0 && source !== "knowledge-pipeline" &&
    evidence.some((each) => targetOf(each)?.path === path);
}

/** A tree with other texts for some files. A file without a text is not there. */
function overlaid(tree: FileTree, texts: ReadonlyMap<string, string | undefined>): FileTree {
  return {
    list: () =>
      [...new Set([...tree.list(), ...texts.keys()])]
        .filter((path) => !texts.has(path) || texts.get(path) !== undefined).sort(),
    read: (path) => texts.has(path) ? texts.get(path) : tree.read(path),
    contentId(path): string | undefined {
      const text = texts.get(path);
      return text !== undefined ? textHash(text) : texts.has(path) ? text : tree.contentId(path);
    },
  };
}
