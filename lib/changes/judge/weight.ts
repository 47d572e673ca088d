/**
 * How surely a difference is a change of rule, from 0 to 1. It is the weight of its weightiest
 * part, which goes by what the part says and decides, moved by how it was edited and where.
 */
import { childrenOf, is, isScalar, lastName } from "../../model/nodes.ts";
import * as means from "../../text/name_meaning.ts";
import type { Difference } from "../compare/differences.ts";
import { constantOf } from "../constants.ts";
import { descendants, isSymbolic, namesIn } from "../expressions.ts";
import { isInPolicy, type Owner, type Part, refusesOrFails, stemOf } from "../part.ts";
import * as says from "../vocabulary.ts";
import { weightOfEffect } from "./effects.ts";
import { isInCheck, isNamedValue, NO_RULE, testsAccess, weightOfPart } from "./part_weight.ts";

/** From this weight on, a difference is a rule. */
export const RULE = 0.5;
/** The same for old code in a file where a rule changes, whose other edits are mostly part of that. */
export const BESIDE_RULE = 0.35;

const MAX_ROWS = 50;

/** The weight of `difference`. */
export function weightOf(difference: Difference): number {
  const { before, after } = difference;
  const parts = [...before, ...after].map((it) => isEntry(it, difference) ? asMember(it) : it);
  const heaviest = [
    ...parts.map(weightOfPart),
    ...difference.pairs.map(weightOfSwap),
    weightOfEffect(difference),
  ]
    .reduce((most, it) => Math.max(most, it), 0);
  // A field that comes hidden was never sent.
  const isHidden = (difference.isOwnMember || !(difference.oldSite ?? difference.twin)) &&
    parts.every(({ path, node }) => node === "-" || /Ignore|Exclude/.test(path.at(-1) ?? ""));
  if (heaviest <= 0 || isHidden) return 0;
  if ([goesWithFunction, isRowOfData, isFirstMapping].some((it) => it(difference))) {
    return Math.min(heaviest, 0.3);
  }
  // Weights past the threshold are pressed together, so that they still order changes.
  const weight = heaviest + forEdit(difference) + forPlace(after[0] ?? before[0]);
  return Math.max(
    0,
    Math.round(100 * (weight > RULE ? RULE + (weight - RULE) / 2 : weight)) / 100,
  );
}

/** A deleted function's guard lets nobody in. If a route has gone with it, that is told. */
function goesWithFunction({ oldSite, newSite, twin }: Difference): boolean {
  return !newSite && !twin && oldSite!.kind === "guard" && oldSite!.owner.isFunction &&
    !isInPolicy(oldSite!.owner);
}

/** An old class that gets its first annotations was mapped to its table somewhere else. */
function isFirstMapping({ oldSite, newSite, twin }: Difference): boolean {
  return !oldSite && newSite!.kind === "schema" &&
    twin?.fields?.includes(newSite!.path[0]) === true &&
    !twin.parts.some(({ site }) => site.kind === "schema");
}

const rowCounts = new WeakMap<Owner, Map<string, number>>();

/** Whether a record joins or leaves a table so long that it is a catalogue, and no set of rules. */
function isRowOfData({ oldSite, newSite }: Difference): boolean {
  const { owner, kind, path } = newSite ?? oldSite!;
  if ((oldSite && newSite) || kind !== "constant") return false;
  if (!rowCounts.has(owner)) {
    const rows = [...new Set(owner.parts.map(({ site }) => site))].filter((it) => it.parts[1]);
    const tables = Map.groupBy(rows, ({ path }) => path[0]);
    rowCounts.set(owner, new Map([...tables].map(([name, { length }]) => [name, length])));
  }
  return rowCounts.get(owner)!.get(path[0])! > MAX_ROWS;
}

/** Whether `part` joins or leaves a constant table, which is then a list of what is supported. */
function isEntry({ sort, site }: Part, difference: Difference): boolean {
  const { oldSite, newSite, pairs, twin, isOwnMember } = difference;
  if (sort !== "value" || site.kind !== "constant" || pairs.length > 0) return false;
  // A record in a list is a site of its own.
  const isRecord = twin !== undefined && !isOwnMember && site.path.length === 2 && !site.calls &&
    !NO_RULE.test(site.path[1]);
  return isRecord || (site.path.length <= 1 && oldSite !== undefined && newSite !== undefined);
}

