/** Whether an existing caller can now be refused or lose something. In doubt, they cannot. */
import { is, lastName, operandsOf } from "../../model/nodes.ts";
import type { Difference } from "../compare/differences.ts";
import { constantOf } from "../constants.ts";
import { type Part, refusesOrFails } from "../part.ts";
import { polarityOf } from "../read/logic.ts";
import * as says from "../vocabulary.ts";

/** Whether `difference`, which is a rule, is breaking. */
export function isBreaking(difference: Difference): boolean {
  const { before, after, pairs, oldSite, newSite, twin } = difference;
  const altered = new Set(pairs.flat());
  const [removed, added] = [before, after].map((parts) => parts.filter((it) => !altered.has(it)));
  const isOld = oldSite !== undefined || twin !== undefined;
  if (difference.isLogic) return false;
  if (pairs.some(([old, now]) => tightens(old, now))) return true;
  switch ((newSite ?? oldSite!).kind) {
    case "validation":
      if (!isOld) return false;
      if (!newSite) return twin !== undefined && removed.some(declaresField);
      if (difference.isOwnMember && !added.some(declaresField)) {
        return added.some((it) => isRestriction(nameOf(it)) && it.node !== false);
      }
      return removed.some((it) =>
        it.sort === "member" || (isLoosening(it) && !added.some(isLoosening))
      ) ||
        added.some((it) => it.sort === "facet" && isConstraining(it)) && !addsOptionalField(added);
    case "payload":
      if ((newSite ?? oldSite!).path.some(says.withholdsFields)) return isOld && added.length > 0;
      return (newSite ?? twin) !== undefined && removed.length > 0 ||
        isOld && added.some((it) => isRequiredField(it) && isRequest(it));
    case "schema":
      return oldSite !== undefined && (added.some(restrictsColumn) || removed.some(isLoosening));
    case "guard":
      return removed.some(grants) || (isOld && added.some((it) => !grants(it)));
    case "constant":
      return removed.some((it) =>
        (it.sort === "member" || newSite !== undefined) &&
        !lists(it, /deny|block|ban|exclu|reserv/i)
      );
    default:
      if (!(oldSite && newSite) && (oldSite ?? newSite!).condition?.isAlternative) {
        return twin !== undefined && !newSite;
      }
      // Where one test takes the place of another, the direction cannot be told.
      return isOld && added.some(refusesMore) && !removed.some(({ sort }) => sort === "test");
  }
}

function nameOf({ path }: Part): string {
  return path.at(-1) ?? "";
}

function lists({ path, site }: Part, pattern: RegExp): boolean {
  return pattern.test([site.owner.shortName, ...path].join());
}

function numberOf(part: Part, node = part.node): number | undefined {
  const constant = constantOf(node, part.site.owner);
  return typeof constant?.value === "number" ? constant.magnitude ?? constant.value : undefined;
}

function tightens(old: Part, now: Part): boolean {
  if (now.sort === "test") return tightensTest(old, now);
  if (now.sort === "field") return isRequiredField(now) ? isRequest(now) : !isRequest(now);
  if (now.sort === "facet" && typeof now.node === "boolean") {
    return says.loosens(nameOf(now)) ? !now.node : now.node && isRestriction(nameOf(now));
  }
  const [from, to] = [rangeOf(old), rangeOf(now)];
  if (from && to) return to[0] > from[0] || to[1] < from[1];
  const [was, is] = [numberOf(old), numberOf(now)];
  if (was === undefined || is === undefined || now.site.kind === "query") return false;
  const name = now.path.findLast((it) => says.isLowerBound(it) || says.isUpperBound(it)) ?? "";
  if (says.isLowerBound(name)) return is > was;
  const isLimit = now.sort === "facet" ? says.isUpperBound(name) : /max|limit/i.test(name);
  return isLimit && is < was;
}

/** The two bounds of `Range(1, 10)`, `between:1,10` or `in: 1..10`. */
function rangeOf(part: Part): number[] | undefined {
  const { node, sort } = part;
  const ends = is(node, "list")
    ? node.items
    : operandsOf(node, "..") ?? (typeof node === "string" ? node.split(",").map(Number) : []);
  const bounds = ends.map((it) => numberOf(part, it) ?? NaN);
  return sort === "facet" && bounds.length === 2 && bounds[0] <= bounds[1] ? bounds : undefined;
}

/** Whether a refusing comparison with a number now refuses more. */
function tightensTest(old: Part, now: Part): boolean {
  const [was, is] = [refusedRange(old), refusedRange(now)];
  if (!was || !is || was.isAbove !== is.isAbove) return false;
  if (was.bound === is.bound) return is.isInclusive && !was.isInclusive;
  return is.isAbove ? is.bound < was.bound : is.bound > was.bound;
}

function refusedRange(
  part: Part,
): { bound: number; isAbove: boolean; isInclusive: boolean } | undefined {
  const { node } = part;
  if (!is(node, "operation") || node.operator !== "<" || !refusesOrFails(part.site)) {
    return undefined;
  }
  const [left, right] = node.args.map((it) => numberOf(part, it));
  const bound = left ?? right;
  const refusesIfTrue = refusesWhen(part);
  if (bound === undefined) return undefined;
  return { bound, isAbove: (left !== undefined) === refusesIfTrue, isInclusive: !refusesIfTrue };
}

/** The value of a test that leads to its condition's refusal. */
function refusesWhen(part: Part): boolean {
  const { formula, leavesWhenFalse } = part.site.condition!;
  return polarityOf(formula, part.site.parts.indexOf(part)) !== leavesWhenFalse;
}

/** Whether a new test is one more reason to refuse, and not one more thing that a refusal needs. */
function refusesMore(part: Part): boolean {
  const condition = part.site.condition;
  if (condition?.decides !== "refuses") return false;
  let { formula, leavesWhenFalse: isNegated } = condition;
  for (; "not" in formula; isNegated = !isNegated) formula = formula.not;
  return "test" in formula || ("any" in formula) !== isNegated;
}

function isLoosening(part: Part): boolean {
  return part.node === false ? nameOf(part) === "required" : says.loosens(nameOf(part));
}

/** Whether a constraint is the type of a field, without which the field is gone. */
export function declaresField({ path, sort }: Part): boolean {
  const type = path.at(-1) ?? "";
  return sort === "facet" && (/\wField$/.test(type) ||
    (path.length > 2 && /^(string|number|boolean|date|array|enum|object)$/.test(type)));
}

function isConstraining(part: Part): boolean {
  return !isLoosening(part) &&
    !/^(trim|transform|to[A-Z]|coerce|brand|readonly)/.test(nameOf(part)) &&
    (part.node !== false || says.loosens(nameOf(part)));
}

/** Whether the constraints are those of a new field that may be left out. */
function addsOptionalField(added: Part[]): boolean {
  return added.some(isLoosening);
}

function isRestriction(name: string): boolean {
  return /^(required|presence|unique|uniqueness|not(Null|Blank|Empty)|isNotEmpty|isUnique|isRequired)$/i
    .test(name);
}

function restrictsColumn(part: Part): boolean {
  const name = nameOf(part);
  return says.loosens(name) ? part.node === false && name !== "default" : isRestriction(name);
}

function isRequiredField({ node, sort }: Part): boolean {
  return sort === "field" && typeof node === "string" && node.startsWith("required");
}

function isRequest(part: Part): boolean {
  return /Request|Input|Form|Body|Create|Update|Save|In$/.test(part.site.owner.name);
}

function grants(part: Part): boolean {
  return part.path.includes("can") || /^skip|^AllowAnon/i.test(lastName(part.node) || nameOf(part));
}
