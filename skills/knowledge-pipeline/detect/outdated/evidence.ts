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
  PEOPLE,
  roleOf,
  UPPER,
} from "../../extract/claims/vocabulary.ts";
import { stemSet } from "../../extract/claims/words.ts";
import { isComment } from "./context.ts";
import { wordPattern } from "./spellings.ts";
import {
  isGivenAsDefault,
  isHypothetical,
  isPast,
  isRate,
  type Statement,
  stemsNear,
} from "./statement.ts";
import type { Subject } from "./subject.ts";

/** The points from which a passage is listed. */
export const ENOUGH = 3.5;
/** The points from which a passage shows what its page is about. */
export const SURE = 4;
/** What naming the subject exactly is worth. */
const NAMED = 4;
const MAX_FROM_CONTEXT = 2.5;
const MAX_PENALTY = 0.75;
const MUCH = 2.75;
const IDENTIFIER =
  /`([^`\s]+)`|(?<![\w-])(?:--[\w-]+|\w+(?:[_.]\w+)+|[a-zA-Z][a-z]+[A-Z]\w*|[A-Z]{3,})/g;

/** No value is so rare that it needs no word at all. */
const MIN_ABOUT = 0.8;
/** `MEMOS_PORT` names a `port` in part. An entry on another setting is most likely about that. */
const NAMING = { partial: 1, other: -2, sibling: -4, none: 0 };

const OF_TIME = stemSet(
  "date grace every ago cron schedule second minute hour day week month year",
);

/** Code and prose often choose differently among these. They are too loose to be synonyms. */
const KIN = [
  "signup register registration",
  "anon anonymous unauthenticated guest",
  "upload attachment file media",
  "seat member user",
  "cleanup prune purge sweep delete remove",
  "token code link otp",
].map(stemSet);
/** What comes before a number that only says which one. */
const NUMBERED = /(\b(step|phase|part|section|chapter|figure|version) |§|\w\/)$/i;
const OF_RATES = stemSet("rate ratelimit throttle");

type Naming = "exact" | keyof typeof NAMING;
type Near = ReadonlyMap<string, number>;

/** The points for `statement` being about `subject`. */
export function evidenceFor(subject: Subject, statement: Statement): number {
  const { value } = subject;
  if (isPast(statement) || measuresOtherwise(subject, statement)) return 0;
  if (value.kind === "version") return followsName(subject, statement) ? ENOUGH : 0;
  // The word that a heading starts with is what the entry is on, and no value of it.
  const isTitle = statement.block.kind === "heading" && !/\w/.test(statement.before);
  if (isTitle && value.kind === "word" && value.after !== undefined) return 0;
  if (subject.record && !namesRecord(subject.record, statement)) return 0;
  const naming = namingOf(subject, statement);
  const about = naming === "exact" ? NAMED : pointsForTopic(subject, statement) + NAMING[naming];
  if (value.after === undefined) return pointsForMember(subject, { statement, about });
  const asMember = subject.siblings.length > 0 ? pointsForMember(subject, { statement, about }) : 0;
  if (asMember >= ENOUGH) return asMember;
  // Many things have a `name` or a `type`, and many of them have the same.
  const isVagueWord = value.kind === "word" && subject.words.every((it) => isCommonplace(it));
  if (isVagueWord && naming !== "exact" && !isUnmistakable(subject, statement)) return 0;
  if (about < MIN_ABOUT || !isAsserted(subject, { statement, naming })) return 0;
  const asDefault = !isGivenAsDefault(statement) ? 0 : subject.isDefault ? 1.1 : 0.5;
  return about + pointsForValue(subject, statement) + asDefault;
}

/** Whether a statement names its subject by a name so long that nothing else has it. */
export function namesVariable(subject: Subject, statement: Statement): boolean {
  const identifiers = subject.identifiers.filter(({ length }) => length > 2);
  return namingOf({ ...subject, identifiers }, statement) === "exact";
}

/** The particular words of a subject's name and holders that stand near a statement. */
export function marksOf({ words, holders }: Subject, statement: Statement): string[] {
  const near = stemsNear(statement);
  return [...words, ...holders].filter((it) => near.has(it) && weightOf(it) > 1.5);
}

function namesRecord(record: readonly string[][], statement: Statement): boolean {
  const near = stemsNear(statement);
  return record.some((stems) => stems.every((it) => (near.get(it) ?? 0) >= 0.7));
}

/** What the words round a statement show, where it does not name the subject. */
function pointsForTopic(subject: Subject, statement: Statement): number {
  const { words, isNamed } = subject;
  const near = stemsNear(statement);
  const own = pointsForWords(words, near);
  if (!isNamed) return Math.max(own, 0) + pointsForContext(subject, near);
  // Context alone may do for a measure, which is seldom there by chance.
  const telling = words.filter((it) => weightOf(it) > 0.8);
  const isAlluded = telling.length === 0 || pointsForWords(telling, near) > 0;
  return isAlluded || statement.mention.unit || isRate(statement) ||
      isUnmistakable(subject, statement)
    ? own + pointsForContext(subject, near)
    : 0;
}

/** Whether the text says that the value is so, as against showing what a reader might choose. */
function isAsserted(
  subject: Subject,
  { statement, naming }: { statement: Statement; naming: Naming },
): boolean {
  const { block } = statement;
  if (isGivenAsDefault(statement)) return true;
  // A sample may well use a string that the code no longer does, such as the name of a model.
  const isSample = subject.value.kind === "word" && block.kind === "code" && naming !== "exact";
  if (isUnmistakable(subject, statement)) return !isSample;
  // A switch or a word is named beside its alternatives.
  if (subject.value.kind !== "number") return isEquated(statement) && !isHypothetical(statement);
  if (block.kind !== "code" || isComment(block.text)) return !isHypothetical(statement);
  return naming === "exact" && (block.language === "env" || isQuotedCode(subject, statement));
}

/** 60 tokens are not "60 seconds", 3 hours are not "three times", and no timeout is "30 MB". */
function measuresOtherwise(
  { value, words, context }: Subject,
  { mention, before, after }: Statement,
): boolean {
  if (value.kind !== "number") return false;
  const { unit, isConverted } = mention;
  if (!unit && NUMBERED.test(before)) return true;
  if (!unit) return value.unit?.dimension === "duration" && /^ [a-z]{3,}s\b/.test(after);
  if (value.unit) return false;
  if (
    unit.dimension === "money" && isConverted && ![...context].some((it) => roleOf(it) === "price")
  ) return true;
  if (unit.dimension !== "duration") {
    return words.some((it) => isOfTime(it) && roleOf(it) !== "retention");
  }
  // A large number that is a whole number of hours or days is hardly anything else.
  if (isConverted) return value.before < 300 && !words.some(isOfTime);
  return ![...context].some(isOfTime);
}

function isOfTime(stem: string): boolean {
  return /^(lifetime|retention|interval|delay)$/.test(roleOf(stem) ?? "") || OF_TIME.has(stem);
}

/** A port, or a quoted string of several parts. Such a value is no example that is there by chance. */
function isUnmistakable({ value }: Subject, { before, block }: Statement): boolean {
  if (value.kind === "number") return value.before > 1024 && /(port\W*|:|-p )$/i.test(before);
  const isQuoted = block.kind === "code" || /[`"']$/.test(before);
  return isQuoted && splitIdentifier(`${value.before}`).length > 2;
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
  // `MIN_PHP_VERSION` is of PHP.
  const own = identifiers[0].filter((word) => !/^(version|js)$/.test(word));
  return own.length > 0 &&
    (written === own.join("") || (identifiers[0].includes("version") && written === own.at(-1)));
}

