/** The project's own functions and constants that some lines of code use. */

import type { Binder, Found, Meaning, Place } from "../../../lib/model/binder.ts";
import { allDeclarations } from "../../../lib/model/declarations.ts";
import type { Compound, Declaration, Node } from "../../../lib/model/form.ts";
import {
  bareType,
  forEachChild,
  has,
  is,
  isScalar,
  lastName,
  operandsOf,
  qualify,
  walk,
} from "../../../lib/model/nodes.ts";
import { splitIdentifier } from "../../../lib/text/words.ts";

interface Context extends Place {
  /** The parameters and variables of the functions round the code. */
  locals: ReadonlyMap<string, Declaration | undefined>;
}

/** A declaration that is used. With a `key`, only that member of its value is. */
export interface Use extends Found {
  key?: string;
}

/** In order of their first use. Types are left out: only the members that are used count. */
export function usesOf(
  binder: Binder,
  { path, line, endLine }: { path: string; line: number; endLine: number },
): Use[] {
  const keys = new Map<Found, Set<string | undefined>>();
  const enter = (node: Node, context: Context, parent?: Compound, lineAbove = 0): void => {
    if (isScalar(node)) return;
    const own = node.line ?? lineAbove;
    // A declaration's line is that of its name, which its annotations may stand above.
    if (own > endLine && node.kind !== "declaration") return;
    for (const found of own >= line && own <= endLine ? meantBy(binder, node, context) : []) {
      const isMember = is(parent, "access") && found.declaration.declares === "value";
      keys.set(
        found,
        (keys.get(found) ?? new Set<string | undefined>()).add(isMember ? parent.name : undefined),
      );
    }
    const inner = within(node, context);
    forEachChild(node, (child) => enter(child, inner, node, own));
  };
  for (const node of binder.sources.module(path)?.body ?? []) {
    enter(node, { path, locals: new Map() });
  }
  return [...keys].flatMap(([found, used]) =>
    used.has(undefined) ? found : [...used].map((key) => ({ ...found, key }))
  );
}

function within(node: Compound, context: Context): Context {
  if (node.kind === "declaration" && (node.members || node.owner)) {
    return { ...context, scope: qualify(context.scope, node.owner ?? node.name) };
  }
  if (node.kind !== "function") return context;
  const locals = new Map(context.locals);
  for (const parameter of node.parameters) locals.set(parameter.name, parameter);
  walk([...node.parameters, ...node.body], (inner) => {
    if (inner.kind === "declaration" && !locals.get(inner.name)) locals.set(inner.name, inner);
    const pattern = is(inner, "declaration")
      ? inner.pattern
      : is(inner, "loop")
      ? inner.target
      : undefined;
    walk(pattern ?? null, (name) => void (is(name, "name") && locals.set(name.name, undefined)));
    return inner.kind !== "function";
  });
  return { ...context, locals };
}

function meantBy(binder: Binder, node: Compound, context: Context): Found[] {
  // A callback may be given by its name, as in `before_action :check_owner`.
  const named = is(node, "call") && context.locals.size === 0 && is(node.callee, "name")
    ? node.args.flatMap((name) => typeof name === "string" ? ownMember(binder, name, context) : [])
    : [];
  const meaning = meaningOf(binder, node, context);
  return [...named, ...Array.isArray(meaning) ? meaning : []].filter(({ declaration }) =>
    declaration.declares === "function" || declaration.declares === "enum" ||
    (declaration.declares === "value" && declaration.value !== undefined &&
      !has(declaration, "variant"))
  );
}

function ownMember(binder: Binder, name: string, place: Place): Found[] {
  const self = /^\w+[?!]?$/.test(name) ? binder.selfAt(place) : undefined;
  const member = self && binder.member(self, name);
  return Array.isArray(member) ? member.filter((it) => it.declaration.declares === "function") : [];
}

function meaningOf(binder: Binder, node: Node, context: Context): Meaning | undefined {
  if (is(node, "name")) {
    return context.locals.has(node.name) && !node.self ? undefined : binder.resolve(node, context);
  }
  if (!is(node, "access")) return undefined;
  const owner = meaningOf(binder, node.of, context);
  const direct = owner ? binder.member(owner, node.name) : binder.byFullName(node, context);
  if (direct || (owner && !Array.isArray(owner))) return direct;
  const type = typeOf(binder, { node: node.of, owner, context });
  return type && binder.member(type, node.name);
}

/** The class of a value: as declared, as constructed, or else the class that it is named after. */
function typeOf(
  binder: Binder,
  { node, owner, context }: { node: Node; owner?: Found[]; context: Context },
): Found[] | undefined {
  const classAt = (type: Node | undefined, place: Place): Found[] | undefined => {
    const plain = operandsOf(type, "?")?.[0] ?? type;
    const found = plain === undefined ? undefined : binder.resolve(bareType(plain), place);
    return Array.isArray(found) && found[0].declaration.members ? found : undefined;
  };
  const made = (value: Node | undefined): Node | undefined =>
    is(value, "call") ? value.callee : is(value, "table") ? value.type : undefined;
  if (is(node, "call")) return classAt(node.callee, context);
  const name = lastName(node);
  const declaration = owner?.[0].declaration ??
    (is(node, "name") ? context.locals.get(name) : injected(binder, node, context));
  const place = owner?.[0] ?? context;
  const namesake = splitIdentifier(name).map((word) => word[0].toUpperCase() + word.slice(1)).join(
    "",
  );
  return classAt(declaration?.type, place) ?? classAt(made(declaration?.value), place) ??
    (namesake === "" ? undefined : classAt({ kind: "name", name: namesake }, context));
}

/** The parameter of the constructor that a field such as `this.orders` comes from. */
function injected(binder: Binder, node: Node, place: Place): Declaration | undefined {
  if (!is(node, "access") || !is(node.of, "name") || !node.of.self) return undefined;
  const members = binder.selfAt(place)?.[0].declaration.members ?? [];
  return [...allDeclarations(members, place)]
    .flatMap(({ declaration }) =>
      has(declaration, "constructor") && is(declaration.value, "function")
        ? declaration.value.parameters
        : []
    )
    .find(({ name }) => name.replace(/^\$/, "") === node.name);
}
