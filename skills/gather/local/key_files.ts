/** A closer look at the best files: what they define, and the lines that match best. */

import { languageOf } from "../../../lib/languages/table.ts";
import { ownName } from "../../../lib/model/nodes.ts";
import { SourceRefused } from "../../../lib/syntax/limits.ts";
import type { CodeSymbol } from "../../../lib/syntax/outline.ts";
import type { SourceLocation } from "../debug/locate.ts";
import type { Corpus } from "./corpus.ts";
import { type Declared, declaredOn, headingOn } from "./ranking/declared.ts";
import { type MatchingLine, matchingLines } from "./ranking/lines.ts";
import type { Query } from "./ranking/query.ts";
import { type RankedFile, type Ranking, total } from "./ranking/rank.ts";
import { isProse } from "./ranking/roles.ts";

const KEY_FILES = 10;
const MAX_DEFINITIONS = 5;
/** A parser that has just started is slow, so only the best files get one, up to this much text. */
const PARSED_CHARACTERS = 40_000;

/** A declaration whose name matches. */
export interface Definition extends Declared {
  line: number;
}

type Position = Pick<MatchingLine, "line" | "column">;

/** One of the best files. */
export interface KeyFile extends RankedFile {
  text: string;
  /** A page's fault first, then the best matches; none if only the path matches. */
  lines: Position[];
  /** Best first. */
  definitions: Definition[];
}

export async function keyFilesOf(
  corpus: Corpus,
  { query, ranking, suspects }: {
    query: Query;
    ranking: Ranking;
    suspects: readonly SourceLocation[];
  },
): Promise<KeyFile[]> {
  const worthOf = ({ name }: Declared): number => {
    const { strengths, share } = query.match(ownName(name));
    return share > 0 ? total(strengths, ranking.weights) * (1 + share) : 0;
  };
  const keyFiles: KeyFile[] = [];
  let allowance = corpus.hasTimeToParse ? PARSED_CHARACTERS : 0;
  for (const { path, score } of ranking.files.slice(0, KEY_FILES)) {
    const text = corpus.text(path);
    const lines = matchingLines(text, query);
    const isParsed = languageOf(path) !== undefined && text.length < allowance;
    if (isParsed) allowance -= text.length;
    const symbols = isParsed ? await symbolsOf(path, text) : undefined;
    const declared = symbols?.map((symbol) => definitionOf(symbol, lines)) ?? byLook(path, lines);
    const definitions = best(declared, worthOf).slice(0, MAX_DEFINITIONS);
    const worthOfLine = ({ line, text, strengths }: MatchingLine): number =>
      total(strengths, ranking.weights) * (definitions.some((it) => it.line === line) ? 2 : 1) *
      (/^\s*(import|from|use|package|#include)\b/.test(text) ? 0.3 : 1);
    const faultLine = suspects.find((it) => it.path === path)?.line;
    const ordered = startingAt(faultLine, best(lines, worthOfLine));
    keyFiles.push({ path, score, text, lines: ordered, definitions });
  }
  return keyFiles;
}

async function symbolsOf(path: string, text: string): Promise<CodeSymbol[] | undefined> {
  const { outlineText } = await import("../../../lib/syntax/outline.ts");
  try {
    const outline = await outlineText(path, text);
    return outline?.hasErrors ? undefined : outline?.symbols;
  } catch (error) {
    if (error instanceof SourceRefused) return undefined;
    throw error;
  }
}

/** A symbol starts at its decorators, but a reader wants the line with its name. */
function definitionOf(
  { name, kind, line, endLine }: CodeSymbol,
  lines: MatchingLine[],
): Definition {
  const own = ownName(name);
  const named = lines.find((it) => it.line >= line && it.line <= endLine && it.text.includes(own));
  return { name, kind, line: named?.line ?? line };
}

function byLook(path: string, lines: MatchingLine[]): Definition[] {
  const read = isProse(path) ? headingOn : declaredOn;
  return lines.flatMap(({ line, text }) => {
    const declared = read(text);
    return declared ? [{ ...declared, line }] : [];
  });
}

function startingAt(line: number | undefined, positions: Position[]): Position[] {
  if (line === undefined) return positions;
  return [{ line, column: 0 }, ...positions.filter((position) => position.line !== line)];
}

/** The items that are worth anything, best first. */
function best<Item>(items: Item[], worthOf: (item: Item) => number): Item[] {
  return items.map((item) => ({ item, worth: worthOf(item) })).filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth).map(({ item }) => item);
}
