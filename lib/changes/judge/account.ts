/** Turns a difference between parts into what is said of it. */
import type { ChangedValue, ChangeKind } from "../change.ts";
import type { Difference } from "../compare/differences.ts";
import { namesIn } from "../expressions.ts";
import { type Part, type Site, titleOf } from "../part.ts";
import { isBreaking } from "./breaking.ts";
import { testsAccess } from "./part_weight.ts";
import { type Quote, quote } from "./quotes.ts";
import { summaryOf } from "./summary.ts";
import { valuesOf } from "./values.ts";
import { BESIDE_RULE, RULE, weightOf } from "./weight.ts";

/** One edit that alters what code does, whether or not it changes a rule. */
export interface CodeDifference {
  /** `none` for what is neither a rule nor a changed value, such as a call that is added. */
  level: "rule" | "detail" | "none";
  kind: ChangeKind;
  /** The qualified function, type or constant that it is in. Empty at the top of a file. */
  symbol: string;
  /** The symbol, with the key or field inside it where there is one. */
  name: string;
  /** The code as it was. Missing for an addition. */
  before?: Quote;
  /** The code as it is. Missing for a removal. */
  after?: Quote;
  /** Whether the symbol is in both versions. */
  isInOldCode: boolean;
  /** The identifiers and keys of the parts that differ. */
  names: string[];
  values: ChangedValue[];
  breaking: boolean;
  weight: number;
  summary: string;
}

/** What is said of each of `differences`. */
export function accountsOf(differences: readonly Difference[]): CodeDifference[] {
  const weighed = differences.map((difference) => {
    const site = difference.newSite ?? difference.oldSite!;
    return { difference, site, weight: Math.min(1, weightOf(difference)) };
  });
  const ruled = new Set(
    weighed.filter((it) => it.weight >= RULE).map((it) => it.site.owner.source.id),
  );
  return weighed.map(({ difference, site, weight }) => {
    const decides = site.condition !== undefined || site.parts[0]?.sort === "formula";
    const isBeside = decides && isInOldCode(difference) && ruled.has(site.owner.source.id);
    return accountOf(difference, weight, weight >= (isBeside ? BESIDE_RULE : RULE));
  });
}

function accountOf(difference: Difference, weight: number, isRule: boolean): CodeDifference {
  const { before, after, oldSite, newSite } = difference;
  const parts = [...after, ...before];
  const site = newSite ?? oldSite!;
  const values = valuesOf(difference);
  const name = nameOf(site, parts, difference);
  const level = isRule ? "rule" : isDetail(difference, values) ? "detail" : "none";
  return {
    level,
    kind: /condition|literal/.test(site.kind) && parts.some(testsAccess) ? "guard" : site.kind,
    symbol: site.owner.isFunction || isInOwnType(difference)
      ? site.owner.name
      : joined(site.owner.name, site.path[0]),
    name,
    before: oldSite && quote(oldSite, before),
    after: newSite && quote(newSite, after),
    isInOldCode: isInOldCode(difference),
    names: [
      ...new Set(parts.slice(0, 100).flatMap(({ node, path }) => [...path, ...namesIn(node)])),
    ]
      .filter(Boolean),
    values,
    breaking: weight >= RULE && isBreaking(difference),
    weight,
    summary: summaryOf(difference, name, values),
  };
}

function isInOldCode({ oldSite, newSite, twin, isOwnMember }: Difference): boolean {
  return (twin !== undefined && !isOwnMember) || (oldSite !== undefined && newSite !== undefined);
}

/** Whether only one version has the type that a difference is in. */
function isInOwnType({ oldSite, newSite, twin }: Difference): boolean {
  return !(oldSite && newSite) && !twin && (oldSite ?? newSite!).owner.name !== "";
}

/** A value that was replaced, or that left a constant or a setting. */
function isDetail({ oldSite, newSite }: Difference, values: ChangedValue[]): boolean {
  if (!oldSite || oldSite.inMarkup) return false;
  const isDeclared = oldSite.kind === "constant" || oldSite.kind === "setting";
  return values.some(({ after }) => after !== undefined || isDeclared) ||
    (values.length > 0 && newSite !== undefined && oldSite.parts[0].sort === "member");
}

/** The owner and, outside a function's own code, as much of the way to the parts as they share. */
function nameOf(
  site: Site,
  parts: readonly Part[],
  { oldSite, newSite, pairs }: Difference,
): string {
  const { owner, calls } = site;
  if (owner.source.surroundings === "migration" && site.path.length > 0) {
    return joined(...site.path);
  }
  const isEntry = oldSite && newSite && pairs.length === 0;
  const isOneValue = !isEntry &&
    parts.every(({ sort, path }) => sort === "value" && path.join() === parts[0].path.join());
  const path = ["validation", "schema", "payload"].includes(site.kind)
    ? sharedPath(parts)
    : owner.isFunction
    ? []
    : isOneValue
    ? parts[0].path
    : site.path;
  // An option means little without the call that it is given to.
  const passed = calls?.filter((name) => !isOneValue || name !== path.at(-2));
  return titleOf(owner, path, passed) || owner.source.path.replace(/^.*\//, "");
}

/** The field that all of `parts` constrain. */
function sharedPath(parts: readonly Part[]): string[] {
  const paths = parts.map(({ path, sort, site, text }) => {
    if (text !== undefined || sort === "test") return site.path;
    const isColumn = sort === "field" && site.kind === "schema";
    return sort === "member" || isColumn ? path : path.slice(0, -1);
  });
  const end = paths[0].findIndex((name, index) => paths.some((path) => path[index] !== name));
  return paths[0].slice(0, end < 0 ? undefined : end);
}

function joined(...names: (string | undefined)[]): string {
  return names.filter(Boolean).join(".");
}
