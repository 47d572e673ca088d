/**
 * Values that were replaced within a line, in a file of any kind. Documents state what no finder
 * reads: the port in a Dockerfile, a formatter's line width, the version of a runtime.
 */
import { diffArrays } from "diff";
import type { ChangedValue, FoundChange } from "../../../../lib/changes/change.ts";
import { isConfidential } from "../../../../lib/changes/judge/values.ts";
import { formatOf } from "../../../../lib/documents/catalogue.ts";
import { languageOf, roleOf } from "../../../../lib/languages/table.ts";
import { isComment, namesAt, withoutComment } from "./context.ts";
import { isWorkingFile } from "./references/words.ts";

/** A file with more edits than this has been rewritten or generated. */
const MAX_EDITED_LINES = 600;
/** A longer line is generated. */
export const MAX_LINE_LENGTH = 400;
const NOT_SETTINGS =
  /(^|\/)(locales?|lang|i18n|l10n|translations?|messages|migrat(e|ions?))\/|\.s?css$/i;
const PRODUCT = String.raw`\d[\d_]*(?:\s*(?:\*|<<)\s*\d[\d_]*)+`;
const NUMBER = String.raw`\d[\d_]*(?:\.\d+)*(?:[a-zA-Z]{1,3}\b)?`;
const LITERAL = new RegExp(
  `"[^"]*"|'[^']*'|(?<![\\w.])(?:${PRODUCT}|v?${NUMBER})|\\b(?:[Tt]rue|[Ff]alse)\\b`,
  "g",
);
/** Configuration leaves its words unquoted. */
const BARE_WORD = /(?<=^[^#]*?(?:: |= ?))[A-Za-z][\w./-]*(?=\s*$)/g;

/** Whether the literals of a file say what the product does today. */
export function holdsValues(path: string): boolean {
  return !NOT_SETTINGS.test(path) && !formatOf(path) && isWorkingFile(path) &&
    roleOf(path) === "source";
}

/** The replaced values of one file, each as a change of level `detail`. */
export function editsIn(path: string, texts: { before: string; after: string }): FoundChange[] {
  const [olds, nows] = [texts.before.split("\n"), texts.after.split("\n")];
  const isCode = languageOf(path) !== undefined;
  return replacedLines(olds, nows, isCode).flatMap(({ old, index }) => {
    const values = replacedIn(old, nows[index], isCode)
      .map(({ at, ...value }) => ({ ...value, names: namesAt(nows, { index, column: at }) }))
      .filter(({ names, before, after }) =>
        !isConfidential(names, before) && !isConfidential(names, after)
      );
    return values.map((value) => editOf(value, { path, index }));
  });
}

/** The change of one value on the line at `index`. */
export function editOf(
  value: ChangedValue,
  { path, index }: { path: string; index: number },
): FoundChange {
  const [name, before, after] = [value.names[0] ?? path, `${value.before}`, `${value.after}`];
  return {
    level: "detail",
    kind: languageOf(path) ? "literal" : "setting",
    name,
    path,
    line: index + 1,
    before,
    after,
    breaking: false,
    summary: `\`${name}\` changes from \`${before}\` to \`${after}\`.`,
    weight: 0,
    values: [value],
  };
}

type Replacement = Omit<ChangedValue, "names"> & { at: number };

/** The literals that differ between two lines of one shape, and where each is in the second. */
export function replacedIn(old: string, now: string, isCode = true): Replacement[] {
  const [olds, nows] = [literalsIn(old, isCode), literalsIn(now, isCode)];
  if (olds.length !== nows.length) return [];
  return olds.flatMap(([written], index): Replacement[] => {
    const [before, after, at] = [valueOf(written), valueOf(nows[index][0]), nows[index].index];
    if (before === after) return [];
    if (typeof before !== "string" || typeof after !== "string") return [{ before, after, at }];
    return [{ before, after, at }, ...numbersWithin(before, after).map((it) => ({ ...it, at }))];
  });
}

/** The `8080` of `"8080:80"`, the `3600` of `"max-age=3600"`. */
function numbersWithin(before: string, after: string): Omit<ChangedValue, "names">[] {
  const number = /\d+(?:\.\d+)*/g;
  if (before.replace(number, "0") !== after.replace(number, "0")) return [];
  if (/^v?([\d.]+ ?[a-z]*$|\d+\.\d+\.\d+-)/i.test(before)) return [];
  const nows = after.match(number)!;
  return before.match(number)!.map((it, index) => ({ before: it, after: nows[index] }))
    .filter((it) => it.before !== it.after);
}

function replacedLines(olds: string[], nows: string[], isCode: boolean) {
  const runs = diffArrays(olds, nows, { maxEditLength: MAX_EDITED_LINES }) ?? [];
  const shapeOf = (line: string): string =>
    literalsIn(line, isCode).reduceRight(
      (rest, { 0: text, index }) => `${rest.slice(0, index)}\0${rest.slice(index + text.length)}`,
      line,
    ).replace(/\s(\/\/|#) .*|[\s,;]/g, "") + (/^\s*"[^"]+":/.exec(line)?.[0].trim() ?? "");
  const pairs: { old: string; index: number }[] = [];
  let start = 0;
  for (const [at, { added, removed, value }] of runs.entries()) {
    const gone = added && runs[at - 1]?.removed ? runs[at - 1].value : [];
    const [was, is] = [Map.groupBy(gone, shapeOf), Map.groupBy(gone.length ? value : [], shapeOf)];
    for (const [shape, lines] of is) {
      if (was.get(shape)?.length !== lines.length) continue;
      for (const [nth, old] of was.get(shape)!.entries()) {
        pairs.push({ old, index: start + value.indexOf(lines[nth]) });
      }
    }
    if (!removed) start += value.length;
  }
  return pairs;
}

function literalsIn(line: string, isCode: boolean): RegExpExecArray[] {
  if (line.length > MAX_LINE_LENGTH || isComment(line)) return [];
  const code = withoutComment(line);
  const literals = [...code.matchAll(LITERAL)];
  return literals.length > 0 || isCode ? literals : [...code.matchAll(BARE_WORD)];
}

function valueOf(written: string): ChangedValue["before"] {
  if (/^["']/.test(written)) return written.slice(1, -1);
  if (/^(true|false)$/i.test(written)) return /^t/i.test(written);
  if (!/^[\d_\s*<]+$/.test(written)) return written;
  return written.replace(/[_\s]/g, "").split("<<")
    .map((product) => product.split("*").reduce((result, factor) => result * Number(factor), 1))
    .reduce((result, shift) => result * 2 ** shift);
}
