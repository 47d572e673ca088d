/** The one check that every atom passes, whether typed, read from a file or imported. */

import type { Mapping } from "../../../lib/mapping.ts";
import { type Fence, fenceAfter } from "../../../lib/markdown/fences.ts";
import { isTameGlob } from "../evidence/citations.ts";
import { parseEvidence, splitSymbolLocator } from "../evidence/locator.ts";
import { sha256 } from "../../../lib/hash.ts";
import {
  type Atom,
  type Baseline,
  CATEGORIES,
  type Evidence,
  FRESHNESSES,
  PROVENANCES,
  RELATIONSHIPS,
  STATUSES,
  TIERS,
} from "./atom.ts";
import {
  FieldError,
  type FieldOrigin,
  flag,
  json,
  listOf,
  name,
  numberIn,
  oneOf,
  optional,
  type Reader,
  record,
  text,
} from "./readers.ts";

export const ID_PATTERN = /^[0-9a-f]{16}$/;

const id: Reader<string> = (value, place) => {
  const result = name(value, place).toLowerCase();
  if (ID_PATTERN.test(result)) return result;
  throw new FieldError(place.path, "must be 16 hex digits");
};

const time: Reader<string> = (value, place) => {
  const result = name(value, place);
  if (/^\d{4}-/.test(result) && !Number.isNaN(Date.parse(result))) return result;
  throw new FieldError(place.path, "must be a time such as 2026-01-31T09:00:00Z");
};

const affectedPath: Reader<string> = (value, place) => {
  const result = name(value, place);
  if (isTameGlob(result)) return result;
  throw new FieldError(place.path, "has too many wildcards");
};

/** The content is a file's body, where line ends and the blank lines round it mean nothing. */
const content: Reader<string> = (value, place) => {
  const lines = text(value, place).replace(/\r\n?/g, "\n").trimEnd();
  if (lines === "") throw new FieldError(place.path, "is empty");
  if (lines.includes("\0")) throw new FieldError(place.path, "holds a NUL character");
  if (conflictLine(lines) !== undefined) {
    throw new FieldError(place.path, "holds a merge conflict; to quote one, put it in a fence");
  }
  return lines.slice(lines.lastIndexOf("\n", lines.search(/\S/)) + 1);
};

const evidenceFields = record<Evidence>({
  type: (value, place) => name(value, place).toLowerCase(),
  locator: name,
  relationship: optional(oneOf(RELATIONSHIPS), "supports"),
  fingerprint: optional(name),
  body: optional(name),
  seal: optional(name),
  twins: optional(listOf(name)),
  partial: optional(flag),
  gone: optional(flag),
  dependsOn: optional(listOf(name)),
  contentHash: optional(name),
  excerpt: optional(text),
  observedAt: optional(time),
  metadata: optional(json),
});

/** By hand, evidence may also be written as on the command line. */
const evidence: Reader<Evidence> = (value, place) => {
  const result = evidenceFields(typeof value === "string" ? parseEvidence(value) : value, place);
  if (result.type !== "symbol" || splitSymbolLocator(result.locator)) return result;
  throw new FieldError([...place.path, "locator"], "must look like symbol://src/a.ts#name");
};

const atomFields = record<Omit<Atom, "extra" | "guidance" | "reviewReason">>({
  id,
  category: oneOf(CATEGORIES),
  title: name,
  content,
  status: optional(oneOf(STATUSES), "active"),
  freshness: optional(oneOf(FRESHNESSES), "fresh"),
  tier: optional(oneOf(TIERS), "asserted"),
  confidence: optional(numberIn(0, 1), 1),
  provenance: optional(oneOf(PROVENANCES)),
  reasoning: optional(text),
  alternatives: listOf(text),
  tags: listOf(name),
  source: optional(text),
  sourceCommit: optional(name),
  affectedPaths: listOf(affectedPath),
  supersededById: optional(id),
  conflictKey: optional(text),
  conflictScope: optional(json),
  conflictExclusive: optional(flag),
  originRepo: optional(text),
  writtenBy: optional(text),
  visibility: optional(oneOf(["repo", "workspace"]), "repo"),
  version: optional(numberIn(1, Number.MAX_SAFE_INTEGER), 1),
  createdAt: optional(time),
  updatedAt: optional(time),
  tierSince: optional(time),
  lastDriftAt: optional(time),
  reviewedAt: optional(time),
  evidence: listOf(evidence),
  baselines: listOf(record<Baseline>({ path: name, state: name })),
}, true);

/**
 * Checks fields, fills in defaults and puts them in their one order.
 *
 * @throws {FieldError} Naming the first field that is wrong.
 */
export function readAtom(fields: Mapping, asWritten?: FieldOrigin["asWritten"]): Atom {
  return withLaterFields(atomFields(fields, { path: [], asWritten }));
}

/**
 * In the first format these keys were the author's own, and may hold anything. So each is a field
 * only where it holds what the field does. `paths` is the name that the flag `--path` suggests.
 */
function withLaterFields(read: Atom): Atom {
  if (!read.extra) return read;
  const { extra: { ...extra }, evidence, baselines, ...fields } = read;
  const take = <T>(
    key: string,
    fits: (value: unknown) => boolean,
    reader: Reader<T>,
  ): T | undefined => {
    const written = Object.keys(extra).find((it) => it.toLowerCase() === key && fits(extra[it]));
    if (written === undefined) return undefined;
    const value = extra[written];
    delete extra[written];
    return reader(value, { path: [written] });
  };
  const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";
  const arePaths = (value: unknown): boolean =>
    [value].flat().every((it) => isText(it) && isTameGlob(it as string));
  const guidance = take("guidance", (value) => /^(true|false)$/i.test(String(value)), flag);
  const reviewReason = take("reviewreason", isText, text);
  const paths = ["path", "paths"].flatMap((key) => take(key, arePaths, listOf(name)) ?? []);
  return {
    ...fields,
    affectedPaths: [...new Set([...fields.affectedPaths, ...paths])],
    ...guidance && { guidance },
    ...reviewReason && { reviewReason },
    evidence,
    baselines,
    ...Object.keys(extra).length > 0 && { extra },
  };
}

/** As {@link readAtom}, for an atom that was built or changed in code. */
export function checkedAtom({ extra, ...fields }: Partial<Atom>): Atom {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return readAtom({ ...extra, ...Object.fromEntries(given) });
}

/** Equal for the same atom stored twice. A new atom takes it as its id, so racing writers agree. */
export function identityOf({ category, title, content }: Atom): string {
  return sha256(JSON.stringify([category, title, content]), 16);
}

/** The index of the line where git left a conflict, outside any code fence. */
export function conflictLine(markdown: string): number | undefined {
  if (!markdown.includes("<<<<<<< ")) return undefined;
  let fence: Fence | undefined;
  let start: number | undefined;
  for (const [index, line] of markdown.split("\n").entries()) {
    if (start === undefined) fence = fenceAfter(line, fence);
    if (!fence && line.startsWith("<<<<<<< ")) start ??= index;
    if (start !== undefined && line.startsWith(">>>>>>> ")) return start;
  }
  return undefined;
}
