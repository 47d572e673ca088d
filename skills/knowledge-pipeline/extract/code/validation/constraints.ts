/** The constraints on one field, in the same words for every library. */
import { conceal } from "../../../../../lib/model/conceal.ts";
import type { Node } from "../../../../../lib/model/form.ts";
import { is, isScalar } from "../../../../../lib/model/nodes.ts";
import { render, renderSet, shorten } from "../../../../../lib/model/render.ts";
import {
  isSecret,
  isSecretName,
  looksLikePassword,
  mask,
} from "../../../../../lib/text/secrets.ts";
import type { Member, Quantity, RawFact } from "../../../fact.ts";
import { asMembers } from "../values/variants.ts";
import { withoutMessages } from "./messages.ts";

/** One thing that a value must satisfy. */
export interface Constraint {
  text: string;
  quantities?: Quantity[];
  members?: Member[];
  /** Set on the one that names the type, which is shown first. */
  isType?: boolean;
}

/** What a bound counts. Without a unit it limits the value itself. */
export type Unit = "characters" | "items" | "digits" | undefined;

/** The ways to limit an amount. `above` and `below` leave the limit itself out. */
export type Limit = "min" | "max" | "exactly" | "above" | "below";

/** A field and its constraints, or a whole class or schema and those that span its fields. */
export interface Rule {
  /** Below the class or schema; empty for the whole. */
  field: string;
  constraints: Constraint[];
  /** Where it is written, if that is known. */
  at?: { path?: string; line?: number };
}

/** A hand-written check may be a whole function, which would bury the other constraints. */
const MAX_CHECK_LENGTH = 240;
const LITERAL = /"((?:[^"\\]|\\.)*)"|\b\d+\b/g;
const COMPARED_LITERAL = /(?<=[=!]= )"((?:[^"\\]|\\.)*)"/g;
const SIMPLE_PATTERN = /^\^?(\\d|\\w|\.|\[[^\]]+\])\{(\d+)(,(\d*))?\}\$?$/;

export const REQUIRED: Constraint = { text: "required" };
export const OPTIONAL: Constraint = { text: "optional" };

/** The field's type. */
export function ofType(text: string): Constraint {
  return { text, isType: true };
}

/** A bound. With `whole`, the value is an integer, so an exclusive bound has an inclusive twin. */
export function bound(
  limit: Limit,
  value: Node,
  { unit, whole = unit !== undefined }: { unit?: Unit; whole?: boolean } = {},
): Constraint {
  const amount = typeof value === "string" && /^-?[\d.]+$/.test(value) ? Number(value) : value;
  const counted = amount === 1 ? unit?.slice(0, -1) : unit;
  const text = `${limit} ${render(amount)}${counted ? ` ${counted}` : ""}`;
  const isExclusive = limit === "above" || limit === "below";
  if (typeof amount !== "number" || Number.isNaN(amount) || (isExclusive && !whole)) {
    return { text };
  }
  const side = { min: "min", above: "min", max: "max", below: "max", exactly: "exact" } as const;
  const step = limit === "above" ? 1 : limit === "below" ? -1 : 0;
  return { text, quantities: [{ value: amount + step, bound: side[limit], ...unit && { unit } }] };
}

/** A pattern. With `entire`, the library holds the whole value to it even without anchors. */
export function matching(value: Node, { entire = false } = {}): Constraint {
  const pattern: Node = typeof value === "string"
    ? { kind: "pattern", source: value, flags: "" }
    : value;
  const text = `pattern ${render(pattern)}`;
  const source = is(pattern, "pattern") ? pattern.source : "";
  const simple = entire || /^\^.*\$$/.test(source) ? SIMPLE_PATTERN.exec(source) : null;
  if (!simple) return { text };
  const [, letter, least, range, most] = simple;
  const unit = /^(\\d|\[0-9\])$/.test(letter) ? "digits" : "characters";
  const limits: [Limit, string][] = range ? [["min", least], ["max", most]] : [["exactly", least]];
  const quantities = limits.flatMap(([limit, count]) =>
    bound(limit, count, { unit }).quantities ?? []
  );
  return { text, quantities };
}

/** A fixed set of values. */
export function among(values: readonly Node[]): Constraint {
  return { text: `one of [${renderSet(values)}]`, members: asMembers(values) };
}

/** The value that a missing field takes. */
export function defaulting(value: Node, field: string): Constraint {
  return { text: `default ${render(conceal(field, value))}` };
}

/** A secret field's constraints may name the very value: `password: z.literal("hunter2")`. */
export function withoutSecrets(constraints: Constraint[], field: string): Constraint[] {
  if (!isSecretName(field)) return constraints;
  return constraints.map((constraint) => {
    const isOnlyValue = constraint.members?.length === 1 || /^equals?\b/.test(constraint.text);
    const named = isOnlyValue || constraint.members ? LITERAL : COMPARED_LITERAL;
    const text = constraint.text.replace(named, (written, inside?: string) => {
      const value = inside ?? Number(written);
      const isHidden = isOnlyValue ? isSecret(field, value) : looksLikePassword(`${value}`);
      return isHidden ? `"${mask(`${value}`)}"` : written;
    });
    return text === constraint.text ? constraint : { text };
  });
}

/** Any other check, by its library's name for it. */
export function check(name: string, args: readonly Node[] = []): Constraint {
  const given = args.map(withoutMessages)
    .filter((it) => isScalar(it) || !is(it, "table") || it.entries.length > 0);
  const inside = shorten(given.map(render).join(", "), MAX_CHECK_LENGTH);
  return { text: given.length > 0 ? `${name}(${inside})` : name };
}

/** Constraints that apply to something other than the value itself, such as each of its items. */
export function nested(label: string, constraints: readonly Constraint[]): Constraint {
  const { content, members } = summarise(constraints);
  return { text: `${label} (${content})`, ...label === "each" && { members } };
}

/** What a fact says about these constraints, whatever their order. */
export function summarise(
  constraints: readonly Constraint[],
): Pick<RawFact, "content" | "quantities" | "members"> {
  const rank = ({ isType, text }: Constraint): string =>
    isType ? "0" : /^(required|optional)$/.test(text) ? "1" : text.startsWith("min ") ? "2" : "3";
  const byText = new Map(constraints.map((it) => [rank(it) + it.text, it]));
  const sorted = [...byText].sort(([a], [b]) => a < b ? -1 : 1).map(([, it]) => it);
  const quantities = sorted.flatMap((it) => it.quantities ?? []);
  const members = sorted.find((it) => it.members)?.members;
  return {
    content: shorten(sorted.map(({ text }) => text).join(", ")),
    ...quantities.length > 0 && { quantities },
    ...members && { members },
  };
}
