/** The values that a difference replaces or removes, as a document might state them. */
import type { Node } from "../../model/form.ts";
import { childrenOf, is, lastName, operandsOf } from "../../model/nodes.ts";
import { isSecret, looksRandom, maskCredentials } from "../../text/secrets.ts";
import type { ChangedValue } from "../change.ts";
import type { Difference } from "../compare/differences.ts";
import { type Constant, constantOf, patternOf, unitNamedBy } from "../constants.ts";
import { descendants, isSymbolic, namesIn } from "../expressions.ts";
import type { Part } from "../part.ts";
import * as says from "../vocabulary.ts";

const MAX_VALUES = 50;

/** Every such value that is no secret. */
export function valuesOf({ before, after, pairs }: Difference): ChangedValue[] {
  const altered = new Set(pairs.map(([old]) => old));
  const removed = before.filter((part) => !altered.has(part)).slice(0, MAX_VALUES);
  const members = after.filter(({ sort }) => sort === "member");
  const heir = members.length === 1 && removed.length === 1 ? members[0] : undefined;
  return [
    ...pairs.slice(0, MAX_VALUES).flatMap(([old, now]) => replaced(old, now)),
    ...removed.flatMap((old) => old.sort === "step" ? [] : replaced(old, heir)),
  ].filter(({ names, before, after = "" }) =>
    before !== after && [before, after].every((it) => !isConfidential(names, it))
  );
}

/** Whether `value`, which goes by `names`, must not be shown. */
export function isConfidential(names: readonly string[], value: unknown): boolean {
  if (typeof value !== "string" || value === "") return false;
  const telling = looksRandom(value) ? names : names.slice(0, 2);
  return maskCredentials(value) !== value || telling.some((it) => isSecret(it, value));
}

function replaced(old: Part, now: Part | undefined): ChangedValue[] {
  if (old.sort === "field" && typeof old.node === "string") {
    return now ? [] : [{ names: namesOf(old).slice(1), before: old.path.at(-1) ?? "" }];
  }
  const [olds, nows] = [constantsIn(old), now ? constantsIn(now) : []];
  const gone = olds.filter(({ key }) => !nows.some((it) => it.key === key));
  const come = nows.filter(({ key }) => !olds.some((it) => it.key === key));
  return gone.flatMap(({ value, unit, magnitude }, index): ChangedValue[] => {
    if (value === null || value === "") return [];
    const names = namesOf(old);
    const next = come.length === gone.length ? come[index] : undefined;
    // A word that leaves one condition or query is mostly still in use elsewhere.
    const isUse = old.sort === "test" || old.sort === "clause" || old.site.kind === "literal";
    if (!next && typeof value !== "number" && isUse && old.sort !== "member") return [];
    const after = next?.magnitude !== undefined && magnitude && typeof value === "number"
      ? next.magnitude / magnitude * value
      : next?.value ?? undefined;
    const [was, is] = [old, now].map((it) =>
      it && typeof value === "number" ? unitOf(it) : undefined
    );
    // Where milliseconds give way to seconds, no one unit fits both numbers.
    const inUnit = unit ?? (was === (is ?? was) ? was : undefined);
    return [{
      names,
      before: value,
      ...after !== undefined && { after },
      ...inUnit && { unit: inUnit },
      ...!next && typeof value === "string" && old.sort !== "member" && { isLone: true },
    }];
  });
}

/** The unit of a bare number: `subDays(30)`, `TTL_SECONDS = 30`, `subtract(30, "day")`. */
export function unitOf(part: Part): string | undefined {
  const siblings = part.place === "0" ? part.site.parts.filter(({ place }) => place === "1") : [];
  const words = siblings.map(({ node }) => typeof node === "string" ? node : lastName(node));
  const [name = ""] = namesOf(part);
  return [...words, name].map(unitNamedBy).find(Boolean) ?? unitOfProduct(part);
}

/** What the factors of `30 * 24 * 60 * 60` or `5 * 1024 * 1024` give away. */
function unitOfProduct({ node, path }: Part): string | undefined {
  const products = descendants([node], 40).flatMap((it) => operandsOf(it, "*") ?? []);
  const count = (...factors: number[]): number =>
    products.filter((it) => factors.includes(it as number)).length;
  const sixties = count(60) + 2 * count(3600, 86_400);
  if (count(1024) > 1) return "B";
  if (sixties > 0 && count(1000) > 0) return "ms";
  if (sixties > 1) return "s";
  if (sixties === 1 && count(24) > 0) return "min";
  return sixties === 1 && /expir|ttl|timeout|age|lifetime/i.test(path.at(-1) ?? "")
    ? "s"
    : undefined;
}

/** The largest constant expressions in a part. A member of an enum counts by its name. */
export function constantsIn(part: Part): Constant[] {
  const visit = (node: Node): Constant[] => {
    const constant = constantOf(node, part.isDeclared ? undefined : part.site.owner);
    if (constant) return [constant];
    const pattern = part.isDeclared ? undefined : patternOf(node, part.site.owner);
    if (pattern) return visit(pattern);
    if (isSymbolic(node) || part.isDeclared) {
      return [{ key: lastName(node), value: lastName(node) }];
    }
    if (is(node, "pattern")) return [{ key: node.source, value: node.source }];
    if (is(node, "call") && part.sort === "value") return visit(node.callee);
    return is(node, "function") ? [] : childrenOf(node).flatMap(visit);
  };
  return visit(part.node).slice(0, MAX_VALUES);
}

/** What a value goes by, nearest first. */
export function namesOf({ node, path, site, sort, text, isDeclared }: Part): string[] {
  const isExpression = sort === "test" || sort === "formula" || sort === "clause";
  const own = isExpression && !isDeclared ? namesIn(node).reverse() : [];
  const holders = text === undefined ? path.toReversed() : [];
  // A formula is known by what it works out, and a test by what it looks at.
  const nearest = sort === "formula" ? [...holders, ...own] : [...own, ...holders];
  const names = [...nearest, ...site.path.toReversed(), ...site.owner.name.split(".").reverse()];
  return [...new Set(names)].filter((it) =>
    it !== "" && !says.filtersRows(it) && !(isExpression && says.tellsTime(it))
  );
}
