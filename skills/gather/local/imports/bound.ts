/** Imports as the binder reads them: through index files, and never in a string or a comment. */

import { languageOf, lookupAt } from "../../../../lib/languages/table.ts";
import { Binder, type Meaning, type Place } from "../../../../lib/model/binder.ts";
import { namedIn } from "../../../../lib/model/declarations.ts";
import type { Node } from "../../../../lib/model/form.ts";
import { childrenOf, has, is, isScalar, lastName, qualify } from "../../../../lib/model/nodes.ts";
import { sourcesOf } from "../../../../lib/model/sources.ts";
import type { Corpus } from "../corpus.ts";
import type { Link } from "./links.ts";

/** About a third of a second for a parser that has just started. */
const PARSED_CHARACTERS = 400_000;

/**
 * The links that start or end at a `wanted` file, by the file that they start at. It has only the
 * files that there was time for: the wanted ones, their likely `importers`, and whoever names them.
 */
export async function boundLinks(
  corpus: Corpus,
  { wanted, importers }: { wanted: ReadonlySet<string>; importers: readonly string[] },
): Promise<Map<string, Link[]>> {
  const languages = new Set(wanted.values().map(languageOf));
  const files = corpus.files.map(({ path }) => path).filter((it) => languages.has(languageOf(it)));
  let allowance = PARSED_CHARACTERS;
  const read = (path: string): string | undefined => {
    if (languageOf(path)) allowance -= corpus.read(path)?.length ?? 0;
    return allowance > 0 ? corpus.read(path) : undefined;
  };
  const binder = new Binder(await sourcesOf({ list: () => files, read }));
  const names = [...wanted].flatMap((path) => namesPassedOn(binder, path));
  const naming = files.filter((path) => names.some((name) => corpus.text(path).includes(name)));

  const bound = new Map<string, Link[]>();
  const others = [...naming, ...importers].filter((path) => !wanted.has(path));
  for (const from of new Set([...wanted, ...others])) {
    const module = binder.sources.module(from);
    const links = [...linksFrom(binder, { from, wanted })]
      .filter(({ to }) => to !== from && (wanted.has(from) || wanted.has(to)));
    if (allowance <= 0) break;
    if (!module || module.damaged.length > 0) continue;
    bound.set(from, [...Map.groupBy(links, ({ to }) => to).values()].map(([first]) => first));
  }
  return bound;
}

/** The names by which a file may be reached through another, in an import that does not name it. */
function namesPassedOn({ sources }: Binder, path: string): string[] {
  const body = lookupAt(path).passesImportsOn ? sources.module(path)?.body : undefined;
  return namedIn(body ?? []).filter((it) => has(it, "exported")).map(({ name }) => name);
}

function* linksFrom(
  binder: Binder,
  { from, wanted }: { from: string; wanted: ReadonlySet<string> },
): Generator<Link> {
  const { imports = [], body = [] } = binder.sources.module(from) ?? {};
  const { namespaced } = lookupAt(from);
  for (const { specifier, names, wildcard, line } of imports) {
    // Opening a namespace uses nothing in it yet.
    if (namespaced && wildcard) continue;
    for (const name of names.length > 0 ? names : [undefined]) {
      const imported = name?.imported === "*" ? undefined : name?.imported;
      const named = binder.sources.resolve(from, specifier, imported);
      const homes = imported
        ? homesOf(binder.member({ kind: "module", importer: from, specifier }, imported))
        : [];
      // A file that only passes the name on matters if it is one of the best.
      const targets = homes.length > 0
        ? [...homes, ...named.filter((it) => wanted.has(it))]
        : named;
      yield* targets.map((to) => ({ from, line, to }));
    }
  }
  if (namespaced) { for (const node of body) yield* typesUsed(binder, node, { path: from }); }
}

/** Where names are global, to write a type's name is to import it. */
function* typesUsed(binder: Binder, node: Node, place: Place): Generator<Link> {
  if (isScalar(node)) return;
  const isType = (is(node, "name") || is(node, "access")) && /^\p{Lu}/u.test(lastName(node));
  const meaning = isType ? binder.resolve(node, place) : undefined;
  const types = Array.isArray(meaning)
    ? meaning.filter(({ declaration }) => declaration.members)
    : [];
  if (types.length > 0) {
    return yield* types.map(({ path }) => ({ from: place.path, line: node.line ?? 1, to: path }));
  }
  const isScope = is(node, "declaration") && node.members;
  const inner = isScope ? { ...place, scope: qualify(place.scope, node.name) } : place;
  for (const child of childrenOf(node)) yield* typesUsed(binder, child, inner);
}

function homesOf(meaning: Meaning | undefined): string[] {
  return Array.isArray(meaning) ? meaning.map(({ path }) => path) : [];
}
