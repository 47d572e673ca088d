/** The passages that still say what the graph does, where the code now says otherwise. */

import type { ChangedValue, FoundChange } from "../../../../lib/changes/change.ts";
import { catalogueOf, type DocumentChoice } from "../../../../lib/documents/catalogue.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import type { Finding, OutdatedPassage } from "../../result.ts";
import { replacedIn } from "./edits.ts";
import { inOrder, pagesOf } from "./page.ts";
import { lostRouteOf, routePassagesIn } from "./routes.ts";
import { subjectsOf } from "./subject.ts";
import { ValueSearch } from "./values.ts";

/** The passages that drifted constants and validation rules, and stale routes, have made false. */
export async function outdatedByDrift(
  findings: readonly Finding[],
  { tree, documents }: { tree: FileTree; documents?: DocumentChoice },
): Promise<OutdatedPassage[]> {
  const changes = findings.map(changeOf);
  const routes = changes.flatMap((change) => lostRouteOf(change) ?? []);
  const values = new ValueSearch(changes.flatMap((change) => {
    const lines = change.values?.length ? tree.read(change.path)?.split("\n") ?? [] : [];
    return subjectsOf(change, lines);
  }));
  if (values.subjects.length + routes.length === 0) return [];
  const passages: OutdatedPassage[][] = [];
  for (const page of pagesOf(tree, (await catalogueOf(tree, documents)).documents)) {
    passages.push(await routePassagesIn(page, routes));
    await values.read(page);
  }
  return inOrder([values.passages(tree), ...passages].flat());
}

function changeOf({ extractor, name, path, line, before, after }: Finding): FoundChange {
  const place = { level: "rule", name, path, line: line ?? 1, breaking: false, weight: 1 } as const;
  if (extractor === "api-paths") {
    return { ...place, kind: "route", before: name, after: null, summary: `\`${name}\` is gone.` };
  }
  return {
    ...place,
    kind: extractor === "validation-rules" ? "validation" : "constant",
    before,
    after,
    summary: `\`${name}\` differs from the graph.`,
    values: valuesBetween(before ?? "", after ?? "").map(({ key, ...value }) => (
      { ...value, names: [...key ? [key] : [], ...name.split(".").reverse()] }
    )),
  };
}

/** A fact's wording is stable, so its two versions differ in their values alone, or in members. */
function valuesBetween(
  before: string,
  after: string,
): (Omit<ChangedValue, "names"> & { key?: string })[] {
  const [olds, nows] = [before, after].map((text) => text.replaceAll("`", " ").split(/[,;] /));
  if (olds.length === nows.length) {
    const replaced = olds.flatMap((old, index) =>
      replacedIn(old, nows[index]).map(({ at, ...value }) => (
        { ...value, key: /(\w+):? ?$/.exec(nows[index].slice(0, at).replace(/.* is +$/, ""))?.[1] }
      ))
    );
    if (replaced.length > 0) return replaced;
  }
  const staying = new Set(after.match(/\w[\w-]*/g));
  return (before.match(/[a-z][\w-]*/gi) ?? []).filter((it) => !staying.has(it))
    .map((before) => ({ before }));
}