/** Whether the nearest setting or symbol that the text names is the subject. */
function namingOf(
  { identifiers, words, variables }: Subject,
  { scopes, block, before }: Statement,
): Naming {
  const fitOf = (written: string): number => {
    const spelled = splitIdentifier(written).filter((word) => word !== "default").join(" ");
    return Math.max(
      0,
      ...identifiers.map((own) => {
        const isSame = spelled === own.join(" ");
        if (!isSame && !spelled.endsWith(` ${own.join(" ")}`)) return 0;
        if (!isSame && own.every((it) => isFiller(it))) return 0;
        return own.length > 1 || (isSame && (/^[A-Z]+$|^--/.test(written) || !isVague(own[0])))
          ? 2
          : 1;
      }),
    );
  };
  const namesIn = (text: string): string[] =>
    [...text.matchAll(IDENTIFIER)].map(([whole, code]) => (code ?? whole).replace(/=.*/, ""));
  const isSetting = (name: string): boolean =>
    /^[A-Z\d]+_\w+$|^--\w|^\w+([-_.]\w+){2,}$/.test(name);
  const isOther = (name: string): boolean =>
    isSetting(name) && fitOf(name) === 0 &&
    contentStems(name).filter((it) => !words.includes(it) && weightOf(it) > 1).length > 0 &&
    words.some((it) => weightOf(it) > 0.8 && !contentStems(name).includes(it));
  // `SHOP_IMPORT_ENABLED` is not `SHOP_MAIL_ENABLED`, however alike they end.
  const isSibling = (name: string): boolean =>
    /^[A-Z\d]+(_[A-Z\d]+){2,}$/.test(name) &&
    variables.some((it) => it.split("_")[0] === name.split("_")[0] && it !== name);
  // Of several settings in one sentence, the value belongs to the last one before it.
  const last = namesIn(before).findLast(isSetting);
  if (last && isOther(last) && !/\b(and|or)\b|, *`?\w+`?,/.test(before)) return "other";
  for (const [at, { text, nearness }] of scopes.entries()) {
    const names = namesIn(text);
    const fit = Math.max(0, ...names.map(fitOf));
    if (
      at === 0 && fit < 2 && block.kind === "row" &&
      namesIn(block.text.split("|")[0]).some(isSibling)
    ) return "sibling";
    if (nearness >= 0.7 && fit > 0) return fit === 2 ? "exact" : "partial";
    const isEntry = text === block.headings.at(-1) || (at === 0 && block.kind === "row");
    if (isEntry && names.slice(0, 1).some(isOther)) return "other";
  }
  return "none";
}

