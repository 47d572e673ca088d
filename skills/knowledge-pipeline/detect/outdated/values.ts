/** The passages of a page that still state a value that has changed. */

import { lineAt } from "../../../../lib/documents/blocks.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import { formatAmount, type Unit, unitNamed } from "../../extract/claims/units.ts";
import { isCommonplace, isFiller, roleOf } from "../../extract/claims/vocabulary.ts";
import { beginningsOf } from "../../extract/claims/words.ts";
import type { OutdatedPassage } from "../../result.ts";
import { ENOUGH, evidenceFor, SURE } from "./evidence.ts";
import type { Page } from "./page.ts";
import { absentFrom } from "./references/words.ts";
import { Rivals } from "./rivals.ts";
import { mentionsOf, tracePattern } from "./spellings.ts";
import { isGivenAsDefault, isRate, type Statement, statementOf } from "./statement.ts";
import type { Subject } from "./subject.ts";

const ON_TOPIC = 0.5;

interface Match {
  subject: Subject;
  statement: Statement;
  points: number;
}

/** Looks for some subjects in one page after another. */
export class ValueSearch {
  /** For each subject, what a page must have: a word of it, and a trace of its value. */
  readonly #sought: { subject: Subject; cue: RegExp; trace: RegExp }[];
  readonly #found: { page: Page; matches: Match[] }[] = [];

  constructor(readonly subjects: readonly Subject[]) {
    this.#sought = subjects.map((subject) => ({
      subject,
      cue: cueOf(subject),
      trace: tracePattern(subject.value),
    }));
  }

  async read(page: Page): Promise<void> {
    const possible = this.#sought.filter(({ cue, trace }) =>
      trace.test(page.text) && (cue.test(page.text) || cue.test(page.file.path))
    );
    if (possible.length === 0) return;
    const blocks = await page.blocks();
    const { path } = page.file;
    const matchesOf = ({ subject, trace }: { subject: Subject; trace: RegExp }): Match[] =>
      blocks.flatMap(({ text }, index) =>
        (trace.test(text) ? mentionsOf(subject.value, text) : []).map((mention): Match => {
          const statement = statementOf(mention, { blocks, index, path });
          return { subject, statement, points: evidenceFor(subject, statement) };
        })
      );
    const matches = possible.flatMap((it) => withoutAlternatives(convincing(matchesOf(it))));
    if (matches.length > 0) this.#found.push({ page, matches });
  }

  /** One passage for each line, with the change that fits it best. `tree` has the changed code. */
  passages(tree: FileTree): OutdatedPassage[] {
    if (this.#found.length === 0) return [];
    const subjects = this.#found.flatMap(({ matches }) => matches.map(({ subject }) => subject));
    const rivals = new Rivals(tree, subjects);
    const gone = absentFrom(tree, subjects.flatMap((it) => it.isLone ? `${it.value.before}` : []));
    return this.#found.flatMap(({ page, matches }) => {
      const standing = matches.filter((match) => {
        if (match.subject.isLone) return gone.has(`${match.subject.value.before}`);
        const standing = rivals.standing(match.subject, match);
        return standing === "best" || (standing === "equalled" && match.points >= ENOUGH);
      }).sort((a, b) => b.points - a.points);
      const byLine = Map.groupBy(
        standing,
        ({ statement: { block, mention } }) => lineAt(block, mention.start),
      );
      return [...byLine].map(([line, all]) =>
        page.passage(line, {
          reason: reasonFor(all[0]),
          change: all[0].subject.change,
          corrected: corrected(page.lineText(line), all),
        })
      );
    });
  }
}

