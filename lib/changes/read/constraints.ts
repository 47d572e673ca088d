/** Reads the calls that declare something: validators, columns and permissions. */
import type { Node } from "../../model/form.ts";
import { is } from "../../model/nodes.ts";
import type { ChangeKind } from "../change.ts";
import { argumentsOf, type Link, namesIn } from "../expressions.ts";
import * as says from "../vocabulary.ts";
import { isInert } from "./outcomes.ts";
import { inside, keywordsOf, type Place, record } from "./place.ts";
import { readRules, textOf } from "./strings.ts";

/** The kind of what a chain declares, if it declares something. */
export function declaredBy(
  links: Link[],
  place: Place,
  isStatement: boolean,
): ChangeKind | undefined {
  const [first, second] = links;
  if (!first) return undefined;
  const called = links.find((link) => link.call);
  const name = called?.name ?? "";
  const isField = /Field$|^ForeignKey$/.test(name) && !place.owner.isFunction;
  if (isField) return first.name === "models" || place.kind === "schema" ? "schema" : "validation";
  if (second && called && says.isValidatorLibrary(first.name) && first.name !== "forms") {
    return /Error$/.test(name) ? undefined : "validation";
  }
  if (says.declaresValidation(name)) return "validation";
  if (isStatement && called && says.isCheckLibrary(first.name)) {
    // An assertion is read as a condition, and a test for null is the program's own concern.
    const isOther = says.assertsTrue(name) || says.assertsFalse(name) || /null|state/i.test(name);
    return isOther ? undefined : "validation";
  }
  const isMigration = place.owner.source.surroundings === "migration";
  if (says.declaresSchema(name) && (isMigration || !place.owner.isFunction)) return "schema";
  if (says.declaresRelation(name) && !place.owner.isFunction) return "schema";
  if (called && second && isTableBuilder(first.name, place)) return "schema";
  if (called && (place.kind === "validation" || place.kind === "schema")) {
    return place.owner.locals.get(first.name) ? undefined : place.kind;
  }
  return isStatement && isGuard(links) ? "guard" : undefined;
}

function isTableBuilder(name: string, { kind, owner }: Place): boolean {
  const isMigration = owner.source.surroundings === "migration";
  if (says.isSchemaBuilder(name) && (isMigration || name === "modelBuilder")) return true;
  return (kind === "schema" && owner.locals.has(name)) ||
    (name === "builder" && /Configuration/.test(owner.name) && owner.shortName === "Configure");
}

/** `authorize!(:update, post)`, `requireAdmin(user)`, `before_action :require_owner`. */
function isGuard(links: Link[]): boolean {
  return links.some(({ name, call }) => {
    if (says.isPermissionCall(name)) return !/^can[A-Z_]/.test(name) || links.length <= 2;
    if (says.isCheck(name) && !/^(validate|clean)/i.test(name)) {
      return says.speaksOfAccess(name) || /user|member|pro$/i.test(name);
    }
    // Further down a chain, a filter belongs to a route.
    const filters = call && name === links[0].name && says.addsFilter(name) ? call.args : [];
    return filters.some((it) =>
      typeof it === "string" && (says.speaksOfAccess(it) || says.isCheck(it))
    );
  });
}

/** Reads a chain in which each call is a constraint, an option or a permission. */
export function readDeclaring(links: Link[], outer: Place, isStatement: boolean): void {
  const calls = links.filter((link, index) => link.call || index === links.length - 1);
  const subject = isStatement && outer.kind !== "guard" ? subjectOf(calls[0]) : [];
  const place = { ...outer, path: [...outer.path, ...subject], isVariable: false };
  place.site!.path = place.path;
  for (const [index, { name, call, span }] of calls.entries()) {
    if (says.isCaption(name)) continue;
    const args = call?.args.slice(index === 0 ? subject.length : 0) ?? [];
    const step = inside(place, name, calls.length > 1 ? span : place.span);
    if (/^(validate|binding)$/.test(name) && readRules(args[0], place)) continue;
    const isWording = (it: Node): boolean =>
      place.kind === "validation" && name !== "default" &&
      (isInert(it) || / /.test(textOf(it) ?? ""));
    const terms = args.filter((it) => !isStructure(it) && !isWording(it));
    record(step, terms.length === 1 ? terms[0] : { kind: "list", items: terms }, {
      place: undefined,
      isWhole: true,
    });
    // The fields of an object go by their own names, and the options of a constraint by its name.
    const holdsFields = /^(object|strictObject|extend|shape|keys|.*Table)$/.test(name);
    const inner = holdsFields || index === 0 && name !== "min" && name !== "max" ? place : step;
    for (const argument of args.filter(isStructure)) place.read.value(argument, inner);
    for (const entry of keywordsOf(call, place)) {
      if (!holdsFields && says.isCaption(String(entry.key))) continue;
      place.read.entry(entry, /^\p{Lu}/u.test(name) ? step : inner);
    }
  }
}

function isStructure(node: Node): boolean {
  if (is(node, "call")) {
    return !isInert(node) && argumentsOf(node).length + namesIn(node).length > 1;
  }
  return is(node, "table") || is(node, "list") || is(node, "function");
}

/** The leading names in `add_column :users, :age` or `validates :email`. */
function subjectOf(link: Link | undefined): string[] {
  const args = link?.call?.args ?? [];
  const end = args.findIndex((it) => typeof it !== "string" || /\s/.test(it));
  return args.slice(0, Math.min(end < 0 ? args.length : end, 2)) as string[];
}
