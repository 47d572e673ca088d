/** Differences that come from a better reader and not from the code. They never fail the gate. */

import { ownName } from "../../../lib/model/nodes.ts";
import type { FileTree } from "../../../lib/source/file_tree.ts";
import { isMasked, mask, maskCredentials } from "../../../lib/text/secrets.ts";
import type { Fact } from "../fact.ts";
import { type Entry, READER } from "../graph/graph.ts";
import { isReadMoreExactly } from "./earlier_routes.ts";

/** The reason given for a value that the graph holds in clear. */
export const NOW_MASKED = "now masked as a secret";

/** The reason given for a route or a value that had a part which could not be worked out. */
export const MORE_EXACT = "now read more exactly";

const QUOTED = /"((?:[^"\\]|\\.)*)"/g;
const QUOTED_OR_DOT = RegExp(`${QUOTED.source}| \\. `, "g");
const TOKEN = /"(?:[^"\\]|\\.)*"|[\w$.]+|\S/g;
const LITERAL = /"(?:[^"\\]|\\.)*"|\b\d\w*/g;
const WORD_OR_OPERATOR = /\w+|[-+*/%<>=!&|]+/g;
const MASKS = /<secret \w+>/g;
const ONE_MASK = /^"<secret \w+>"$/;
/** A comma that is in no list. */
const BETWEEN_RULES = /, (?![^[\]]*\])/;
const QUALIFIED_NAME = /^[A-Za-z_$][\w$]*(\.[\w$]+)+$/;
const WORD = /[\w.+/=!@#%^&-]+/g;

/** Why `fact` says the same as `entry` in other words, if it does. */
export function sameValue(entry: Entry, fact: Fact, tree: FileTree): string | undefined {
  const [stored, found] = [entry.content, fact.content];
  if (isReadMoreExactly(entry, [fact])) return MORE_EXACT;
  if (hasRenamedGuard(entry, fact, tree)) return "uses something renamed";
  if (plain(stored) === plain(found)) return "the same value, spelled another way";
  if (namedItself(entry, found) || isOverlongCall(entry)) return MORE_EXACT;
  if (isMaskOf(found, stored)) return NOW_MASKED;
  if (isMaskOf(stored, found)) return "no longer taken for a secret";
  const isFollowed = resolvesNames(stored, found, () => tree.read(fact.path)) ||
    followsNames(entry, found, tree) || resolvesConstraints(entry, found, tree);
  return isFollowed ? MORE_EXACT : undefined;
}

/**
 * Whether a route's guards are the same code under other names. Where an old name is still in their
 * files, the two are different guards that happen to be alike.
 */
function hasRenamedGuard(entry: Entry, fact: Fact, tree: FileTree): boolean {
  if (fact.guardCode === undefined || entry.guardCode !== fact.guardCode) return false;
  const names = (text: string): Set<string> => new Set(text.match(/[\w$]+/g));
  const code = [fact.path, ...fact.via ?? []].map((path) => tree.read(path) ?? "").join("\n");
  return names(entry.content).difference(names(fact.content)).isDisjointFrom(names(code));
}

/** Whether a constant that the earlier reader listed is gone, though its file still declares it so. */
export function isDroppedConstant(entry: Entry, tree: FileTree): boolean {
  if (!isEarlierConstant(entry)) return false;
  const [declaration = ""] = statementsOf(entry, tree);
  // Nothing tells what a mask was made from.
  if (ONE_MASK.test(entry.content)) return declaration !== "";
  const values = wordsIn(entry.content.replace(MASKS, ""));
  return values.size > 0 && values.isSubsetOf(wordsIn(declaration));
}

/**
 * Whether the earlier reader left names in a constant that today's follows: all that its value has
 * lost is still written, and all that it has gained comes from elsewhere.
 */
function followsNames(entry: Entry, found: string, tree: FileTree): boolean {
  const names = (text: string): Set<string> => wordsIn(text.replace(LITERAL, ""));
  if (!isEarlierConstant(entry) || names(entry.content).isSubsetOf(names(found))) return false;
  const assigns = RegExp(`${RegExp.escape(ownName(entry.name))}\\b[^=\\n]*=[^=]`);
  const written = statementsOf(entry, tree).filter((it) => assigns.test(it)).join("\n");
  const [stored, now, source] = [entry.content, found, written]
    .map((text) => new Set(text.match(WORD_OR_OPERATOR)));
  return stored.difference(now).isSubsetOf(source) &&
    now.difference(stored).isDisjointFrom(wordsIn(written));
}

/** The earlier reader took `exports.A = A` for a second value of `A`. */
function namedItself(entry: Entry, found: string): boolean {
  const alternative = ` or ${ownName(entry.name)}`;
  if (!isEarlierConstant(entry) || !entry.content.endsWith(alternative)) return false;
  return piecesOf(entry.content.slice(0, -alternative.length).replace(/^\((.*)\)$/, "$1")) ===
    piecesOf(found);
}

/** Whether a constant ends in the digest of a long call, which any new spelling in it changes. */
function isOverlongCall(entry: Entry): boolean {
  return isEarlierConstant(entry) && /^\w+\(.*… #\w{8}$/.test(entry.content);
}

/** Whether only constraints such as `choices(Plan.choices)`, still written so, have been worked out. */
function resolvesConstraints(entry: Entry, found: string, tree: FileTree): boolean {
  if (entry.extractor !== "validation-rules" || entry.reader === READER) return false;
  const [stored, now] = [entry.content, found].map((text) => new Set(text.split(BETWEEN_RULES)));
  const names = [...stored.difference(now)].map((it) => /^\w+\(([\w.]+)\)$/.exec(it)?.[1] ?? "");
  const text = tree.read(entry.path) ?? "";
  return names.length > 0 && stored.size === now.size &&
    names.every((name) => QUALIFIED_NAME.test(name) && text.includes(name));
}

function isEarlierConstant({ extractor, reader }: Entry): boolean {
  return extractor === "enum-constants" && reader !== READER;
}

/** Each line that names a constant, after its holders, with the lines that go on from it. */
function statementsOf({ name, path }: Entry, tree: FileTree): string[] {
  const lineWith = (word: string): string =>
    `^(?![ \\t]*(?://|/?\\*|#))([ \\t]*).*(?<![\\w$])${RegExp.escape(word)}(?![\\w$])`;
  const text = name.split(".").slice(0, -1).reduce(
    (rest, holder) => rest.slice(Math.max(rest.search(RegExp(lineWith(holder), "m")), 0)),
    tree.read(path) ?? "",
  );
  const following = "(?:(?<=,)\\n.*|\\n\\1[ \\t]+\\S.*){0,200}";
  return text.match(RegExp(`${lineWith(ownName(name))}.*${following}`, "gm")) ?? [];
}

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/\w+/g));
}

