/**
 * Measures `gather --local` against plain BM25 on the history of real repositories.
 *
 *     deno run -A scripts/eval/local_search.ts CLONE...
 *
 * A query is the subject of a commit, and its answer the files that the commit changed. The latest
 * 200 commits count that are no merge, release or dependency update, have three words or more, and
 * changed one to five files, all of which are still there. Every ranking sees the same files, as
 * they are checked out. Recall@5 is the share of an answer among the first five results, averaged
 * over the queries, of which a repeated one counts once. "Split BM25" also splits identifiers.
 * It exits 1 unless gather beats plain BM25 on every repository.
 *
 * The weights were tuned on hono, httpx, chi, axum, gson and ripgrep, so report on others.
 * @module
 */

import { basename, resolve } from "node:path";
import { splitIdentifier } from "../../lib/text/words.ts";
import { Corpus } from "../../skills/gather/local/corpus.ts";
import { Query } from "../../skills/gather/local/ranking/query.ts";
import { rank } from "../../skills/gather/local/ranking/rank.ts";
import { exitWithUsage } from "../_script.ts";

const QUERIES = 200;
const DEPTH = 5;
const ROUTINE = /\b(bump|release|merge|revert|deps|dependenc(y|ies)|changelog|typos?)\b/i;

type Search = (query: string) => string[];

interface Case {
  query: string;
  answer: string[];
}

function casesOf(corpus: Corpus): Case[] {
  const args = ["log", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s", "-3000"];
  const { success, stdout } = new Deno.Command("git", { args, cwd: corpus.root }).outputSync();
  if (!success) throw new Error(`Cannot read the history of "${corpus.root}"`);
  const present = new Set(corpus.files.map(({ path }) => path));
  const cases = new TextDecoder().decode(stdout).split("\0").map((commit) => {
    const [subject = "", ...answer] = commit.split("\n").filter(Boolean);
    return { query: subject.replace(/\(?#\d+\)?/g, "").trim(), answer };
  }).filter(({ query, answer }) =>
    query.split(/\s+/).length >= 3 && !ROUTINE.test(query) &&
    answer.length >= 1 && answer.length <= DEPTH && answer.every((path) => present.has(path))
  );
  return [...Map.groupBy(cases, ({ query }) => query).values()].map(([latest]) => latest).slice(
    0,
    QUERIES,
  );
}

/** Okapi BM25 with the usual k1 = 1.2 and b = 0.75, over each file's path and text. */
function bm25(corpus: Corpus, wordsOf: (text: string) => string[]): Search {
  const postings = new Map<string, Map<number, number>>();
  const lengths = corpus.files.map(({ path }, file) => {
    const words = wordsOf(`${path} ${corpus.text(path)}`);
    for (const word of words) {
      const counts = postings.get(word) ?? new Map<number, number>();
      postings.set(word, counts.set(file, (counts.get(file) ?? 0) + 1));
    }
    return words.length;
  });
  const average = mean(lengths);
  return (query) => {
    const scores = new Map<number, number>();
    for (const word of new Set(wordsOf(query))) {
      const counts = postings.get(word) ?? new Map<number, number>();
      const rarity = Math.log(1 + (lengths.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [file, count] of counts) {
        const damping = 1.2 * (0.25 + 0.75 * lengths[file] / average);
        scores.set(file, (scores.get(file) ?? 0) + rarity * count * 2.2 / (count + damping));
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([file]) => corpus.files[file].path);
  };
}

function recall(search: Search, cases: Case[]): number {
  return mean(cases.map(({ query, answer }) => {
    const first = search(query).slice(0, DEPTH);
    return answer.filter((path) => first.includes(path)).length / answer.length;
  }));
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function printRow(name: string, cells: (string | number)[]): void {
  console.log(name.padEnd(16) + cells.map((cell) => String(cell).padStart(12)).join(""));
}

if (Deno.args.length === 0) exitWithUsage("local_search.ts CLONE...");
printRow("recall@5", ["files", "queries", "plain BM25", "split BM25", "gather"]);
const rows = Deno.args.map((clone) => {
  const corpus = new Corpus(resolve(clone));
  const cases = casesOf(corpus);
  const row = [
    bm25(corpus, (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []),
    bm25(corpus, splitIdentifier),
    (query: string) => rank(corpus, new Query(query)).files.map(({ path }) => path),
  ].map((search) => recall(search, cases));
  printRow(basename(clone), [corpus.files.length, cases.length, ...row.map((it) => it.toFixed(3))]);
  if (!(row[2] > row[0])) Deno.exitCode = 1;
  return row;
});
printRow("mean", ["", "", ...rows[0].map((_, at) => mean(rows.map((row) => row[at])).toFixed(3))]);
