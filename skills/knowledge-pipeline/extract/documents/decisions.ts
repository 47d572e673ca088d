/** Decision records, with their status in front matter, in a labelled line or under a heading. */

import { posix } from "node:path";
import {
  type Document,
  documentFact,
  type DocumentKind,
  isBelow,
  isOutOfForce,
  textField,
} from "./document.ts";

const USUAL_PLACE = /(?:^|\/)(?:(?:adrs?|decisions|decision-records)\/\d|adr-?\d)[^/]*$/i;

/** Sections that tell how things stood before, or what else was weighed. */
const NOT_DECIDED =
  /^(?:context|background|problem|motivation|(?:decision )?drivers|pros and cons)/i;

/** Whether the file at `path` is a decision record. */
export function isDecision(path: string, adrDir: string): boolean {
  if (/(?:^|\/)(?:readme|index|[^/]*template)\.\w+$/i.test(path)) return false;
  return isBelow(path, adrDir) || USUAL_PLACE.test(path);
}

export const decisions: DocumentKind = {
  interpret(document, { settings }) {
    if (!isDecision(document.path, settings.adrDir)) return undefined;
    const { fields } = document;
    const status = labelled(document, "status");
    // "Supersedes 3" under Status belongs to the record in force.
    const retired = isOutOfForce(status?.replace(/supersedes.*/i, "")) ||
      Boolean(fields.superseded_by ?? fields["superseded-by"] ?? fields.supersededby);
    const domain = textField(fields, "domain")?.toLowerCase() ?? "decisions";
    const fact = documentFact(document, { type: "decision", source: "decision", domain });
    const statusField = textField(fields, "status")?.toLowerCase();
    if (statusField) fact.content = `Status: ${statusField}. ${fact.content}`;
    const passages = document.passages
      .filter(({ headings }) =>
        !headings.some((heading) => heading !== document.title && NOT_DECIDED.test(heading))
      );
    return { fact: { ...fact, retired: retired || undefined }, passages };
  },
};

/** The paths of the records that a later record beside them says it supersedes. */
export function supersededAmong(records: readonly Document[]): Set<string> {
  const key = (path: string, number: string): string => `${posix.dirname(path)} ${Number(number)}`;
  const superseded = new Set(records.flatMap((record) => {
    if (/propos|draft|reject/i.test(labelled(record, "status") ?? "")) return [];
    const numbers = labelled(record, "supersedes")?.match(/(?<![\d.-])\d+|(?<=adr-)\d+/gi) ?? [];
    return numbers.map((number) => key(record.path, number));
  }));
  const isSuperseded = ({ path, stem, fields }: Document): boolean => {
    const number = /\d+/.exec(textField(fields, "number") ?? stem)?.[0];
    return number !== undefined && superseded.has(key(path, number));
  };
  return new Set(records.filter(isSuperseded).map(({ path }) => path));
}

function labelled({ fields, passages }: Document, label: string): string | undefined {
  if (fields[label]) return String(fields[label]);
  const labelLine = new RegExp(`^${label}\\b:? ?(.+)`, "im");
  for (const { kind, text, cells, headings } of passages) {
    const value = labelLine.exec(cells?.join(": ") ?? text)?.[1];
    if (value && (kind !== "heading" || text.includes(":"))) return value;
    if (kind !== "heading" && headings.at(-1)?.toLowerCase() === label) return text;
  }
  return undefined;
}
