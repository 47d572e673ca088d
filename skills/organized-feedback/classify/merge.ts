/** Joining what says the same thing: repeats, paraphrases at one place, and "ditto". */

import { type Finding, NECESSITIES } from "../taxonomy.ts";
import type { Item, Unit } from "../types.ts";
import { PointIndex } from "./likeness.ts";
import type { Sentence } from "./sentences.ts";

/** One intent of one unit. */
export interface Intent extends Omit<Item, "refs" | "withdrawn"> {
  unit: Unit;
  /** The first unit of its thread. */
  root: Unit;
  /** Whether it only points at an earlier comment. */
  isRepeat: boolean;
  isWithdrawn?: boolean;
  sentences: readonly Sentence[];
}

/** Whether something is asked for. */
export function isWork({ kind }: Pick<Item, "kind">): boolean {
  return kind === "request-for-change" || kind === "question";
}

/** One finding per distinct intent, in the order of first appearance. */
export function mergeIntents(intents: Iterable<Intent>): Finding[] {
  const findings: Finding[] = [];
  const byWording = new Map<string, Finding>();
  const latestByAuthor = new Map<string | undefined, Finding>();
  const byThread = new Map<string, Finding>();
  const points = new PointIndex<Finding>();
  let latest: Finding | undefined;
  const antecedentOf = ({ unit, root, text }: Intent): Finding | undefined => {
    const named = /\d+(?:\.\d+)+/.exec(text)?.[0];
    if (named) return byThread.get(`R${named}`);
    return unit === root ? latestByAuthor.get(unit.author) ?? latest : byThread.get(root.ref);
  };
  for (const intent of intents) {
    const { unit, root, kind, scope, necessity, text, location, sentences } = intent;
    const wording = isWork(intent) ? wordingOf(intent) : undefined;
    const own: Finding = { kind, scope, necessity, text, refs: [], location, passages: [] };
    let finding = intent.isRepeat ? antecedentOf(intent) : byWording.get(wording ?? "");
    if (!finding && kind === "request-for-change" && unit === root) {
      const review = unit.ref.split(".", 2).join(".");
      const point = { author: unit.author, review, location: location ?? unit.location, sentences };
      finding = points.earlierOr(point, own);
    }
    finding ??= own;
    if (finding === own) findings.push(own);
    if (wording && !intent.isRepeat) byWording.set(wording, finding);
    join(finding, intent);
    if (unit === root && isWork(finding)) {
      latest = finding;
      latestByAuthor.set(unit.author, finding);
      byThread.set(root.ref, finding);
    }
  }
  return findings;
}

function join(
  finding: Finding,
  { unit: { ref }, text, location, necessity, isWithdrawn }: Intent,
): void {
  const last = finding.passages?.at(-1);
  if (last?.ref !== ref) finding.refs.push(ref);
  if (last?.ref === ref && last.location === location) last.text += `\n\n${text}`;
  else finding.passages?.push({ ref, text, location, isWithdrawn });
  if (finding.necessity && necessity) {
    finding.necessity = NECESSITIES.find((n) => n === necessity || n === finding.necessity) ?? null;
  }
}

const POLITENESS =
  /\b(?:please|pls|ditto|same(?= here)|also|again|here|too|as well|nit|the|an?|(?:can|could|would) you)\b|请|麻烦|这里|一下|也/g;

/** Equal for two intents that differ only in case, punctuation and politeness. */
function wordingOf({ kind, sentences, unit }: Intent): string {
  const parts = sentences.filter(({ act }) => act !== "quotation").map(({ raw, words }) =>
    words === ""
      ? raw.trim()
      : raw.split("`").map((part, index) =>
        index % 2 === 1 ? part : part.toLowerCase().replace(POLITENESS, "")
          .replace(/[.,:;!?](?=\s|$)|[\s。，：；！？]/g, "")
      ).join("`")
  );
  // "Why?" in one place is not the "Why?" of another, and neither is an empty suggestion block.
  const isSpecific = kind === "question"
    ? parts.join("").length > 24
    : sentences.some((s) => s.words);
  return [kind, isSpecific ? "" : unit.ref, ...parts].join("\n");
}