/** Most pages have no word of a subject, and testing for one is much quicker than for a value. */
function cueOf({ value, words, holders, context, isNamed }: Subject): RegExp {
  if (value.kind !== "number") return value.kind === "switch" ? /default|\b(is|uses) [`"*]/i : /./;
  const telling = words.filter((it) => !isFiller(it));
  const stems = isNamed && telling.length > 0 && !telling.some((it) => roleOf(it) || it === "port")
    ? [...telling, ...holders.filter((it) => !isCommonplace(it))]
    : [...holders, ...context];
  const starts = stems.flatMap(beginningsOf).filter(({ length }) => length > 1).map(RegExp.escape);
  const port = value.before > 1024 ? [String(value.before)] : [];
  return new RegExp([...starts, ...port].join("|"), "i");
}

/** Where an entry gives a default, its other mentions of that value are one choice among several. */
function withoutAlternatives(matches: Match[]): Match[] {
  const entryOf = ({ statement }: Match): string => statement.block.headings.at(-1) ?? "";
  const defaults = matches.filter(({ statement }) => isGivenAsDefault(statement));
  const entries = new Set(defaults.map((match) => {
    const { block } = match.statement;
    return (block.kind === "heading" ? block.text : entryOf(match)).trim();
  }));
  return matches.filter((match) =>
    defaults.includes(match) || !/^\W*`/.test(entryOf(match)) || !entries.has(entryOf(match).trim())
  );
}

/** Numbers are given as the document writes them: `2 hours`, where the code has `7200000`. */
function reasonFor({ subject, statement: { block, mention } }: Match): string {
  const { name, value, siblings } = subject;
  if (value.after === undefined) return `\`${name}\` no longer has \`${value.before}\`.`;
  if (value.kind !== "number") {
    const verb = siblings.length > 0 && name.toLowerCase() !== `${value.before}`.toLowerCase()
      ? "now has"
      : "is now";
    return `\`${name}\` ${verb} \`${value.after}\`, not \`${value.before}\`.`;
  }
  const [before, after] = mention.right !== undefined && mention.isConverted
    ? [block.text.slice(mention.start, mention.end), mention.right].map((it) =>
      it.replace(/[\s`*]+/g, " ")
    )
    : [value.before, value.after].map((it) => readable(it, value.unit));
  return `\`${name}\` is now ${after}, not ${before}.`;
}

/** In the largest unit that leaves it whole: 55 days, not 1320 hours. */
function readable(value: number, unit: Unit | undefined): string {
  if (unit?.id === "month" || unit?.id === "year") return formatAmount(value, unit);
  const base = value * (unit?.factors.at(-1) ?? 1);
  const larger = ["min", "h", "d", "kb", "mb", "gb"].map((id) => unitNamed(id)!)
    .findLast((it) =>
      it.dimension === unit?.dimension && base > 0 && base % it.factors.at(-1)! === 0
    );
  return larger ? formatAmount(base / larger.factors.at(-1)!, larger) : formatAmount(value, unit);
}

/** A measure or a default needs less, and so does a page that surely states the value elsewhere. */
function convincing(matches: Match[]): Match[] {
  const isSure = matches.some(({ points }) => points >= SURE);
  return matches.filter(({ points, statement }) =>
    points >= ENOUGH || (points >= ENOUGH - ON_TOPIC &&
      (isSure || statement.mention.unit || isRate(statement) || isGivenAsDefault(statement)))
  );
}

/** The line with every match put right. A block has less markup, so each is found by its rank. */
function corrected(line: string, matches: readonly Match[]): string | undefined {
  const edits = new Map<number, { length: number; right: string }>();
  for (const { statement: { block: { text }, mention: { start, end, right } } } of matches) {
    const written = new RegExp(`(?<![\\w.])${RegExp.escape(text.slice(start, end))}(?!\\w)`, "g");
    const lineStart = text.lastIndexOf("\n", start) + 1;
    const rank = text.slice(lineStart, start).match(written)?.length ?? 0;
    const place = [...line.matchAll(written)][rank];
    if (!place || right === undefined) return undefined;
    if (!edits.has(place.index)) edits.set(place.index, { length: end - start, right });
  }
  return [...edits].sort(([a], [b]) => b - a)
    .reduce((rest, [at, it]) => rest.slice(0, at) + it.right + rest.slice(at + it.length), line);
}