/** One business figure in the place of another, as `net` for `gross` or `dueDate` for `paidDate`. */
function weightOfSwap(pair: [Part, Part]): number {
  const isFigure = ({ node, sort, site }: Part): boolean => {
    const name = lastName(node);
    const isRead = is(node, "access") || (is(node, "call") && is(node.callee, "access"));
    return sort === "value" && isRead && says.speaksOfBusiness(name) && means.isAmount(name) &&
      !site.owner.source.declared.has(name);
  };
  const [old, now] = pair.map(({ node }) => lastName(node));
  return pair.every(isFigure) && old !== now ? 0.4 : 0;
}

function asMember(part: Part): Part {
  return { ...part, sort: "member", path: part.site.path };
}

/** An edit of what was there says more than new code, all of which is some new behaviour. */
function forEdit(difference: Difference): number {
  const { before, after, oldSite, newSite, twin, pairs, isLogic } = difference;
  if (isLogic || pairs.some(isTweak)) return isLogic ? 0.3 : 0.25;
  if (difference.isRestated) return -0.3;
  if (pairs.length > 0 && pairs.length === before.length && pairs.length === after.length) {
    if (pairs.every(isRewired)) return -0.1;
  }
  if (oldSite && newSite) return newSite.kind === "query" && pairs.length === 0 ? 0.15 : 0.1;
  // A new arm of a switch mostly maps one more value, or sends it on.
  const { condition } = newSite ?? oldSite!;
  const forArm = condition?.text !== undefined && condition.decides !== "refuses" ? -0.2 : 0;
  // Where a constant has gone, its uses tell what that does.
  if (!newSite && oldSite!.kind === "constant" && difference.isOwnMember) {
    return means.isShouted(oldSite!.path[0]) ? -0.4 : -0.15;
  }
  return forArm + (twin ? 0 : newSite ? -0.1 : -0.15);
}

/** Whether only a value or an operator differs. */
function isTweak([old, now]: [Part, Part]): boolean {
  const isFixed = ({ node, site }: Part): boolean =>
    isNamedValue(node, site) || is(node, "pattern") || constantOf(node, site.owner) !== undefined;
  if (isFixed(old) && isFixed(now)) return true;
  const words = (part: Part): string =>
    descendants([part.node]).filter((it) => !isSymbolic(it)).map(lastName).filter(Boolean).sort()
      .join();
  return old.sort !== "value" && words(old) === words(now);
}

/** Whether a test that refuses nobody asks the same of a value that is reached in another way. */
function isRewired([old, now]: [Part, Part]): boolean {
  const outline = ({ node, site }: Part): string =>
    [
      is(node, "operation") ? node.operator : lastName(node),
      ...childrenOf(node).filter((it) => isScalar(it) || isNamedValue(it, site))
        .map((it) => lastName(it) || it),
    ].join();
  return now.sort === "test" && !isInCheck(now.site) && !testsAccess(now) &&
    !refusesOrFails(now.site) && outline(old) === outline(now);
}

function asksPermission({ sort, node }: Part): boolean {
  return sort === "test" && !is(node, "name") && namesIn(node).some(says.namesPermission);
}

function isCapacity({ site, sort, node, place }: Part): boolean {
  return place !== undefined && (sort === "formula" || typeof node === "number") &&
    says.allocates(site.calls?.at(-1) ?? "");
}

function forPlace(part: Part): number {
  const { site } = part;
  const { surroundings } = site.owner.source;
  if (surroundings === "migration") return site.kind === "schema" ? 0.1 : -0.5;
  const isScreen = surroundings === "screen" || surroundings === "page";
  // Who is shown something is a rule, wherever that is decided.
  if (isScreen && asksPermission(part)) return -0.15;
  if (site.inMarkup || isCapacity(part)) return -0.6;
  if (part.sort === "value" && site.kind === "literal" && site.calls?.some(says.namesCache)) {
    return -0.5;
  }
  if (isScreen) {
    // Pages that are drawn on the server also turn callers away and read the database.
    const isServed = site.condition ? refusesOrFails(site) : /query|guard/.test(site.kind);
    return site.kind === "validation" ? -0.05 : isServed && surroundings === "page" ? -0.15 : -0.4;
  }
  if (says.onlyDisplays(site.owner.shortName) || says.observes(site.owner.source.path)) return -0.3;
  const homes = [stemOf(site.owner.source), site.owner.isFunction ? site.owner.shortName : ""];
  return site.condition && homes.some(says.namesCache)
    ? -0.3
    : says.speaksOfMachinery(homes[0]) && site.kind !== "query"
    ? -0.15
    : 0;
}
