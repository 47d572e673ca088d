/**
 * What a module declares outside its functions.
 * @module
 */

import type { Language } from "../languages/language.ts";
import { lookupAt } from "../languages/table.ts";
import type { Declaration, Module, Node } from "./form.ts";
import { childrenOf, entryOf, has, is, lastName, operandsOf, operation, qualify } from "./nodes.ts";

/** Where code is written. */
export interface Place {
  path: string;
  /** The enclosing namespaces, types and functions, joined with dots. */
  scope?: string;
}

/** A declaration with the place that holds it. */
export interface Found extends Place {
  declaration: Declaration;
}

type Index = ReadonlyMap<string, Found[]>;

/** Offered by a file whose names cannot be listed. */
const ANY_NAME = "*";

/** Files of equal content may share a module. */
const indexes = new WeakMap<Module, Map<string, Index>>();

/** A module's declarations by qualified name. Its default export is under `default` as well. */
export function declarationsOf(module: Module, path: string): Index {
  const byPath = indexes.get(module) ?? new Map<string, Index>();
  let index = byPath.get(path);
  if (!index) indexes.set(module, byPath.set(path, index = indexOf(module, path)));
  return index;
}

function indexOf({ body }: Module, path: string): Index {
  const all = [...allDeclarations(body, { path })]
    .filter(({ declaration }) => declaration.declares !== "parameter");
  // A type and a value may share a name, and expressions mean the value.
  const isType = ({ declaration }: Found): number =>
    +/^(type|interface)$/.test(declaration.declares);
  all.sort((a, b) => isType(a) - isType(b));
  const index = Map.groupBy(all, ({ scope, declaration }) => qualify(scope, declaration.name));
  const exported = all.find(({ scope, declaration }) => !scope && has(declaration, "default"));
  if (exported && !index.has("default")) index.set("default", [exported]);
  return index;
}

/** Every declaration among some statements, each before its members. */
export function* allDeclarations(body: readonly Node[], place: Place): Generator<Found> {
  for (const found of foundIn(body, place)) {
    yield found;
    const { path, scope, declaration: { name, members } } = found;
    if (members) yield* allDeclarations(members, { path, scope: qualify(scope, name) });
  }
}

/** The members that are written in a type. */
export function membersOf({ path, scope, declaration }: Found): Found[] {
  return foundIn(declaration.members ?? [], { path, scope: qualify(scope, declaration.name) });
}

function foundIn(body: readonly Node[], { path, scope }: Place): Found[] {
  return namedIn(body, lookupAt(path).declaresByAssigning).map((declaration) => (
    { path, scope: declaration.owner ? qualify(scope, declaration.owner) : scope, declaration }
  ));
}

/**
 * One declaration for each name that some statements declare. Where assigning declares, branches
 * have no scope of their own, and `a += b` declares `a` again, with the value `+= b`.
 */
export function namedIn(body: readonly Node[], declaresByAssigning = false): Declaration[] {
  return body.flatMap((node): Declaration[] => {
    if (is(node, "declaration")) return node.name === "" ? unpack(node) : [node];
    if (!declaresByAssigning) return [];
    if (is(node, "assign") && is(node.target, "name") && node.operator) {
      const value = operation(`${node.operator}=`, [node.value]);
      const { name, line } = node.target;
      return [{ kind: "declaration", declares: "value", name, line, value }];
    }
    // What `if __name__ == "__main__"` holds is a script's body.
    if (is(node, "if") && lastName(childrenOf(node.condition)[0]) === "__name__") return [];
    const isBranch = is(node, "if") || is(node, "try") || is(node, "block");
    return isBranch ? namedIn(childrenOf(node), true) : [];
  });
}

/** A declaration for each name of a pattern, with its part of the value. */
function unpack(declaration: Declaration): Declaration[] {
  const { pattern, value, modifiers = [] } = declaration;
  const whole = is(value, "call") && lastName(value) === "freeze" ? value.args[0] : value;
  const own = is(whole, "list") || is(whole, "table")
    ? modifiers.filter((it) => it !== "frozen")
    : [...modifiers.filter((it) => it === "exported"), "assigned" as const];

  function take(target: Node | undefined, of: Node): Declaration[] {
    const [inner, fallback] = operandsOf(target, "??") ?? [];
    if (inner !== undefined) return take(inner, operation("??", [of, fallback]));
    if (is(target, "name")) {
      const { name, line } = target;
      return [{ kind: "declaration", declares: "value", name, line, value: of, modifiers: own }];
    }
    if (is(target, "list")) {
      return target.items.flatMap((item, at) =>
        take(item, is(of, "list") ? of.items[at] ?? null : operation("[]", [of, at]))
      );
    }
    return (is(target, "table") ? target.entries : []).flatMap(({ key, value: part }) => {
      if (typeof key !== "string") return [];
      const written = entryOf(of, key);
      return take(part, written !== undefined ? written : { kind: "access", of, name: key });
    });
  }
  return whole === undefined ? [] : take(pattern, whole);
}

/** The variables that a declaration makes. A member that is written outside its type is `Type.name`. */
export function namesOf(declaration: Declaration): string[] {
  const { name, owner } = declaration;
  return name ? [qualify(owner, name)] : unpack(declaration).map((part) => part.name);
}

/** At least the names, up to their first dot, that other files can find in or through a module. */
export function offeredNames({ imports, body }: Module, path: string): string[] {
  const { passesImportsOn, startsPath, declaresByAssigning } = lookupAt(path);
  const passed = imports.filter((it) => passesImportsOn === "all" || it.reexport);
  if (startsPath || passed.some(({ wildcard }) => wildcard)) return [ANY_NAME];
  const declared = namedIn(body, declaresByAssigning);
  return [
    ...declared.map(({ owner, name }) => owner ?? name),
    ...declared.some((it) => has(it, "default")) ? ["default"] : [],
    ...passed.flatMap(({ names }) => names.map(({ local }) => local)),
  ].map(outermost);
}

/** The entries of {@link offeredNames} by which a file may hold `name`. */
export function namesOffering(name: string): string[] {
  return [outermost(name), ANY_NAME];
}

function outermost(name: string): string {
  const dot = name.indexOf(".");
  return dot < 0 ? name : name.slice(0, dot);
}

/** Whether a declaration in a file of the product is a test, or is compiled only with tests. */
export function isOnlyForTests({ annotations }: Declaration, language?: Language): boolean {
  if (!annotations || !language?.hasInlineTests) return false;
  const namesTest = (node: Node): boolean =>
    lastName(node) === "test" ||
    (is(node, "call") && /^(?:cfg|all)$/.test(lastName(node)) && node.args.some(namesTest));
  return annotations.some(namesTest);
}
