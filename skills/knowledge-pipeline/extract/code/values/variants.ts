/** Reads a fixed set of values out of the many ways to write one. */
import { lookupAt } from "../../../../../lib/languages/table.ts";
import { concealMember } from "../../../../../lib/model/conceal.ts";
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Node } from "../../../../../lib/model/form.ts";
import { lineageOf } from "../../../../../lib/model/inheritance.ts";
import {
  declarationsIn,
  has,
  is,
  isScalar,
  lastName,
  operandsOf,
} from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import { maskCredentials } from "../../../../../lib/text/secrets.ts";
import type { Member } from "../../../fact.ts";

const ENUM_BASE = /(Enum|Flag|Choices)$/;

/** A member of an enum with its evaluated value, if it has one. */
export interface Variant {
  name: string;
  value?: Node;
}

/** The members of an enum, or nothing if `found` is none. */
export function variantsOf(found: Found, folder: Folder): Variant[] | undefined {
  return declaredVariants(found, folder)?.map(({ name, value }) => ({
    name,
    value: value && concealMember(found.declaration.name, name, value),
  }));
}

function declaredVariants(found: Found, folder: Folder): Variant[] | undefined {
  const { declaration } = found;
  if (lookupAt(found.path).declaresByAssigning && declaration.declares === "class") {
    return inheritedVariants(found, folder);
  }
  if (declaration.declares !== "enum") return undefined;
  const members = membersOf(found).filter((it) => has(it.declaration, "variant"));
  const isCounted = orderMatters(found) && !members.some((it) => has(it.declaration, "object"));
  let next: Node | undefined = 0;
  return members.map((member) => {
    const { name, value: written } = member.declaration;
    const counted = isCounted ? next : undefined;
    const value = written === undefined ? counted : folder.fold(written, member);
    next = typeof value === "number" ? value + 1 : undefined;
    return { name, value };
  });
}

/** An enum's members may be numbered by their order, but only these show it. */
function orderMatters({ declaration: { annotations = [], members } }: Found): boolean {
  return declarationsIn(members).some(({ value }) => value !== undefined) ||
    annotations.some((it) => /^repr\(|^derive\(.*Ord\b/.test(render(it)));
}

/** The members of a class that is an enum by what it extends. */
function inheritedVariants(found: Found, folder: Folder): Variant[] | undefined {
  const bases = lineageOf(found, folder).outside.map(lastName);
  const base = bases.find((name) => ENUM_BASE.test(name));
  if (!base) return undefined;
  let last = 0;
  return membersOf(found).flatMap((member): Variant[] => {
    const { name, value: written } = member.declaration;
    if (written === undefined || name.startsWith("_")) return [];
    let value = folder.fold(written, member);
    // Django's `DRAFT = "d", "Draft"` ends in a label.
    if (base.endsWith("Choices") && is(value, "list")) value = value.items[0] ?? null;
    if (lastName(value) === "auto") {
      const counted = base.endsWith("Flag") ? last * 2 || 1 : last + 1;
      value = /^(StrEnum|TextChoices)$/.test(base) ? name.toLowerCase() : counted;
    }
    if (typeof value === "number") last = value;
    return [{ name, value }];
  });
}

/** The sides of `a | b | c`, `Union[...]`, `Optional[...]` and `Literal[...]`, flattened. */
export function alternativesOf(type: Node): Node[] {
  const found = new Set<Node>();
  const seen = new Set<Node>();
  for (const pending = [type]; pending.length > 0;) {
    const next = pending.pop() ?? null;
    if (seen.has(next)) continue;
    seen.add(next);
    const [base, ...given] = operandsOf(next, "[]") ?? [];
    const name = lastName(base);
    const inner = /^(Literal|Union|Optional)$/.test(name) ? given : operandsOf(next, "|");
    if (name === "Optional") found.add(null);
    if (inner) pending.push(...inner);
    else found.add(next);
  }
  return [...found];
}

/** The values that a list, a list of value and label pairs, a table or an enum allows. */
export function choicesOf(value: Node, folder: Folder): Node[] | undefined {
  if (is(value, "list")) {
    return value.items.flatMap((item) => {
      if (!is(item, "list")) return [item];
      const group = item.items[1];
      // Django lets pairs be grouped under a heading, one level deep.
      return (is(group, "list") ? group.items : [item])
        .flatMap((pair) => is(pair, "list") ? pair.items.slice(0, 1) : [pair]);
    });
  }
  if (is(value, "table")) return value.entries.map((entry) => entry.value);
  const isListing = is(value, "access") && /^(choices|values|options|enum)$/.test(value.name);
  const owner = isListing ? value.of : is(value, "call") ? listed(value.callee, value.args) : value;
  const found = is(owner, "declared") ? folder.declarationOf(owner) : undefined;
  return found && variantsOf(found, folder)?.map(({ name, value = name }) => value);
}

function listed(callee: Node, args: Node[]): Node | undefined {
  return lastName(callee) === "values" ? args[0] : undefined;
}

/** Literals as a fact's `members`, sorted. */
export function asMembers(values: readonly Node[]): Member[] {
  const names = values.filter((value) => value !== null).map((value) =>
    isScalar(value) ? maskCredentials(`${value}`) : lastName(value) || render(value)
  );
  return [...new Set(names)].sort().map((name) => ({ name }));
}
