/** Turns a difference between parts into what is said of it. */
import type { ChangedValue, ChangeKind } from "../change.ts";
import type { Difference } from "../compare/differences.ts";
import { namesIn } from "../expressions.ts";
import type { Part, Site } from "../part.ts";
import { isBreaking } from "./breaking.ts";
import { type Quote, quote } from "./quotes.ts";
import { summaryOf } from "./summary.ts";
import { valuesOf } from "./values.ts";
import { RULE, testsAccess, weightOf } from "./weight.ts";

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

/** What is said of `difference`. */
export function accountOf(difference: Difference): CodeDifference {
  const { before, after, oldSite, newSite, twin } = difference;
  const parts = [...after, ...before];
  const site = newSite ?? oldSite!;
  const weight = Math.min(1, weightOf(difference));
  const values = valuesOf(difference);
  const name = nameOf(site, parts, difference.pairs.length > 0);
  const level = weight >= RULE ? "rule" : isDetail(difference, values) ? "detail" : "none";
  return {
    level,
    kind: /condition|literal/.test(site.kind) && parts.some(testsAccess) ? "guard" : site.kind,
    symbol: site.owner.isFunction || isInOwnType(difference)
      ? site.owner.name
      : joined(site.owner.name, site.path[0]),
    name,
    before: oldSite && quote(oldSite, before),
    after: newSite && quote(newSite, after),
    isInOldCode: (twin !== undefined && !difference.isOwnMember) ||
      (oldSite !== undefined && newSite !== undefined),
    names: [
      ...new Set(parts.slice(0, 100).flatMap(({ node, path }) => [...path, ...namesIn(node)])),
    ]
      .filter(Boolean),
    values,
    breaking: level === "rule" && isBreaking(difference),
    weight,
    summary: summaryOf(difference, name, values),
  };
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

/** The owner, and as much of the way to the parts as they share. */
function nameOf(site: Site, parts: readonly Part[], isAltered: boolean): string {
  const { owner } = site;
  const isOneValue = (isAltered || !owner.isFunction) &&
    parts.every(({ sort, path }) => sort === "value" && path.join() === parts[0].path.join());
  const isField = ["validation", "schema", "payload"].includes(site.kind);
  const path = isOneValue
    ? parts[0].path
    : isField
    ? sharedPath(parts)
    : owner.isFunction
    ? []
    : site.path;
  const inner = owner.isFunction && isOneValue ? path.slice(-2) : path;
  if (owner.source.surroundings === "migration" && site.path.length > 0) {
    return joined(...site.path);
  }
  // A default export has no name of its own.
  const file = owner.source.path.replace(/^.*\//, "");
  return joined(owner.name, ...inner).replace(/^default\b/, () => file.replace(/\.\w+$/, "")) ||
    file;
}

/** The field that all of `parts` constrain. */
function sharedPath(parts: readonly Part[]): string[] {
  const paths = parts.map(({ path, sort, site, text }) =>
    text !== undefined || sort === "test" ? site.path : sort === "member" ? path : path.slice(0, -1)
  );
  const end = paths[0].findIndex((name, index) => paths.some((path) => path[index] !== name));
  return paths[0].slice(0, end < 0 ? undefined : end);
}

function joined(...names: (string | undefined)[]): string {
  return names.filter(Boolean).join(".");
}
