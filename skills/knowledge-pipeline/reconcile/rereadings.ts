/** Differences that come from a better reader and not from the code. They never fail the gate. */

import { ownName } from "../../../lib/model/nodes.ts";
import type { FileTree } from "../../../lib/source/file_tree.ts";
import { isMasked, mask, maskCredentials } from "../../../lib/text/secrets.ts";
import type { Fact } from "../fact.ts";
import { type Entry, READER } from "../graph/graph.ts";

/** The reason given for a value that the graph holds in clear. */
export const NOW_MASKED = "now masked as a secret";

/** The reason given for a route or a value that had a part which could not be worked out. */
export const MORE_EXACT = "now read more exactly";

const UNRESOLVED = "<unresolved>";
const QUOTED = /"((?:[^"\\]|\\.)*)"/g;
const TOKEN = /"(?:[^"\\]|\\.)*"|[\w$.]+|\S/g;
const LITERAL = /"(?:[^"\\]|\\.)*"|\b\d\w*/g;
const WORD_OR_OPERATOR = /\w+|[-+*/%<>=!&|]+/g;
const MASKS = /<secret \w+>/g;
const ONE_MASK = /^"<secret \w+>"$/;
const QUALIFIED_NAME = /^[A-Za-z_$][\w$]*(\.[\w$]+)+$/;
const WORD = /[\w.+/=!@#%^&-]+/g;

/** Why `fact` says the same as `entry` in other words, if it does. */
export function sameValue(entry: Entry, fact: Fact, tree: FileTree): string | undefined {
  const [stored, found] = [entry.content, fact.content];
  if (isReadMoreExactly(entry, [fact])) return MORE_EXACT;
  if (hasRenamedGuard(entry, fact, tree)) return "uses something renamed";
  if (unquoted(stored) === unquoted(found)) return "the same value, spelled another way";
  if (namedItself(entry, found)) return MORE_EXACT;
  if (isMaskOf(found, stored)) return NOW_MASKED;
  if (isMaskOf(stored, found)) return "no longer taken for a secret";
  const isFollowed = resolvesNames(stored, found, () => tree.read(fact.path)) ||
    followsNames(entry, found, tree);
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

/** Whether a route that is gone was only a rougher reading of one of those in its file now. */
export function isReadMoreExactly(entry: Entry, routes: readonly Omit<Fact, "id">[]): boolean {
  // Today's reader would have seen it so at once, so there the code has changed.
  if (entry.extractor !== "api-paths" || entry.reader === READER) return false;
  const [method, path] = partsOf(entry.name);
  // Whether a last slash counts depends on the framework, which was not known either.
  const known = path.replace(/(?<=^<unresolved>.*)\/$/, "").split(UNRESOLVED).map(RegExp.escape)
    .join(".*");
  const end = path.startsWith(UNRESOLVED) ? "/?$" : "$";
  return routes.some(({ name, via = [], formerly = [] }) => {
    const [newMethod, newPath] = partsOf(name);
    if (formerly.includes(entry.name)) return true;
    if (method !== newMethod) return false;
    // The earlier reader may also have guessed a prefix that today's leaves open.
    const rest = newPath.slice(UNRESOLVED.length);
    if (newPath.startsWith(UNRESOLVED) && (rest ? path.endsWith(rest) : path === "/")) return true;
    // A prefix that is set in a file which the earlier reader did not look at.
    const hasNewSource = via.some((file) => !entry.via?.includes(file));
    return RegExp(`${hasNewSource ? "" : "^"}${known}${end}`).test(newPath);
  });
}

/** Whether a route that the earlier reader only guessed at is gone, though its file still states it. */
export function isDroppedGuess(entry: Entry, tree: FileTree): boolean {
  if (entry.extractor !== "api-paths" || entry.reader === READER) return false;
  const [method, path] = partsOf(entry.name);
  if (!path.startsWith(UNRESOLVED)) return false;
  const text = tree.read(entry.path) ?? "";
  // A path that was put together is written in pieces.
  const pieces = path.split(UNRESOLVED).slice(1);
  if (pieces.length > 2) return wordsIn(pieces.join(" ")).isSubsetOf(wordsIn(text));
  const call = method === "ANY" ? "" : `${method}\\W*`;
  const literal = `["'\`]${RegExp.escape(path.slice(UNRESOLVED.length))}["'\`]`;
  // Not in a comment: that is one way to remove a route.
  return RegExp(`^(?!\\s*(?://|/?\\*|#(?!\\[))).*${call}${literal}`, "im").test(text);
}

/** Whether a constant that the earlier reader listed is gone, though its file still declares it so. */
export function isDroppedConstant(entry: Entry, tree: FileTree): boolean {
  if (!isEarlierConstant(entry)) return false;
  const [declaration = ""] = statementsOf(entry, tree);
  // Nothing tells what a mask was made from.
  if (ONE_MASK.test(entry.content)) return declaration !== "";
  const values = wordsIn(entry.content);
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

function partsOf(route: string): [method: string, path: string] {
  const space = route.indexOf(" ");
  return [route.slice(0, space), route.slice(space + 1)];
}

/** A setting is text in the environment, and a number or a flag where it is used. */
function unquoted(content: string): string {
  return content.replace(QUOTED, (written, inside) => {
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
