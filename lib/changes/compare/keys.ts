/** When two parts count as the same: their keys, from the strictest to the most forgiving. */
import { is, isScalar } from "../../model/nodes.ts";
import { descendants, isSymbolic } from "../expressions.ts";
import { localOf, type Part } from "../part.ts";
import { type Blindness, spell, type Spelling } from "../spelling.ts";

/** What a key is blind to. */
export interface Tier extends Blindness {
  /** Whether only the nearest name of what a value belongs to counts. */
  nearSlot?: boolean;
}

/** As written. */
export const WRITTEN: Tier = { locals: "named" };

/** To the letter, for a variable that has become a loop's or has stopped being one. */
export const TYPED: Tier = { locals: "named", namesPassing: true };

/** For parts that stay in their place: renamed, or given a name, or robbed of one. */
export const IN_PLACE: readonly Tier[] = [
  { locals: "blank" },
  { locals: "blank", constants: true },
  { locals: "inlined", constants: true },
];

/** Another function may get as a parameter what the first read from an object. */
export const SHAPE: Tier = { locals: "blank", constants: true, operands: true, nearSlot: true };

/** For parts that move to another variable, function or file. */
export const MOVED: readonly Tier[] = IN_PLACE.map((tier) => ({ ...tier, nearSlot: true }));

/** What `part` belongs to. Tests, formulas and steps mean the same wherever they stand. */
export function slotOf(part: Part, tier: Tier = WRITTEN): string {
  const { sort, path, site, isVariable, place = "" } = part;
  if (sort === "test" || sort === "formula" || sort === "step") return "";
  if (tier.nearSlot) {
    if (sort === "member" || isVariable) return "";
    return path.slice(sort === "value" || part.text !== undefined ? -1 : -2).join(" ");
  }
  const [first = "", ...rest] = path;
  const isBlank = tier.locals !== "named" && sort !== "field" &&
    (localOf(site.owner, first) || tier.renamed?.has(first));
  return `${isBlank ? "_" : first} ${rest.join(" ")}@${place}`;
}

/** Whether two arguments have one position only because their call gained or lost another. */
export function areShifted(old: Part, now: Part): boolean {
  return old.arity !== undefined && now.arity !== undefined && old.arity !== now.arity &&
    Number(old.place) > 0;
}

/** The spelling of `part` in its slot. */
export function keyOf(part: Part, tier: Tier): Spelling {
  const { sort, node, site } = part;
  const shallow = !part.isWhole && sort !== "test" && sort !== "formula" && site.kind !== "query";
  // A member of an enum is known outside the code by its name.
  const renamed = sort === "member" && part.isDeclared ? undefined : tier.renamed;
  const constants = tier.constants && !part.isDeclared;
  const { text, blanks } = spell(node, site.owner, { ...tier, renamed, constants, shallow });
  return { text: `${sort} ${slotOf(part, tier)} ${text}`, blanks };
}

/** The words, values and operators of `part`. */
export function tokensOf(part: Part): string[] {
  const { text } = spell(part.node, part.site.owner, { locals: "named" });
  return text.match(/"(?:[^"\\]|\\.)*"|[\w$]+(?:\.\d+)?|[^\s(),.[\]]+/g) ?? [];
}

/** From 0 to 1: how much two sets share. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return a.size + b.size === 0 ? 1 : 2 * a.intersection(b).size / (a.size + b.size);
}

/** Whether `part` only hands a variable on, which says nothing of what the code is for. */
export function isPlainVariable({ sort, node }: Part): boolean {
  return sort === "value" && is(node, "name") && !isSymbolic(node);
}

/** The members that `part` reads and the literals in it, without the names of what it calls. */
export function termsOf({ node }: Part): string[] {
  const all = descendants([node]);
  const callees = new Set(all.map((it) => is(it, "call") ? it.callee : undefined));
  return all.flatMap((it) =>
    isScalar(it) ? [String(it)] : is(it, "access") && !callees.has(it) ? [it.name] : []
  );
}

/** Whether `part` is more than what any function has, such as a test of a variable or a `null`. */
export function isDistinctive({ node }: Part): boolean {
  if (isScalar(node)) {
    return typeof node === "string" ? node.length > 1 : Math.abs(Number(node)) > 1;
  }
  return !is(node, "name") || isSymbolic(node);
}