/**
 * Without the spaces round a dot in code, and the quotes round a number or a flag: a setting is text
 * in the environment, and neither where it is used.
 */
function plain(content: string): string {
  return content.replace(QUOTED_OR_DOT, (written, inside) => {
    if (inside === undefined) return ".";
    return /^(-?(0|[1-9]\d*)(\.\d+)?|true|false)$/.test(inside) ? inside : written;
  });
}

/** Whether two texts differ only by masks. Each holds its secret's digest, so this is certain. */
export function isMaskOf(masked: string, clear: string): boolean {
  if (!isMasked(masked)) return false;
  if (maskCredentials(clear) === masked) return true;
  const quoted = [...clear.matchAll(QUOTED)].map(([, inside]) => inside);
  const values = new Map([
    ...(clear.match(WORD) ?? []).map((word) => [mask(word), word] as const),
    ...quoted.map((inside) => [mask(inside.replace(/\\(.)/g, "$1")), inside] as const),
  ]);
  return piecesOf(masked.replace(MASKS, (it) => values.get(it) ?? it)) === piecesOf(clear);
}

/** Equal for a list and a set of the same members. Sets are sorted by their text. */
function piecesOf(text: string): string {
  return text.replaceAll('"', "").split(/, |[[\]]/).filter(Boolean).sort().join();
}

/** Whether only names such as `Limits.MAX` have become values, while the source still has them. */
function resolvesNames(stored: string, found: string, source: () => string | undefined): boolean {
  const [before, after] = [stored, found].map((text): string[] => text.match(TOKEN) ?? []);
  const replaced = [...before.entries()].filter(([at, token]) => token !== after[at]);
  const areValues = before.length === after.length && replaced.length > 0 &&
    replaced.every(([at, token]) => QUALIFIED_NAME.test(token) && /^["\d]/.test(after[at]));
  if (!areValues) return false;
  const text = source() ?? "";
  return replaced.every(([, name]) => text.split(name).length >= stored.split(name).length);
}
