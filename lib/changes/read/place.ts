/** Where reading has got to, and how it records what it finds there. */
import type { Call, Declaration, Entry, Func, Node, Span } from "../../model/form.ts";
import { is, ownName, resultName } from "../../model/nodes.ts";
import type { ChangeKind } from "../change.ts";
import { namesIn, spanOf } from "../expressions.ts";
import { type Owner, type Part, type Site, type Sort, titleByFile, titleOf } from "../part.ts";
import { isEntryPoint } from "../vocabulary.ts";

/** The readers of what may be nested in anything. They are handed down, since they call each other. */
export interface Readers {
  declaration(node: Declaration, place: Place): void;
  function(node: Func, place: Place, isPassing: boolean): void;
  statement(node: Node, place: Place): void;
  value(node: Node, place: Place): void;
  entry(entry: Entry, place: Place): void;
  inside(node: Node, place: Place): void;
}

/** What encloses the node that is being read. */
export interface Place {
  read: Readers;
  owner: Owner;
  /** Every owner of the file so far. */
  owners: Map<string, Owner>;
  /** The kind of what is written here, unless it shows itself to be another. */
  kind: ChangeKind;
  /** The types that the file's request handlers take or give. */
  exchanged: ReadonlySet<string>;
  path: readonly string[];
  /** Those of `path` that are calls. */
  calls?: readonly string[];
  /** The nearest code that has a span, since literals have none. */
  span: Span;
  /** The site that parts join. Without one, each makes its own. */
  site?: Site;
  entries?: readonly Span[];
  isVariable?: boolean;
  /** Which argument this is, or under which `case` it stands. */
  place?: string;
  arity?: number;
  inMarkup?: boolean;
  /** The namespaces and types round it. */
  scope?: string;
}

/** The sort of a value in the kinds that declare things, whose parts share a site. */
const DECLARED: Partial<Record<ChangeKind, Sort>> = {
  query: "clause",
  validation: "facet",
  schema: "facet",
  guard: "facet",
  payload: "field",
};

const LITERAL = /("[^"\n]*"|'[^'\n]*'|[^\s,)]*)/;

/** Whether values here are the terms of a query, a validator, a column, a guard or a payload. */
export function isDeclaring(place: Place): boolean {
  return place.kind in DECLARED;
}

/** `place`, with a new site over `span`. */
export function withSite(place: Place, span: Span, kind = place.kind): Place & { site: Site } {
  const { owner, path, calls, inMarkup } = place;
  const site = { kind, owner, span, path, calls, inMarkup, parts: [] };
  return { ...place, kind, span, site, entries: undefined };
}

/** `place`, one key or call further in. */
export function inside(place: Place, name: string, span = place.span): Place {
  const path = name === "" ? place.path : [...place.path, name];
  return { ...place, path, span, isVariable: false, arity: undefined };
}

/** The place of what a new function, type or value holds. Overloads share one owner. */
export function withOwner(place: Place, name: string, isFunction: boolean): Place {
  const parent = place.owner;
  const qualified = parent.name === "" ? name : `${parent.name}.${name}`;
  const owner = place.owners.get(qualified) ?? {
    name: qualified,
    shortName: ownName(name),
    title: parent.name === "" && isFunction && isEntryPoint(name)
      ? titleByFile(name, parent.source)
      : titleOf(parent, name.split("."), place.calls),
    scope: place.scope,
    source: parent.source,
    parent,
    isFunction,
    locals: new Map(),
    parts: [],
  };
  place.owners.set(qualified, owner);
  const { read, owners, exchanged, kind, span, scope } = place;
  return { read, exchanged, owner, owners, kind, path: [], span, scope };
}

/** Records `node` as a part. */
export function record(place: Place, node: Node, details: Partial<Part> = {}): void {
  const site = place.site ?? withSite(place, place.span).site;
  const { path, span, isVariable, entries } = place;
  const sort = DECLARED[place.kind] ?? "value";
  const part: Part = {
    sort,
    site,
    node,
    span,
    path,
    isVariable,
    entries,
    place: place.place,
    arity: place.arity,
    ...details,
  };
  site.parts.push(part);
  place.owner.parts.push(part);
}

/** `place`, moved to `node` if that has a span. */
export function at(place: Place, node: Node): Place {
  return { ...place, span: spanOf(node, place.span) };
}

/** Notes the names that `pattern` binds. `value` is what a single name is given. */
export function declareLocals(
  pattern: Node,
  { owner }: Place,
  isPassing: boolean,
  value?: Node,
): void {
  for (const name of namesIn(pattern)) {
    const known = owner.locals.get(name);
    const isSole = known === undefined &&
      (is(pattern, "name") || name === resultName(pattern, value));
    owner.locals.set(name, {
      isPassing: isPassing && (known?.isPassing ?? true),
      value: isSole ? value : undefined,
    });
  }
}

/** The keyword arguments of `call` as entries. They have no spans, so each is looked for. */
export function keywordsOf(call: Call | undefined, { owner }: Place): Entry[] {
  if (!call?.named) return [];
  let from = spanOf(call.callee, call).end ?? 0;
  return call.named.map(([key, value]) => {
    const rest = owner.source.text.slice(from, call.end);
    const found = new RegExp(`:?\\b${RegExp.escape(key)}\\s*[:=]>?\\s*${LITERAL.source}`).exec(
      rest,
    );
    if (!found) return { key, value };
    const start = from + found.index;
    from = spanOf(value, { end: start + found[0].length }).end!;
    return { key, value, start, end: from };
  });
}
