/** The content of a constant or an enum. */
import type { Node } from "../../../../../lib/model/form.ts";
import { is } from "../../../../../lib/model/nodes.ts";
import { render, renderKey, renderSet, shorten } from "../../../../../lib/model/render.ts";
import { isDefault, isSettings } from "../../../../../lib/text/name_meaning.ts";
import { maskCredentials } from "../../../../../lib/text/secrets.ts";
import type { Member, Quantity, RawFact } from "../../../fact.ts";
import { asMembers, type Variant } from "../values/variants.ts";

/** What a fact says. */
export type Content = Pick<RawFact, "content" | "rest" | "quantities" | "members">;

/** A fact without the fields that are the same for all, or that its declaration gives. */
export interface Term extends Content {
  name: string;
  line?: number;
}

const WRITTEN_DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d|sec(?:ond)?s?|min(?:ute)?s?|hours?|days?)$/;
const MAX_ENUM_LENGTH = 8000;
/** Room for a few thousand members, so that a report can name the one that changed. */
const MAX_REST_LENGTH = 200_000;

/** A single value. */
export function single(value: Node): Content {
  const quantity = quantityOf(value);
  return { content: render(value), ...quantity && { quantities: [quantity] } };
}

function quantityOf(value: Node): Quantity | undefined {
  if (typeof value === "number") return { value, bound: "exact" };
  if (is(value, "duration")) return { value: value.amount, bound: "exact", unit: value.unit };
  if (typeof value !== "string") return undefined;
  if (/^(0|[1-9]\d{0,14})(\.\d+)?$/.test(value)) return { value: Number(value), bound: "exact" };
  const [, amount, word] = WRITTEN_DURATION.exec(value) ?? [];
  if (!word) return undefined;
  const unit = word === "ms" ? word : word[0] === "m" ? "min" : word[0];
  return { value: Number(amount), bound: "exact", unit };
}

/** Values whose order means nothing. */
export function oneOf(values: readonly Node[]): Content {
  return { ...listed(renderSet(values)), members: asMembers(values) };
}

/** Named members. They are sorted, so order shows only through the values it gives them. */
export function enumeration(variants: readonly Variant[]): Content {
  const sorted = variants.toSorted((a, b) => a.name < b.name ? -1 : +(a.name > b.name));
  const lines = sorted.map(({ name, value }) =>
    value === undefined ? renderKey(name) : `${renderKey(name)} = ${render(value)}`
  );
  const members = sorted.map(({ name, value }): Member => {
    if (typeof value === "string") return { name, value: shorten(maskCredentials(value), 200) };
    return typeof value === "number" ? { name, value } : { name };
  });
  return { ...listed(lines.join(", ")), members };
}

function listed(members: string): Content {
  const content = shorten(members, MAX_ENUM_LENGTH);
  if (content === members || members.length > MAX_REST_LENGTH) return { content };
  return { content, rest: members.slice(content.lastIndexOf("… #")) };
}

/** A value and what is known about it. */
export interface Subject {
  /** Its whole name. */
  name: string;
  /** The last part of that. */
  key: string;
  /** Whether its name, or how it is declared, says that it is a constant or a setting. */
  deliberate: boolean;
  path: string;
  line?: number;
  /** How many tables lie around it. */
  depth?: number;
}

/** Whether some part of the whole name speaks of a setting or a default. */
export function isAmongSettings({ name }: Subject): boolean {
  return name.split(".").some((part) => isSettings(part) || isDefault(part));
}
