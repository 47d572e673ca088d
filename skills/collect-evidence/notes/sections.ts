/** The two sections of a memento note that programs read. */

import { type Fence, fenceAfter } from "../../../lib/markdown/fences.ts";
import type { DecisionRef, MementoEvidence, VaultRef } from "../bundle.ts";

const DECISIONS = "recorded decisions";
const VAULT = "vault entries referenced";
const SECTIONS = new Set([
  "decisions made",
  "problems encountered",
  "constraints identified",
  "open questions",
  "context",
  DECISIONS,
  VAULT,
]);
const SIGNALS: readonly VaultRef["signal"][] = [
  "followed",
  "outdated",
  "conflicted",
  "insufficient",
];

const NAMED_ITEM = /^[-*+]\s+(?:`([^`]+)`|([^\s`([]+))\s*(.*)$/s;
const OTHER_BOUNDARY = /^\s*(?:#{1,2}\s|<!-- git-memento)/;
/** `None`, a rule, or a remark in parentheses, which is how "none" is put in other languages. */
const NO_ENTRY = /^(?:[-*+]\s+)?(?:[_*]*(?:none|n\/a)[._*]*|[_*]?[(（][^()]*[)）][._*]?|[-*_—]+)$/i;

/** The references in a note. Notes get concatenated, so a section can occur more than once. */
export function parseNote(note: string): Omit<MementoEvidence, "sha" | "summary"> {
  const vault_refs: VaultRef[] = [];
  const decision_refs: DecisionRef[] = [];
  const unparsed_lines: string[] = [];
  /** The entry that an indented line would continue. */
  let open: { note?: string } | undefined;
  for (const { section, line } of linesBySection(note)) {
    const text = line.trim();
    if (open && /^\s+(?![-*+]\s)\S/.test(line)) {
      open.note = `${open.note} ${text}`.trim();
      continue;
    }
    open = undefined;
    if (!text || NO_ENTRY.test(text) || (section !== DECISIONS && section !== VAULT)) continue;
    const decision = section === DECISIONS ? decisionRef(text) : undefined;
    const reference = section === VAULT ? vaultRef(text) : undefined;
    if (decision) decision_refs.push(decision);
    else if (reference) vault_refs.push(reference);
    else unparsed_lines.push(line);
    // A decision's description is not kept, so neither is its continuation.
    open = reference ?? (decision && {});
  }
  return { vault_refs, decision_refs, unparsed_lines };
}

/** The part of a squash commit's note that git-memento carried over from commit `sha`. */
export function carriedNote(note: string, sha: string): string | undefined {
  const [, ...parts] = note.split(/^## Source Commit `?([0-9a-f]{7,40})`?[ \t]*\r?\n/m);
  const index = parts.findIndex((part, index) =>
    index % 2 === 0 && (part.startsWith(sha) || sha.startsWith(part))
  );
  return index < 0 ? undefined : parts[index + 1];
}

function* linesBySection(note: string): Generator<{ section?: string; line: string }> {
  const lines = note.split(/\r\n?|\n/);
  const fenced = fencedLines(lines);
  let section: string | undefined;
  for (const [index, line] of lines.entries()) {
    const title = line.replace(/[\s#*:]+/g, " ").trim().toLowerCase();
    // Some notes have their section names on bare lines.
    const isBoundary = !fenced.has(index) && (SECTIONS.has(title) || OTHER_BOUNDARY.test(line));
    if (isBoundary) section = title;
    yield { section, line: isBoundary ? "" : line };
  }
}

/** A fence that never closes hides nothing, lest one stray line cost every section after it. */
function fencedLines(lines: readonly string[]): Set<number> {
  const fenced = new Set<number>();
  let open: Fence | undefined;
  let start = 0;
  for (const [index, line] of lines.entries()) {
    const next = fenceAfter(line, open);
    if (!open) start = index;
    else if (!next) { for (let inside = start; inside < index; inside++) fenced.add(inside); }
    open = next;
  }
  return fenced;
}

function decisionRef(line: string): DecisionRef | undefined {
  const [, quoted, bare, rest = ""] = NAMED_ITEM.exec(line) ?? [];
  const commit_sha = /^\(`?([0-9a-f]{4,40})`?\)/i.exec(rest)?.[1];
  return commit_sha ? { slug: quoted ?? bare, commit_sha } : undefined;
}

function vaultRef(line: string): VaultRef | undefined {
  const [, quoted, bare, rest = ""] = NAMED_ITEM.exec(line) ?? [];
  const [, word, note] = /^\[(\w+)\]\s*:?\s*(.*)$/s.exec(rest) ?? [];
  const signal = SIGNALS.find((signal) => signal === word?.toLowerCase());
  return signal && { entry_id: quoted ?? bare, signal, note };
}
