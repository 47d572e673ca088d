/** A result as the sections of a report, which every format shows. */

import type { Change } from "../../../lib/changes/change.ts";
import type { Entry, Section } from "../../../lib/report/report.ts";
import type { SarifOptions } from "../../../lib/report/sarif.ts";
import { counted } from "../../../lib/terminal/text.ts";
import { GRAPH_FILE } from "../layout.ts";
import type { Classification, Finding, OutdatedPassage, PipelineResult } from "../result.ts";
import {
  ADVICE,
  blindSpotSentence,
  findingSections,
  findingSentence,
  unreadText,
} from "./phrases.ts";

const CHANGE_RULES = {
  breaking: { id: "breaking", description: "An existing caller can be refused or lose something" },
  rule: { id: "rule", description: "A business rule has changed" },
  detail: { id: "detail", description: "A value has changed" },
};

const FINDING_RULES: Readonly<Record<Classification, string>> = {
  contradicting: "Two sources give different values for one subject",
  stale: "A fact in the graph is gone from the project",
  drifted: "A fact says something other than the graph does",
  new: "A fact is not in the graph yet",
};

/** Breaking changes, rule changes and outdated passages, each beside its change; then the rest. */
export function changeSections({ changes = [], outdated = [] }: PipelineResult): Section[] {
  const known = new Set(changes.map(keyOf));
  const passages = Map.groupBy(
    outdated,
    ({ change }) => change && known.has(keyOf(change)) ? keyOf(change) : "",
  );
  const { breaking = [], rule = [], detail = [] } = Object.groupBy(
    changes.map((change) => changeEntry(change, passages.get(keyOf(change)))),
    (entry) => entry.rule.id,
  );
  const isStated = ({ consequences = [] }: Entry): boolean => consequences.length > 0;
  const byThemselves = (passages.get("") ?? []).map((it) => passageEntry(it, it.reason));
  return [
    { title: "Breaking changes", entries: breaking },
    { title: "Rule changes", entries: rule },
    { title: "Outdated documents", entries: [...detail.filter(isStated), ...byThemselves] },
    { title: "Other changed values", folded: true, entries: detail.filter((it) => !isStated(it)) },
  ];
}

/** The gate's findings. With `foldWarnings`, those that fail nothing are folded. */
export function gateSections({ findings }: PipelineResult, foldWarnings: boolean): Section[] {
  return findingSections(findings).map(({ title, advice, findings }) => ({
    title: title === "tests" ? "Changed tests" : `${title[0].toUpperCase()}${title.slice(1)} facts`,
    advice: `with lorekit knowledge-pipeline, ${advice}`,
    folded: foldWarnings && !findings.some(({ gating }) => gating),
    entries: findings.map(findingEntry),
  }));
}

/** What could not be read. */
export function unreadableSection({ unreadable }: PipelineResult): Section {
  const rule = { id: "unreadable", description: "A source could not be read" };
  const entries = unreadable.map((source): Entry => ({
    level: "warning",
    rule,
    id: source.path,
    title: "not checked",
    sentence: blindSpotSentence(source),
    locations: [source],
  }));
  return { title: "Not checked", entries };
}

/** What SARIF needs beside a result's sections. */
export function sarifOptions({ unreadable }: PipelineResult): SarifOptions {
  return { notifications: unreadable.map(blindSpotSentence), fileForLinks: GRAPH_FILE };
}

/** What a reviewer must know of, counted: `2 rule changes`. Empty for a quiet change. */
export function tallies({ changes = [], outdated = [], ...result }: PipelineResult): string[] {
  const breaking = changes.filter((change) => change.breaking).length;
  const rules = changes.filter(({ level, breaking }) => level === "rule" && !breaking).length;
  const gating = result.findings.filter((finding) => finding.gating).length;
  const counts: [count: number, noun: string, plural?: string][] = [
    [breaking, "breaking change"],
    [rules, breaking > 0 ? "other rule change" : "rule change"],
    [outdated.length, "outdated passage"],
    [gating, "finding that fails the gate", "findings that fail the gate"],
    [result.unreadable.length, "file not checked", "files not checked"],
  ];
  return counts.filter(([count]) => count > 0).map((count) => counted(...count));
}

/** The whole of a comparison in one line. */
export function headline(result: PipelineResult, counts: readonly string[]): string {
  if (!result.since) return counts.length > 0 ? `${counts.join(", ")}.` : "Nothing is outdated.";
  const { revision, files } = result.since;
  const unread = unreadText(result) && ` Not read: ${unreadText(result)}.`;
  if (counts.length > 0) return `Since ${revision}: ${counts.join(", ")}.${unread}`;
  if (files === 0) return `Nothing has changed since ${revision}.`;
  return `Since ${revision}: no rule change and nothing outdated in ${
    counted(files, "file")
  }.${unread}`;
}

/** A result may have been through JSON, so a passage's change is known by what it says. */
function keyOf({ kind, name, path, line, before, after }: Change): string {
  return JSON.stringify([kind, name, path, line, before, after]);
}

function changeEntry(change: Change, passages: readonly OutdatedPassage[] = []): Entry {
  const { kind, name, path, line, summary, before, after } = change;
  const sort = change.breaking ? "breaking" : change.level;
  const said = new Set(tokensOf(summary));
  const isQuoted = tokensOf(`${before ?? ""} ${after ?? ""}`).every((token) => said.has(token));
  return {
    level: change.breaking ? "error" : "notice",
    rule: CHANGE_RULES[sort],
    id: [kind, path, name, before, after].join(":"),
    title: sort === "detail" ? `changed ${kind}` : `${sort} change: ${kind}`,
    sentence: summary,
    locations: [{ path, line }],
    ...isQuoted ? {} : { removed: before ? [before] : [], added: after ? [after] : [] },
    consequences: passages.map((passage) => passageEntry(passage, `Outdated: ${passage.reason}`)),
  };
}

/** Words, numbers and comparisons: a quotation with none beyond the summary's adds nothing to it. */
function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+|[<>!]=?|&&|\|\|/gu) ?? [];
}

function passageEntry({ path, line, text, corrected }: OutdatedPassage, sentence: string): Entry {
  const [was, right] = aroundDifference(text, corrected ?? text);
  return {
    level: "warning",
    rule: { id: "outdated", description: "A document states what is no longer so" },
    id: `${path}:${text}`,
    title: "outdated",
    sentence,
    locations: [{ path, line }],
    removed: [was],
    added: corrected === undefined ? [] : [right],
  };
}

/** A long line is cut at its end when shown, so it starts shortly before what is to be changed. */
function aroundDifference(text: string, corrected: string): [string, string] {
  const LEAD = 120;
  let same = 0;
  while (same < text.length && text[same] === corrected[same]) same++;
  if (same <= LEAD || text === corrected) return [text, corrected];
  const start = text.lastIndexOf(" ", same - LEAD / 2) + 1 || same - LEAD / 2;
  return [`…${text.slice(start)}`, `…${corrected.slice(start)}`];
}

function findingEntry(finding: Finding): Entry {
  const { id, classification, gating, sources } = finding;
  return {
    level: gating ? "error" : classification === "new" ? "notice" : "warning",
    rule: {
      id: classification,
      description: FINDING_RULES[classification],
      help: ADVICE[classification],
    },
    id,
    title: `${classification}: ${id}`,
    sentence: findingSentence(finding),
    locations: sources ?? [finding],
  };
}
