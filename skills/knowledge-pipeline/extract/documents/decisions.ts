/** Decision records, with their status in front matter, in a labelled line or under a heading. */

import { posix } from "node:path";
import type { FileHarvest } from "../source.ts";
import { isDecision } from "./choice.ts";
import {
  type Document,
  documentFact,
  type DocumentKind,
  isOutOfForce,
  textField,
} from "./document.ts";

/** Sections that tell how things stood before, or what else was weighed. */
const NOT_DECIDED =
  /^(?:context|background|problem|motivation|(?:decision )?drivers|pros and cons)/i;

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

/** A record's number in its folder, and those of the records that it says it supersedes. */
export function supersession(record: Document): Pick<FileHarvest, "citedAs" | "supersedes"> {
  const cited = (number: string): string => `${posix.dirname(record.path)} ${Number(number)}`;
  const own = /\d+/.exec(textField(record.fields, "number") ?? record.stem)?.[0];
  const isAccepted = !/propos|draft|reject/i.test(labelled(record, "status") ?? "");
  const numbers = labelled(record, "supersedes")?.match(/(?<![\d.-])\d+|(?<=adr-)\d+/gi) ?? [];
  return { citedAs: own && cited(own), supersedes: isAccepted ? numbers.map(cited) : [] };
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
