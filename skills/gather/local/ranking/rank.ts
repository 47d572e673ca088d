/** BM25 over the text of files, with their names, folders and declared symbols as further fields. */

import { contentSkip } from "../../../../lib/files/walk.ts";
import type { Corpus } from "../corpus.ts";
import { declaredOn, headingOn } from "./declared.ts";
import { matchingLines } from "./lines.ts";
import type { Query, Term } from "./query.ts";
import { isProse, roleOf } from "./roles.ts";
import { scan } from "./scan.ts";
import {
  EXACT_NAME_WEIGHTS,
  FIELD_WEIGHTS,
  LENGTH_PENALTY,
  ROLE_WEIGHTS,
  SATURATION,
  TERM_WEIGHTS,
} from "./weights.ts";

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
