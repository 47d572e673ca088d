/** BM25 over the text of files, with their names, folders and declared symbols as further fields. */

import { contentSkip } from "../../../../lib/files/walk.ts";
import type { Corpus } from "../corpus.ts";
import { declaredOn, headingOn } from "./declared.ts";
import { matchingLines } from "./lines.ts";
import type { Query, Term } from "./query.ts";
import { isProse, type Role, roleOf } from "./roles.ts";
import { scan } from "./scan.ts";

/** Only so many of the best files are searched for symbols. The rest would seldom catch up. */
const CANDIDATES = 50;

/** A file that matches. */
export interface RankedFile {
  /** Relative to the project, with `/`. */
  path: string;
  /** Higher is better. Scores of different queries cannot be compared. */
  score: number;
}

/** The outcome of a search. */
export interface Ranking {
  /** Every file that holds a term, best first. */
  files: RankedFile[];
  /** What each term that occurs is worth: the rarer, the more. */
  weights: Map<Term, number>;
}

type Counts = Map<Term, number>;

interface Found {
  path: string;
  size: number;
  inText: Counts;
  inPath: Counts;
}

// These were tuned with scripts/eval/local_search.ts, except that source and symbols count for a
// little more than commit subjects ask: a reader wants the definition before its tests.

/** BM25's k1: how slowly further occurrences of a term stop counting. */
const SATURATION = 1.2;
/** BM25's b: how much a file's length counts against it. */
const LENGTH_PENALTY = 0.6;

/** What a term in each field adds, where one in a text of average length adds 1. */
const FIELD_WEIGHTS = { folder: 0.6, fileName: 1, symbol: 0.3 };
/** What it adds besides, if the name holds no word that the query lacks. */
const EXACT_NAME_WEIGHTS = { fileName: 1, symbol: 0.4 };

const TERM_WEIGHTS: Record<Term["kind"], number> = { word: 1, phrase: 0.4, name: 1 };

const ROLE_WEIGHTS: Record<Role, number> = {
  source: 1,
  documentation: 0.9,
  test: 0.85,
  data: 0.85,
  history: 0.8,
  derived: 0.3,
};

export function rank(corpus: Corpus, query: Query): Ranking {
  const found = corpus.files.map(({ path }): Found => {
    const text = corpus.text(path);
    const inText: Counts = new Map();
    scan(text, query, (term, strength) => add(inText, term, strength));
    return { path, size: text.length, inText, inPath: pathCounts(path, query) };
  });
  const weights = weightsOf(found);
  const averageSize = found.reduce((sum, { size }) => sum + size, 0) / found.length || 1;
  const files = found.filter(({ inText, inPath }) => inText.size + inPath.size > 0)
    .map(({ path, size, inText, inPath }) => {
      const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * size / averageSize);
      const score = total(inText, weights, (count) =>
        count * (SATURATION + 1) / (count + damping)) +
        total(inPath, weights);
      return { path, score: score * ROLE_WEIGHTS[roleOf(path)] };
    }).sort(byScore);
  for (const file of files.slice(0, CANDIDATES)) {
    const text = corpus.text(file.path);
    const role = roleOf(file.path);
    file.score += total(symbolCounts({ path: file.path, text }, query), weights) *
      ROLE_WEIGHTS[role];
    if (role !== "derived" && contentSkip(file.path, text)) file.score *= ROLE_WEIGHTS.derived;
  }
  return { files: files.sort(byScore), weights };
}

/** The sum of what the terms in `counts` are worth. */
export function total(
  counts: Counts,
  weights: Counts,
  saturate = (count: number): number => count,
): number {
  let sum = 0;
  for (const [term, count] of counts) sum += (weights.get(term) ?? 0) * saturate(count);
  return sum;
}

function weightsOf(found: readonly Found[]): Counts {
  const holders: Counts = new Map();
  for (const { inText, inPath } of found) {
    for (const [term, count] of inText) add(holders, term, Math.min(1, count));
    for (const term of inPath.keys()) if (!inText.has(term)) add(holders, term, 1);
  }
  return new Map([...holders].map(([term, count]) => {
    const rarity = Math.log(1 + (found.length - count + 0.5) / (count + 0.5));
    return [term, rarity * TERM_WEIGHTS[term.kind]];
  }));
}

/** A file that is named for nothing but the query counts most. */
function pathCounts(path: string, query: Query): Counts {
  const counts: Counts = new Map();
  const normal = path.normalize("NFC");
  if (normal.search(query.probe) < 0) return counts;
  const folders = normal.split("/");
  const [stem, ...endings] = folders.pop()!.split(/(?<=.)\./);
  const name = /^(index|mod|__init__)$/.test(stem) ? folders.pop() ?? stem : stem;
  for (const part of [...folders, stem, ...endings]) {
    for (const [term, strength] of query.match(part).strengths) {
      raise(counts, term, strength * FIELD_WEIGHTS.folder);
    }
  }
  const { strengths, share } = query.match(name);
  for (const [term, strength] of strengths) {
    raise(counts, term, strength * (FIELD_WEIGHTS.fileName + EXACT_NAME_WEIGHTS.fileName * share));
  }
  return counts;
}

function symbolCounts({ path, text }: { path: string; text: string }, query: Query): Counts {
  const counts: Counts = new Map();
  const read = isProse(path) ? headingOn : declaredOn;
  for (const line of matchingLines(text, query)) {
    const declared = read(line.text);
    if (!declared) continue;
    const { strengths, share } = query.match(declared.name);
    for (const [term, strength] of strengths) {
      raise(counts, term, strength * (FIELD_WEIGHTS.symbol + EXACT_NAME_WEIGHTS.symbol * share));
    }
  }
  return counts;
}

function add(counts: Counts, term: Term, amount: number): void {
  counts.set(term, (counts.get(term) ?? 0) + amount);
}

function raise(counts: Counts, term: Term, amount: number): void {
  counts.set(term, Math.max(counts.get(term) ?? 0, amount));
}

function byScore(a: RankedFile, b: RankedFile): number {
  return b.score - a.score || (a.path < b.path ? -1 : 1);
}
