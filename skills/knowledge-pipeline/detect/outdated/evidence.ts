/**
 * Whether a statement of the old value is about what changed. The value, the name and the words
 * round both each give points: a port number needs hardly any words, and a `5` needs its name.
 */
import { splitIdentifier } from "../../../../lib/text/words.ts";
import { contentStems } from "../../extract/claims/grammar.ts";
import {
  isCommonplace,
  isFiller,
  isScenery,
  LOWER,
  roleOf,
  UPPER,
} from "../../extract/claims/vocabulary.ts";
import { wordPattern } from "./spellings.ts";
import {
  isGivenAsDefault,
  isHypothetical,
  isPast,
  type Statement,
  stemsNear,
} from "./statement.ts";
import type { Subject } from "./subject.ts";

/** The points from which a passage is listed. */
export const ENOUGH = 3.5;
/** What naming the subject exactly is worth. */
const NAMED = 4;
const MAX_FROM_CONTEXT = 2;
const IDENTIFIER =
  /`([^`\s]+)`|(?<![\w-])(?:--[\w-]+|\w+(?:[_.]\w+)+|[a-zA-Z][a-z]+[A-Z]\w*|[A-Z]{3,})/g;

type Near = ReadonlyMap<string, number>;

/** The points for `statement` being about `subject`. */
export function evidenceFor(subject: Subject, statement: Statement): number {
  if (isPast(statement)) return 0;
  const { value } = subject;
  if (value.kind === "version") return followsName(subject, statement) ? ENOUGH : 0;
  const near = stemsNear(statement);
  const naming = namingOf(subject, statement);
  const isDefault = isGivenAsDefault(statement);
  const own = pointsForWords(subject.words, near);
  if (naming !== "exact" && subject.rivals.some((it) => pointsForWords(it, near) > own + 0.5)) {
    return 0;
  }
  const about = naming === "exact"
    ? NAMED
    : own + pointsForContext(subject, near) + { partial: 1, other: -1.5, none: 0 }[naming];
  if (value.kind === "word" && value.after === undefined) {
    return pointsForMember(subject, { statement, about });
  }
  const worth = pointsForValue(subject, statement);
  const { block } = statement;
  const isAssigned = block.kind === "code" && naming === "exact" && block.language === "env";
  const isSample = !isDefault && !isAssigned &&
    (block.kind === "code" || isHypothetical(statement));
  // A switch or a word is named beside its alternatives, so only its being the default tells.
  if (value.kind !== "number" && worth < 2 && !isDefault && !isEquated(statement)) return 0;
  if (isSample && worth < 2.5 && !(naming === "exact" && isQuotedCode(subject, statement))) {
    return 0;
  }
  return about < 0.8 && worth < ENOUGH ? 0 : about + worth + Number(isDefault) / 2;
}

/** "`MODE` is `fast`". */
function isEquated({ before, block }: Statement): boolean {
  return block.kind !== "code" &&
    /(?<!\b(?:if|when|unless|while) .*)\b(is|uses) [`"*]+$/i.test(before);
}

/** A constant's declaration, copied into a code sample. */
function isQuotedCode({ change }: Subject, { block }: Statement): boolean {
  return change.kind === "constant" && /\b(const|final|static)\b|^\s*[A-Z_]+ = /.test(block.text);
}

