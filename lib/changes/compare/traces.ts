/** Clears away what a refactoring leaves over: the call to an extracted function, a new constant. */
import { is, lastName } from "../../model/nodes.ts";
import { namesIn } from "../expressions.ts";
import { localOf, type Owner, type Part } from "../part.ts";
import { takeApart } from "../read/logic.ts";
import { isPlainVariable, keyOf, MOVED, SHAPE } from "./keys.ts";
import type { Matching, Side } from "./matching.ts";

/** Drops from both sides the parts that only exist because others were moved or named. */
export function clearTraces({ before, after }: Matching): void {
  const sides = [[before, after], [after, before]] as const;
  for (const [side, other] of sides) clearNamedLists(side, other);
  for (const [side, other] of sides) clearNamedValidators(side, other);
  const shared = sides.map(([side, other]) => clearSharedChecks(side, other));
  for (const [index, [side, other]] of sides.entries()) {
    clearNames(side);
    clearDelegations(side, other, shared[1 - index]);
  }
}

/** `x in ROLES` is the same as comparing `x` with each of them. */
function clearNamedLists(side: Side, other: Side): void {
  const tests = Map.groupBy(
    [...other.left].filter(({ sort }) => sort === "test"),
    (part) => keyOf(part, MOVED[1]).text,
  );
  for (const part of side.left) {
    const { node, site } = part;
    if (!is(node, "operation") || node.operator !== "in") continue;
    const list = localOf(site.owner, lastName(node.args[1]))?.value ??
      site.owner.source.fold(node.args[1], site.owner);
    if (!is(list, "list")) continue;
    const equals = takeApart({ ...node, args: [node.args[0], list] }, part.span).tests
      .map((test) => tests.get(keyOf({ ...part, ...test }, MOVED[1]).text)?.[0]);
    if (!equals.every((it) => it !== undefined)) continue;
    equals.forEach((it) => other.left.delete(it));
    side.left.delete(part);
    side.reworded.add(part);
  }
}

/** `age: ageSchema` is the same as the constraints of `ageSchema` written out. */
function clearNamedValidators(side: Side, other: Side): void {
  const facetsOf = (parts: Iterable<Part>): Part[] =>
    [...parts].filter(({ sort, site }) => sort === "facet" && site.kind === "validation");
  const named = Map.groupBy(facetsOf(side.version.parts), ({ path }) => path[0]);
  const written = Map.groupBy(facetsOf(other.left), ({ path }) => path.slice(0, -1).join());
  const constraint = (part: Part): string =>
    keyOf({ ...part, path: part.path.slice(-1) }, SHAPE).text;
  for (const use of facetsOf(side.left)) {
    const own = is(use.node, "name") &&
      named.get(use.node.name)?.filter((it) => it.path.length === 2);
    const olds = written.get(use.path.join());
    if (!own || !olds || own.length === 0) continue;
    const [has, had] = [own, olds].map((parts) => new Set(parts.map(constraint)));
    olds.filter((it) => has.has(constraint(it))).forEach((it) => other.left.delete(it));
    own.filter((it) => had.has(constraint(it))).forEach((it) => side.left.delete(it));
    if (has.isSubsetOf(had)) side.left.delete(use);
  }
}

/**
 * Drops the parts that the other version leaves to a function that it newly calls, as when copies of
 * a check become one. Gives the names of those functions.
 */
function clearSharedChecks(side: Side, other: Side): Set<string> {
  const names = new Set<string>();
  const shapes = new Map<Owner, Set<string>>();
  for (const [owner, parts] of Map.groupBy(side.left, ({ site }) => site.owner)) {
    const twin = side.twins.get(owner);
    if (!twin) continue;
    const called = new Set([...side.version.reachedFrom(owner)].map((it) => side.twins.get(it)));
    const helpers = [...other.version.reachedFrom(twin)]
      .filter((it) => it !== twin && !called.has(it));
    for (const helper of helpers) {
      if (!shapes.has(helper)) {
        shapes.set(helper, new Set(helper.parts.map((it) => keyOf(it, SHAPE).text)));
      }
      for (const part of parts) {
        if (!side.left.has(part) || !shapes.get(helper)!.has(keyOf(part, SHAPE).text)) continue;
        side.left.delete(part);
        if (!isPlainVariable(part)) names.add(helper.shortName);
      }
    }
  }
  return names;
}

/** Drops the variables and constants that only name what the other version writes out. */
function clearNames(side: Side): void {
  const used = new Set<string>();
  const note = ({ node }: Part): void => namesIn(node).forEach((name) => used.add(name));
  side.reworded.forEach(note);
  for (const part of [...side.left].reverse()) {
    const { path, site, sort } = part;
    const isNamed = (sort === "value" && part.isVariable) || sort === "member";
    const twin = side.twins.get(site.owner);
    const isOwn = site.owner.isFunction
      ? !twin?.locals.has(path[0])
      : side.ownNames.has(path[0]) && site.kind !== "setting";
    if (isNamed && isOwn && used.has(path[0]) && !isOddMember(part, side)) {
      side.left.delete(part);
      note(part);
    }
  }
}

/** Whether a member is new in a list whose other members are old, so that the list was renamed. */
function isOddMember({ sort, site }: Part, side: Side): boolean {
  return sort === "member" && site.parts.some((it) => side.equals.has(it));
}

/** Drops the uses of a function or variable whose parts came from where it is now used. */
function clearDelegations(side: Side, other: Side, shared: ReadonlySet<string>): void {
  const heirs = new Set(shared);
  // For each function, the functions that its parts came from. One that is gone gives `undefined`.
  const givers = new Map<string, Set<Owner | undefined>>();
  for (const [part, equal] of side.equals) {
    const { owner, path, calls } = part.site;
    if (isPlainVariable(part)) continue;
    if (side.twins.get(owner) !== equal.site.owner) {
      heirs.add(owner.shortName);
      const giver = other.twins.get(equal.site.owner);
      givers.set(owner.shortName, (givers.get(owner.shortName) ?? new Set()).add(giver));
    }
    // Arguments that go to another function which was there all along are no extraction.
    const isOtherCall = calls?.includes(path[0]) && !side.ownNames.has(path[0]);
    if (path.length > 0 && path[0] !== equal.site.path[0] && !isOtherCall) heirs.add(path[0]);
  }
  for (const [argument, callee] of side.bound) {
    if (heirs.has(callee.shortName)) side.left.delete(argument);
  }
  for (const part of side.left) {
    const twin = side.twins.get(part.site.owner);
    const name = lastName(part.node);
    if (!twin || part.isDeclared) continue;
    // A check that is extracted from one function is new to any other that now asks it.
    const from = part.sort === "test" && !shared.has(name) ? givers.get(name) : undefined;
    if (from && !from.has(undefined) && !from.has(part.site.owner)) continue;
    if (name !== "" && heirs.has(name)) side.left.delete(part);
    else if (
      namesIn(part.node).some((it) =>
        side.ownNames.has(it) && (heirs.has(it) || isHelper(it, side))
      )
    ) {
      side.delegating.add(part);
    }
  }
}

/** Whether `name` is a function that only works out a value, so that its own parts tell all. */
function isHelper(name: string, { version }: Side): boolean {
  return version.named(name).some(({ isFunction, parts }) =>
    isFunction && parts.every(({ sort }) => sort === "value")
  );
}
