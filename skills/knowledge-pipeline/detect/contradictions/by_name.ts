/** Compares what documents say of settings and symbols that they name exactly. No wording is weighed. */

import { formatOf } from "../../../../lib/documents/catalogue.ts";
import { type Fact, isCode } from "../../fact.ts";
import { mentionsOf, numbersIn } from "../outdated/spellings.ts";
import type { Comparison, Contradiction } from "./comparison.ts";

type Value = string | number | boolean;

const SWITCHES: ReadonlyMap<string, boolean> = new Map([
  ...["true", "yes", "on", "enabled", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "disabled", "0"].map((word) => [word, false] as const),
]);
/** No value, or one that is worked out: `<your host>`, `$HOME/data`, `OTHER_SETTING`. */
const NO_LITERAL =
  /^(none|null|nil|unset|empty|undefined|auto|required|optional|n\/a)?$|^\W+$|[<>{}$*]|\.\.\.|^[A-Z]+_\w+$/i;

/** The documented defaults that the code contradicts, and which code the documents name. */
export function compareByName(facts: readonly Fact[]): Comparison {
  const code = facts.filter(({ source }) => source === "code-extractor");
  const declared = Map.groupBy(
    facts.filter(({ path, extractor }) => extractor !== "linker" && !formatOf(path)),
    lastNameOf,
  );
  const documented = facts.filter((it) => it.isDefault && it.extractor === "linker" && !it.retired);
  const entries = Map.groupBy(documented, ({ path, name }) => `${path}\0${name}`);
  const contradictions = [...entries.values()]
    .flatMap((claims) => contradictionOf(claims, declared.get(claims[0].name) ?? []) ?? []);
  const mentioned = new Map(
    facts.flatMap(({ id, mentions = [], isDefault, name, extractor, retired }) =>
      retired
        ? []
        : (isDefault && extractor === "linker" ? [name] : mentions).map((it) => [keyOf(it), id])
    ),
  );
  const links = code.filter(isCode).flatMap((fact) => {
    const from = keysOf(fact).map((key) => mentioned.get(key)).find(Boolean);
    return from ? { from, to: fact.id } : [];
  });
  return { contradictions, uncertain: [], links };
}

/** A setting may be read in several places, and a deployment may set it; any of them may be meant. */
function contradictionOf(
  claims: readonly Fact[],
  namesakes: readonly Fact[],
): Contradiction | undefined {
  const values = namesakes.flatMap((fact) => {
    const value = valueOf(fact);
    return value === undefined ? [] : { fact, value };
  });
  const dissenter = values.find(({ fact }) => fact.isDefault) ??
    values.find(({ fact }) =>
      fact.source === "code-extractor" && /^[A-Z\d]+_/.test(claims[0].name)
    );
  if (!dissenter || values.some(({ value }) => claims.some((it) => agrees(it.content, value)))) {
    return undefined;
  }
  const [claim] = claims;
  const stated = literalOf(claim.content, dissenter.value);
  // The graph's own fact keeps its id, by which a decision on the contradiction is stored.
  const { fact } = values.find((it) => it.value === dissenter.value && !it.fact.comparedOnly) ??
    dissenter;
  return stated === undefined ? undefined : {
    subject: claim.name,
    sides: [{ fact: claim, value: stated }, { fact, value: String(dissenter.value) }],
  };
}

function lastNameOf({ name }: Fact): string {
  return /\.([A-Z][A-Z\d_]+)$/.exec(name)?.[1] ?? name;
}

/** The one plain value that a fact has, or gives as a default. */
function valueOf({ content, extractor }: Fact): Value | undefined {
  const written = extractor === "validation-rules"
    ? /\bdefault:? ("[^"]*"|[\w.]+)/.exec(content)?.[1] ?? ""
    : content;
  const [, text, word, number] = /^(?:"([^"\\]*)"|(true|false)|(-?[\d.]+))$/.exec(written) ?? [];
  return number
    ? Number(number)
    : word
    ? word === "true"
    : text?.match(NO_LITERAL)
    ? undefined
    : text;
}

function agrees(text: string, value: Value): boolean {
  const state = SWITCHES.get(String(value).toLowerCase());
  const words: string[] = text.toLowerCase().match(/\w+/g) ?? [];
  if (state !== undefined && words.some((word) => SWITCHES.get(word) === state)) return true;
  const [amount] = /^\d[\d.]* ?[a-z]*$/i.test(`${value}`) ? numbersIn(`${value}`) : [];
  if (amount) {
    const { value: before, unit } = amount;
    if (mentionsOf({ kind: "number", before, after: before, unit }, text).length > 0) return true;
  }
  // `./data` and `data`, `a, b` and `a,b`.
  const own = String(value).toLowerCase().match(/\w+/g) ?? [];
  return own.every((word) => words.includes(word));
}

/** The value that a text starts with, if it is one of the same sort as the code's. */
function literalOf(text: string, like: Value): string | undefined {
  const [, quoted, bare] =
    /^[*_]*(?:[`"']+([^`"']*)[`"']|([\w./:-]*\w)[*_]*(?:$|[),;]| \())/.exec(text) ?? [];
  const literal = quoted ?? bare ?? "";
  if (typeof like === "boolean" || /^(true|false|yes|no)$/i.test(`${like}`)) {
    return SWITCHES.has(literal.toLowerCase()) ? literal : undefined;
  }
  if (typeof like === "string" && !/^\d+$/.test(like)) {
    return NO_LITERAL.test(literal) ? undefined : literal;
  }
  const [first] = numbersIn(text.replace(/^[`"'*]+/, ""));
  return first?.start === 0 ? text.replace(/^[`"'*]+/, "").slice(0, first.end) : undefined;
}

/** Routes are the same whatever their parameters are called. */
function keyOf(name: string): string {
  if (!name.startsWith("/")) return name.replace(/::|#|->/g, ".");
  return name.replace(/\/[:{<[*][^/]*/g, "/*").replace(/\/$/, "");
}

/** The ways in which a document names a fact. One plain word might be anything. */
function keysOf({ name }: Fact): string[] {
  const route = /^[A-Z]+ (\/\S+)$/.exec(name)?.[1];
  const names = route ? [route] : [name, name.split(".").at(-1)!];
  return names.filter((it) => /\w[_./]\w|[a-z][A-Z]|^[A-Z]{3,}$|^\//.test(it)).map(keyOf);
}
