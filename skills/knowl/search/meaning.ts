/** Ranking atoms by meaning and by words together. It is loaded only once `embed` has been run. */

import { InputError, missingFlag } from "../../../lib/errors.ts";
import type { Database } from "../../../lib/sqlite.ts";
import { type Embed, loadEmbedder } from "../embedding/embedder.ts";
import { asWords } from "../embedding/passages.ts";
import { embedAtom, embeddedAtoms, pendingAtoms, similarity } from "../embedding/vectors.ts";
import { countIndexed, countMatches } from "./common_terms.ts";
import { queryTerms } from "./terms.ts";
import { searchWords, type Wanted, type WordHit } from "./words.ts";

/** An atom's score is its cosine with the query, and these two for the words that they share. */
const WORDS_WEIGHT = 0.3;
const EVERY_TERM_BONUS = 0.1;
/** Unrelated texts come this near. Below it, an atom needs a word of the query to be a hit. */
const LEAST_SIMILARITY = 0.2;
/**
 * No imported fact comes before a written atom that scores this much. To pass a weaker one, which
 * is seldom an answer, a fact has to score twice as well.
 */
const RELEVANT = 0.3;
const IMPORTED_WEIGHT = 0.5;

const WORD_CANDIDATES = 50;
/** About ten seconds' work. After a larger import, several queries share it. */
const MOST_EMBEDDED_BY_A_QUERY = 250;

interface Options extends Wanted {
  /** The model's. */
  folder: string;
  onNotice(notice: string): void;
}

/** The keys of the best atoms. If the model cannot be used, it says so and gives nothing. */
export async function searchMeaning(
  db: Database,
  text: string,
  options: Options,
): Promise<number[] | undefined> {
  const { limit, category } = options;
  const embed = await tryLoading(options);
  if (!embed) return undefined;
  const hits = searchWords(db, text, { limit: Math.max(limit, WORD_CANDIDATES), category });
  await catchUp(db, { ...options, embed, first: hits.map(({ key }) => key) });
  // The model reads every sign that it does not know as the same token.
  const query = /[\p{L}\p{N}]/u.test(text) ? await embed(asWords(text)) : undefined;
  const shared = wordScores(db, text, hits);
  const scored: { key: number; id: string; score: number }[] = [];
  const atoms = embeddedAtoms(db);
  for (const atom of atoms.values()) {
    if (category !== undefined && atom.category !== category) continue;
    const near = query ? similarity(query, atom.vectors) : 0;
    const words = shared.get(atom.key);
    if (words === undefined && near < LEAST_SIMILARITY) continue;
    const score = Math.max(0, near) + (words ?? 0);
    scored.push({ key: atom.key, id: atom.id, score: placeOf(score, atom.imported === 1) });
  }
  // Sorting numbers is quick, so the thousands that cannot be among the best are dropped first.
  const least = Float64Array.from(scored.map(({ score }) => score)).sort().at(-limit) ?? 0;
  const best = scored.filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
  // What words alone find for certain must not be lost among atoms on the same topic.
  const sure = hits.slice(0, 1).filter((hit) => hit.hasEveryTerm && !atoms.get(hit.key)?.imported);
  return [...new Set([...best.slice(0, 1), ...sure, ...best, ...hits].map(({ key }) => key))];
}

/** A score as a number to sort by, on which relevant written atoms stand above all else. */
function placeOf(score: number, isImported: boolean): number {
  if (isImported) return score * IMPORTED_WEIGHT;
  return score >= RELEVANT ? score + 1 : score;
}

async function tryLoading({ folder, onNotice }: Options): Promise<Embed | undefined> {
  try {
    return await loadEmbedder(folder);
  } catch (error) {
    if (!(error instanceof InputError) && !missingFlag(error)) throw error;
    const reason = error instanceof InputError
      ? `${error.message}. Run`
      : `"${folder}" is outside this command's cache. Set LOREKIT_CACHE_DIR, or run`;
    onNotice(`Searched by words only. ${reason} "lorekit knowl embed" again.`);
    return undefined;
  }
}

/** Embeds new and changed atoms, starting with those in `first`. */
async function catchUp(
  db: Database,
  { first, onNotice, ...model }: Options & { embed: Embed; first: number[] },
): Promise<void> {
  const pending = new Set(pendingAtoms(db));
  let embedded = 0;
  for (const key of new Set([...first.filter((key) => pending.has(key)), ...pending])) {
    if (embedded === MOST_EMBEDDED_BY_A_QUERY) {
      const advice = 'Later queries go on with them, or run "lorekit knowl embed".';
      return onNotice(`Atoms that are not yet indexed by meaning: ${pending.size}. ${advice}`);
    }
    if (await embedAtom(db, key, model)) embedded++;
    pending.delete(key);
  }
}

/**
 * What each hit's words add to its score. BM25 is taken as a share of the most that the query could
 * score, not of the best hit: one chance word of a long question must not count as a match.
 */
function wordScores(db: Database, text: string, hits: WordHit[]): Map<number, number> {
  const atoms = countIndexed(db);
  let most = 0;
  for (const term of queryTerms(text)) {
    const having = Math.max(1, countMatches(db, term));
    // FTS5's own formula, in which a term is worth up to 2.2 times its rarity.
    most += 2.2 * Math.max(1e-6, Math.log((atoms - having + 0.5) / (having + 0.5)));
  }
  return new Map(hits.map(({ key, score, hasEveryTerm }) => {
    const share = score > 0 ? Math.min(1, score / most) : 0;
    return [key, WORDS_WEIGHT * share + (hasEveryTerm ? EVERY_TERM_BONUS : 0)];
  }));
}
