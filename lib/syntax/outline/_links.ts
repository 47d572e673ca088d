import { MAX_LINKS, SourceRefused } from "../limits.ts";
import type { Syntax } from "../tree/syntax.ts";
import { countBelow } from "./_lines.ts";
import { findMentions } from "./_mentions.ts";
import type { Names } from "./_names.ts";
import type { Link, Site } from "./_site.ts";

/** Fills in the links of each site. Owners must come before their members. */
export function linkSites(sites: readonly Site[], root: Syntax, names: Names): void {
  for (const { nameNode } of sites) if (nameNode) nameNode.declares = true;
  // Code outside declarations, which is most of a test file, needs no looking up.
  const declaredAt = sites.map(({ node }) => node.start).sort((a, b) => a - b);
  const statements = root.children.filter(({ start, end }) =>
    countBelow(declaredAt, start) < countBelow(declaredAt, end)
  );
  const mentions = findMentions(statements, names.dialect.scoping);
  const starts = mentions.map((words) => words[0].start);
  const resolved = new Array<Link | undefined>(mentions.length);
  let links = 0;
  const namesPerNode = new Map<Syntax, number>();
  // Members first, so that each mention is looked up from its innermost declaration.
  for (const site of sites.toReversed()) {
    for (const { start, end } of site.parts) {
      for (let at = countBelow(starts, start); at < starts.length && starts[at] < end; at++) {
        site.links.push(resolved[at] ??= names.lookUp(mentions[at], site));
      }
    }
    // Names declared together, as in `const { a, b } = c`, each depend on all the others.
    const companions = namesPerNode.get(site.node) ?? 0;
    namesPerNode.set(site.node, companions + 1);
    links += site.links.length + companions;
    if (links > MAX_LINKS) throw SourceRefused.tooEntangled();
  }
}
