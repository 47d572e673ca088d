/** Reads a fixed set of values out of the many ways to write one. */
import { maskCredentials } from "../../../../../lib/text/secrets.ts";
import type { Member } from "../../../fact.ts";
import { lineageOf, membersOf } from "./classes.ts";
import type { Evaluator } from "./evaluate.ts";
import { type Expression, is, isScalar, lastName, operandsOf } from "./expression.ts";
import type { Found } from "./notes.ts";
import { render } from "./render.ts";
import { concealMember } from "./secrets.ts";
import { familyAt } from "./symbols.ts";

const PYTHON_ENUM = /(Enum|Flag|Choices)$/;

/** A member of an enum with its evaluated value, if it has one. */
export interface Variant {
  name: string;
  value?: Expression;
}

/** The members of an enum, or nothing if `found` is none. */
export function variantsOf(found: Found, evaluator: Evaluator): Variant[] | undefined {
  return declaredVariants(found, evaluator)?.map(({ name, value }) => ({
    name,
    value: value && concealMember(found.declaration.name, name, value),
  }));
}

function declaredVariants(found: Found, evaluator: Evaluator): Variant[] | undefined {
  const { declaration } = found;
  const family = familyAt(found.path);
  if (family === "python") return declaration.bases && pythonVariants(found, evaluator);
  if (declaration.kind !== "enum") return undefined;
  // A Java enum's constants come first and have no type; what follows are its fields.
  const members = membersOf(found).filter(({ declaration: { kind, type } }) =>
    kind === "value" && (family !== "java" || type === undefined)
  );
  const isCounted = family === "rust" && orderMatters(found);
  let next: Expression | undefined = 0;
  return members.map((member) => {
    const { name, value: written } = member.declaration;
    const counted = isCounted ? next : undefined;
    const value = written === undefined ? counted : evaluator.evaluate(written, member);
    next = typeof value === "number" ? value + 1 : undefined;
    return { name, value };
  });
}

/** Rust numbers every enum, but only these show it. */
function orderMatters({ declaration: { marks = [], members = [] } }: Found): boolean {
  return members.some(({ value }) => value !== undefined) ||
    marks.some((mark) => /^repr\(|^derive\(.*Ord\b/.test(render(mark)));
}

function pythonVariants(found: Found, evaluator: Evaluator): Variant[] | undefined {
  const bases = lineageOf(found, evaluator).outside.map(lastName);
  const base = bases.find((name) => PYTHON_ENUM.test(name));
  if (!base) return undefined;
  let last = 0;
  return membersOf(found).flatMap((member): Variant[] => {
    const { name, value: written } = member.declaration;
    if (written === undefined || name.startsWith("_")) return [];
    let value = evaluator.evaluate(written, member);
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
export function alternativesOf(type: Expression): Expression[] {
  const found = new Set<Expression>();
  const seen = new Set<Expression>();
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
export function choicesOf(value: Expression, evaluator: Evaluator): Expression[] | undefined {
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
  const found = is(owner, "declared") ? evaluator.bindings.declarationOf(owner) : undefined;
  return found && variantsOf(found, evaluator)?.map(({ name, value = name }) => value);
}

function listed(callee: Expression, args: Expression[]): Expression | undefined {
  return lastName(callee) === "values" ? args[0] : undefined;
}

/** Literals as a fact's `members`, sorted. */
export function asMembers(values: readonly Expression[]): Member[] {
  const names = values.filter((value) => value !== null).map((value) =>
    isScalar(value) ? maskCredentials(`${value}`) : lastName(value) || render(value)
  );
  return [...new Set(names)].sort().map((name) => ({ name }));
}