function isVague(word: string): boolean {
  return contentStems(word).every((stem) => isCommonplace(stem) || isScenery(stem));
}

/** A word of the name that the text has counts for it, and a particular one that it lacks against. */
function pointsForWords(words: readonly string[], near: Near): number {
  let [found, lacking] = [0, 0];
  for (const word of words) {
    const nearness = near.get(word) ??
      Math.max(0, ...[...near].map(([stem, it]) => it * likeness(word, stem)));
    found += weightOf(word) * nearness;
    if (nearness === 0 && weightOf(word) > 1) lacking += weightOf(word) / 3;
  }
  // Where much of a name is there, the rest is a prefix or goes without saying.
  return found - Math.min(lacking, MAX_PENALTY, Math.max(MUCH - found, 0));
}

/** How well a text's word stands for a name's: one of its kind, its long form, or a part of it. */
function likeness(word: string, stem: string): number {
  if (roleOf(word)) return roleOf(word) === roleOf(stem) ? 0.8 : 0;
  if (KIN.some((it) => it.has(word) && it.has(stem))) return 0.6;
  if (word.length > 3 && stem.startsWith(word) && !isCommonplace(word)) return 0.8;
  const isPart = stem.length > 2 && word.length > stem.length + 3 &&
    (word.startsWith(stem) || word.endsWith(stem));
  return isPart ? 0.5 : 0;
}

function weightOf(word: string): number {
  if (UPPER.has(word) || LOWER.has(word)) return 0.6;
  if (roleOf(word)) return 0.9;
  if (isFiller(word)) return 0.4;
  return isCommonplace(word) || isScenery(word) ? 1.1 : 1.6;
}

function pointsForContext({ context, holders, words, isNamed }: Subject, near: Near): number {
  const points = [...near].filter(([stem]) => context.has(stem) && !words.includes(stem))
    .map(([stem, nearness]) =>
      weightOf(stem) * nearness * (holders.includes(stem) || !isNamed ? 0.75 : 0.5)
    )
    .sort((a, b) => b - a);
  return Math.min(MAX_FROM_CONTEXT, points.slice(0, 4).reduce((sum, it) => sum + it, 0));
}

