/** Joining what says the same thing: repeats word for word, and "ditto". */

import { type Finding, NECESSITIES } from "../taxonomy.ts";
import type { Item, Unit } from "../types.ts";
import type { Sentence } from "./sentences.ts";

/** One intent of one unit. */
export interface Intent extends Omit<Item, "refs"> {
  unit: Unit;
  /** The first unit of its thread. */
  root: Unit;
  /** Whether it only points at an earlier comment. */
  isRepeat: boolean;
  sentences: readonly Sentence[];
}

/** One finding per distinct intent, in the order of first appearance. */
export function mergeIntents(intents: Iterable<Intent>): Finding[] {
  const findings: Finding[] = [];
  const byWording = new Map<string, Finding>();
  const latestByAuthor = new Map<string | undefined, Finding>();
  const byThread = new Map<string, Finding>();
  let latest: Finding | undefined;
  const antecedentOf = ({ unit, root, text }: Intent): Finding | undefined => {
    const named = /\d+(?:\.\d+)+/.exec(text)?.[0];
    if (named) return byThread.get(`R${named}`);
    return unit === root ? latestByAuthor.get(unit.author) ?? latest : byThread.get(root.ref);
  };
  for (const intent of intents) {
    const { unit, root, kind, scope, necessity, text } = intent;
    const isWork = kind === "request-for-change" || kind === "question";
    const wording = isWork ? wordingOf(intent) : undefined;
    let finding = intent.isRepeat ? antecedentOf(intent) : byWording.get(wording ?? "");
    if (finding) join(finding, intent);
    else {
      finding = { kind, scope, necessity, text, refs: [unit.ref], passages: new Map() };
      finding.passages?.set(unit.ref, text);
      findings.push(finding);
      if (wording) byWording.set(wording, finding);
    }
    if (unit === root && (finding.kind === "request-for-change" || finding.kind === "question")) {
      latest = finding;
      latestByAuthor.set(unit.author, finding);
      byThread.set(root.ref, finding);
    }
  }
  return findings;
}

function join(finding: Finding, { unit, text, necessity }: Intent): void {
  const earlier = finding.passages?.get(unit.ref);
  if (earlier === undefined) finding.refs.push(unit.ref);
  finding.passages?.set(unit.ref, earlier === undefined ? text : `${earlier}\n\n${text}`);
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