/** "Node 24", "Go version 1.27", `postgres:16`. */
function followsName({ identifiers }: Subject, { before }: Statement): boolean {
  const lead = before.replace(/(?:[\s`*:@(|>=^~-]|\bv$|\bversion\b|\]\([^)]*\))+$/gi, "");
  const written = /[\w.@/-]+$/.exec(lead)?.[0].toLowerCase().replace(/\.?js$|\W/g, "");
  const own = identifiers[0].filter((word) => !/^(version|js)$/.test(word)).join("");
  return own !== "" && written === own;
}

/** Whether the nearest setting or symbol that the text names is the subject. */
function namingOf(
  { identifiers }: Subject,
  { scopes, block, before }: Statement,
): "exact" | "partial" | "other" | "none" {
  const fitOf = (written: string): number => {
    const words = splitIdentifier(written).filter((word) => word !== "default").join(" ");
    return Math.max(
      0,
      ...identifiers.map((own) => {
        const isSame = words === own.join(" ");
        if (!isSame && !words.endsWith(` ${own.join(" ")}`)) return 0;
        return own.length > 1 || (isSame && (/^[A-Z]+$|^--/.test(written) || !isVague(own[0])))
          ? 2
          : 1;
      }),
    );
  };
  const namesIn = (text: string): string[] =>
    [...text.matchAll(IDENTIFIER)].map(([whole, code]) => (code ?? whole).replace(/=.*/, ""));
  const isSetting = (name: string): boolean => /^[A-Z\d]+_\w+$|^--\w/.test(name);
  // Of several settings in one sentence, the value belongs to the last one before it.
  const last = namesIn(before).findLast(isSetting);
  if (last && fitOf(last) === 0 && !/\b(and|or)\b|, *`?\w+`?,/.test(before)) return "other";
  for (const [at, { text, nearness }] of scopes.entries()) {
    const names = namesIn(text);
    const fit = Math.max(0, ...names.map(fitOf));
    if (nearness >= 0.7 && fit > 0) return fit === 2 ? "exact" : "partial";
    const isEntry = text === block.headings.at(-1) || (at === 0 && block.kind === "row");
    if (isEntry && names.slice(0, 1).some(isSetting)) return "other";
  }
  return "none";
}

function isVague(word: string): boolean {
  return contentStems(word).every((stem) => isCommonplace(stem) || isScenery(stem));
}

/** A word of the name that the text has counts for it, and one that it lacks against. */
function pointsForWords(words: readonly string[], near: Near): number {
  return words.reduce((sum, word) => {
    const role = roleOf(word);
    const akin = role ? [...near].filter(([stem]) => roleOf(stem) === role) : [];
    const nearness = near.get(word) ?? Math.max(0, ...akin.map(([, it]) => it * 0.8));
    const weight = weightOf(word);
    return sum + (nearness > 0 ? weight * nearness : weight >= 1 ? -weight * 0.35 : 0);
  }, 0);
}

function weightOf(word: string): number {
  if (UPPER.has(word) || LOWER.has(word)) return 0.6;
  if (roleOf(word)) return 0.9;
  if (isFiller(word)) return 0.4;
  return isCommonplace(word) || isScenery(word) ? 1.1 : 1.6;
}

function pointsForContext({ context, words }: Subject, near: Near): number {
  const points = [...near].filter(([stem]) => context.has(stem) && !words.includes(stem))
    .map(([stem, nearness]) => weightOf(stem) * nearness / 2).sort((a, b) => b - a);
  return Math.min(MAX_FROM_CONTEXT, points.slice(0, 4).reduce((sum, it) => sum + it, 0));
}

/** How unlikely it is that a text has this value by chance. */
function pointsForValue({ value, words }: Subject, { mention, after, before }: Statement): number {
  if (value.kind === "switch") return 0;
  if (value.kind !== "number") {
    const parts = splitIdentifier(value.before).length;
    return parts > 2 ? 2.5 : parts > 1 ? 1.5 : 0.5;
  }
  const digits = String(value.before).replace(/^0\.0*|\.|0+$/g, "").length;
  const isYear = value.before > 1990 && value.before < 2040;
  const isPort = value.before > 1024 && /(port\W*|:|-p )$/i.test(before);
  const rarity = value.before <= 1 && Number.isInteger(value.before) || isYear
    ? 0
    : isPort
    ? 2.5
    : Math.min(digits, 3) * 0.5;
  if (mention.unit) {
    const isKnown = value.unit !== undefined || mention.isConverted;
    return rarity +
      (isKnown ? 1 : words.some(roleOf) || mention.unit.dimension === "length" ? 0.5 : -0.5);
  }
  const [counted = ""] = contentStems(/^[ `*-]+([a-z]+(?: [a-z]+)?)/i.exec(after)?.[1] ?? "")
    .filter((stem) => words.includes(stem));
  return rarity + (counted ? 1 : 0) - (value.unit ? 0.5 : 0);
}

/** A member that left a list is stated where it stands among those that stayed. */
function pointsForMember(
  { siblings, value }: Subject,
  { statement, about }: { statement: Statement; about: number },
): number {
  const { block, before, after, list } = statement;
  const isListed = /(^|[,|/`"'*(:]|\b(or|and)) *\.?$/.test(before) &&
    /^ *($|[,|/`"'*):.—–-]|(or|and)\b)/.test(after);
  if (!isListed || block.kind === "code") return 0;
  const others = new Set(siblings.map((it) => it.toLowerCase()));
  others.delete(`${value.before}`.toLowerCase());
  const beside = [...others].filter((it) => wordPattern(it).test(list)).length;
  if (beside === 0) return about >= NAMED && /`$/.test(before) ? about : 0;
  return Math.min(beside, 3) + Math.max(about, 0) / 2 + Number(/[`"']$/.test(before)) / 2;
}
