/** The atoms that clearly match a prompt. Nobody asked for them, so a doubtful match is dropped. */

import type { Database } from "../../../lib/sqlite.ts";
import { HUMP, isUnspaced, pairsOf, runsOf, STOP_WORDS } from "../../../lib/text/words.ts";
import { countIndexed } from "../search/common_terms.ts";
import type { Store } from "../store.ts";

const MAX_MATCHES = 3;
/** What follows is most likely a pasted log or file. */
const MAX_PROMPT_CHARACTERS = 2000;
const MAX_TERMS = 48;
/** A word in more atoms than both of these says little about any. */
const COMMON = { count: 8, share: 0.2 };
/** What a word counts for in an atom's content, beside 1 in its title. */
const CONTENT_WEIGHT = 0.5;
const WHOLE_TITLE_WEIGHT = 0.5;
const CLEAR = 1.5;
const SHORT_PROMPT_TERMS = 6;

/** Words of any request to a programmer, and of any rule. */
const EMPTY_WORDS = new Set(
  ("add also all any about after before but cannot change check code could create each every " +
    "feature file fix function get has have help if implement instead into its just let like " +
    "make may me more most must my need never new no not now one only other out please remove " +
    "run s set show so some t test than their them then there they up update us use used using " +
    "want will without work would you your").split(" "),
);

interface Match {
  key: number;
  inTitle: number;
  inContent: number;
}

/** Best first. */
export function keysMatching(store: Store, prompt: string): number[] {
  const { db } = store.vault;
  const text = prompt.slice(0, MAX_PROMPT_CHARACTERS);
  const terms = termsOf(text).slice(0, MAX_TERMS);
  const scored = matchesOf(db, terms).filter((match) => match.inTitle > 0)
    .map((match) => ({ ...match, score: match.inTitle + CONTENT_WEIGHT * match.inContent }))
    .sort((a, b) => b.score - a.score).slice(0, 10 * MAX_MATCHES);
  const clear = scored.filter((match) => isClear(db, match, terms.length));
  const best = clear.filter(({ score }) => score >= clear[0].score - 1).map(({ key }) => key);
  return [...new Set([...keysNamed(db, text), ...best])].slice(0, MAX_MATCHES);
}

/** A rule that goes untold costs more than a fact that does, so less of its title must match. */
function isClear(db: Database, match: Match & { score: number }, terms: number): boolean {
  const { title, category } = db.get<{ title: string; category: string }>(
    "SELECT json ->> 'title' AS title, json ->> 'category' AS category FROM atoms WHERE key = ?",
    match.key,
  )!;
  const share = match.inTitle / termsOf(title).length;
  if (share < 0.5 && category !== "constraint" && category !== "decision") return false;
  // The more words a prompt has, the more of them it shares with some atom by chance.
  const chance = Math.max(0, Math.log2(terms / SHORT_PROMPT_TERMS)) / 2;
  return match.score + (share >= 1 ? WHOLE_TITLE_WEIGHT : 0) >= CLEAR + chance;
}

function matchesOf(db: Database, terms: readonly string[]): Match[] {
  const most = Math.max(COMMON.count, COMMON.share * countIndexed(db));
  const matches = new Map<number, Match>();
  const seen = new Set<string>();
  for (const term of terms) {
    const anywhere = keysWith(db, `{title body tags}: "${term}"`, most + 1);
    if (anywhere.length === 0 || anywhere.length > most) continue;
    const inTitle = new Set(keysWith(db, `title: "${term}"`, most));
    // Two forms of one word, such as "refund" and "refunds", have the same stem in the index.
    const stem = `${term.slice(0, 4)} ${anywhere}`;
    if (seen.has(stem)) continue;
    seen.add(stem);
    for (const key of anywhere) {
      const match = matches.get(key) ?? { key, inTitle: 0, inContent: 0 };
      match[inTitle.has(key) ? "inTitle" : "inContent"]++;
      matches.set(key, match);
    }
  }
  return [...matches.values()];
}

function keysWith(db: Database, expression: string, limit: number): number[] {
  const { keys } = db.get<{ keys: string }>(
    `SELECT json_group_array(rowid) AS keys
     FROM (SELECT rowid FROM atom_search WHERE atom_search MATCH ? LIMIT ?)`,
    expression,
    Math.ceil(limit),
  )!;
  return JSON.parse(keys);
}

/** The constraints on a path that the prompt names, or on a folder above it. */
function keysNamed(db: Database, text: string): number[] {
  const paths = (text.match(/[\w.@[\]-]+(\/[\w.@[\]-]+)+/g) ?? [])
    .map((path) => path.replace(/^@|^\.\/|\.$/g, "").split("/"))
    .flatMap((parts) => parts.map((_, index) => parts.slice(0, index + 1).join("/")));
  return db.all<{ key: number }>(
    `SELECT key FROM mentions JOIN atoms USING (key)
     WHERE target IN (SELECT value FROM json_each(?)) AND json ->> 'category' = 'constraint'
     ORDER BY length(target) DESC, json ->> 'id' LIMIT ${MAX_MATCHES}`,
    JSON.stringify(paths),
  ).map(({ key }) => key);
}

/** They hold only letters and digits, so any of them is safe in a search expression. */
function termsOf(text: string): string[] {
  const words = runsOf(text).flatMap((run) => isUnspaced(run) ? pairsOf(run) : run.split(HUMP))
    .map((word) => word.toLowerCase());
  return [...new Set(words)].filter((word) => !STOP_WORDS.has(word) && !EMPTY_WORDS.has(word));
}