/** How unlikely it is that a text has this value by chance. */
function pointsForValue(subject: Subject, statement: Statement): number {
  const { value, words, isNamed, holders } = subject;
  const { mention: { unit, isConverted, value: written = 0 }, before, after } = statement;
  if (isUnmistakable(subject, statement)) return 2.5;
  if (value.kind === "switch") return 0;
  if (value.kind !== "number") return splitIdentifier(value.before).length > 1 ? 1.5 : 0.5;
  const digits = String(written).replace(/^0\.0*|\.|0+$/g, "").length;
  const isUnsaid = written === 1 &&
    !/^(1|one|an?)\b/i.test(statement.block.text.slice(statement.mention.start));
  const isTrivial = isUnsaid ||
    (!unit && (written === 0 || written === 1 || (written > 1990 && written < 2040)));
  // Prose counts two or three of all sorts of things.
  const isFew = !unit && written < 10 && !/\d/.test(statement.block.text[statement.mention.start]);
  const rarity = isFew ? -0.5 : isTrivial ? 0 : Math.min(digits + String(written).length, 6) / 4;
  const beside = `${/\w+[:= `*]+$/.exec(before) ?? ""} ${
    /^[ `*-]+\w+( \w+)?/.exec(after)?.[0] ?? ""
  }`;
  const isBesideName = contentStems(beside).some((it) => words.includes(it) && weightOf(it) > 1) ||
    (holders.some((it) => OF_RATES.has(it)) && isRate(statement));
  const measured = !unit
    ? (value.unit ? -0.5 : 0)
    : value.unit || isConverted
    ? 1
    : words.some(roleOf) || !isNamed || unit.dimension === "length"
    ? 0.5
    : -0.5;
  return rarity + measured + (isBesideName ? 1 : countsOtherThings(subject, statement) ? -1 : 0);
}

/** "100 requests" for a limit on bytes. Seats, users and members are one thing. */
function countsOtherThings({ context }: Subject, { mention, after }: Statement): boolean {
  const counted = contentStems(/^ (?:\w+ )?[a-z]{3,}s\b/.exec(after)?.[0] ?? "");
  const isPerson = (stem: string): boolean => PEOPLE.has(stem) || stem === "seat";
  return !mention.unit && counted.length > 0 && !after.startsWith(" times") &&
    !counted.some((it) => context.has(it) || (isPerson(it) && [...context].some(isPerson)));
}

/** A member that left a list is stated where it stands among those that stayed. */
function pointsForMember(
  { siblings, value, change, name }: Subject,
  { statement, about }: { statement: Statement; about: number },
): number {
  const { block, before, after, list } = statement;
  if (value.kind !== "word") return 0;
  const isListed = /(^|[,|/`"'*(:]|\b(or|and)) *\.?$/.test(before) &&
    /^ *($|[,|/`"'*):.—–-]|(or|and)\b)/.test(after);
  if (!isListed || block.kind === "code") return 0;
  // Fields have everyday names, so only one that is written as code or heads a row is a field.
  const isField = /[`"']$/.test(before) || block.kind === "row" ||
    /_|[a-z][A-Z]/.test(value.before);
  if (change.kind === "payload" && !isField) return 0;
  const others = new Set(siblings.map((it) => it.toLowerCase()));
  others.delete(`${value.before}`.toLowerCase());
  others.delete(name.toLowerCase());
  const beside = [...others].filter((it) => wordPattern(it).test(list)).length;
  if (beside === 0) {
    return about >= NAMED && /`$/.test(before) && change.kind === "constant" ? about : 0;
  }
  if (about < 1 && (beside < 3 || change.kind === "payload")) return 0;
  return Math.min(beside, 3) * (/[`"']$/.test(before) ? 1 : 0.85) + Math.max(about, 0) / 2 +
    Number(/[`"']$/.test(before)) / 2;
}
