/** From the lines of a knowl export to atoms, checking every hash and reference on the way. */

import { InputError, messageOf } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import { isMapping, type Mapping } from "../../../lib/mapping.ts";
import { counted } from "../../../lib/terminal/text.ts";
import type { Atom } from "../atoms/atom.ts";
import { readAtom } from "../atoms/fields.ts";
import type { ImportInput } from "./kind.ts";
import {
  contentHashOf,
  EXTENSION_VERSION,
  ITEM_FIELDS,
  manifestHashOf,
  VERSION,
} from "./knowl_jsonl.ts";

const MAX_RECORDS = 500_000;
const MAX_RECORD_CHARACTERS = 4 * MIB;
const EVIDENCE_FIELDS = ["type", "locator", "contentHash", "excerpt", "observedAt", "metadata"];

/** An export's atoms, whether lorekit wrote it, and what it holds that atoms have no place for. */
export interface Records {
  atoms: Atom[];
  isOurs: boolean;
  skipped: string[];
}

interface Line {
  number: number;
  text: string;
  record: Mapping;
}

class LineError extends Error {
  constructor(readonly line: number, reason: string) {
    super(reason);
  }
}

export function readRecords({ text, label, head }: ImportInput): Records {
  try {
    // `export --json` gives the same records as one array.
    const texts = Array.isArray(head) ? head.map((each) => JSON.stringify(each)) : text.split("\n");
    const lines = parseLines(texts);
    checkEnvelope(lines);
    const body = lines.slice(1, -1);
    return { atoms: atomsIn(body), isOurs: "lorekit" in lines[0].record, skipped: leftOut(body) };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    const place = `${label}, line ${error.line}`;
    throw new InputError(`Cannot import ${place}: ${error.message}. Nothing was imported`);
  }
}

function parseLines(texts: readonly string[]): Line[] {
  const lines: Line[] = [];
  for (const [index, raw] of texts.entries()) {
    const [number, text] = [index + 1, raw.trim()];
    if (text === "") continue;
    if (lines.length === MAX_RECORDS) throw new LineError(number, `over ${MAX_RECORDS} records`);
    if (text.length > MAX_RECORD_CHARACTERS) throw new LineError(number, "a record is over 4 MiB");
    const record = atLine(number, (): unknown => JSON.parse(text));
    if (!isMapping(record) || typeof record.type !== "string") {
      throw new LineError(number, 'expected an object with a "type"');
    }
    lines.push({ number, text, record });
  }
  return lines;
}

function checkEnvelope(lines: readonly Line[]): void {
  const { record: { version, lorekit = EXTENSION_VERSION }, number } = lines[0];
  const isKnown = typeof version === "number" && version >= 1 && version <= VERSION;
  if (!isKnown || lorekit !== EXTENSION_VERSION) {
    throw new LineError(
      number,
      `only versions 1 to ${VERSION} are known; a newer lorekit may help`,
    );
  }
  const last = lines.at(-1)!;
  if (last.record.type !== "manifest") {
    throw new LineError(last.number, "it does not end with a manifest, so it was cut short");
  }
  if (last.record.sha256 !== manifestHashOf(lines.slice(0, -1).map(({ text }) => text))) {
    throw new LineError(last.number, "the manifest's hash does not match, so it was changed");
  }
}

function atomsIn(lines: readonly Line[]): Atom[] {
  const items = byId(lines, "item");
  const rows = byId(lines, "evidence");
  const links = new Map([...items.keys()].map((id) => [id, [] as Mapping[]]));
  for (const line of lines.filter(({ record }) => record.type === "knowledge_evidence")) {
    const { knowledgeItemId, evidenceId, relationship } = partOf(line, "link");
    const [row, list] = [rows.get(String(evidenceId)), links.get(String(knowledgeItemId))];
    if (!row || !list) throw new LineError(line.number, "it links a record that is not there");
    const fields = pick(partOf(row, "evidence"), EVIDENCE_FIELDS);
    list.push({ ...extensionOf(line), ...fields, relationship });
  }
  return [...items].map(([id, line]) => {
    const item = partOf(line, "item");
    if (item.contentHash && item.contentHash !== contentHashOf(item)) {
      throw new LineError(line.number, `the content hash of ${id} does not match`);
    }
    const { baselines, guidance, reviewedAt, reviewReason, extra } = extensionOf(line);
    const fields = {
      ...isMapping(extra) && extra,
      ...pick(item, ITEM_FIELDS),
      baselines,
      ...guidance !== undefined && { guidance },
      reviewedAt,
      ...reviewReason !== undefined && { reviewReason },
    };
    const conflictExclusive = item.conflictExclusive || undefined;
    return atLine(
      line.number,
      () => readAtom({ ...fields, conflictExclusive, evidence: links.get(id) }),
    );
  });
}

function leftOut(lines: readonly Line[]): string[] {
  const isKept = ({ record: { type, assertion } }: Line): boolean =>
    type === "item" || type === "evidence" || type === "knowledge_evidence" ||
    (type === "assertion" && isMapping(assertion) && !assertion.validTo && !assertion.replacedAt);
  return [...Map.groupBy(lines.filter((line) => !isKept(line)), ({ record }) => record.type)]
    .map(([type, { length }]) =>
      `${counted(length, `${type === "assertion" ? "earlier assertion" : type} record`)}: ` +
      "atoms have no place for them"
    );
}

function byId(lines: readonly Line[], type: string): Map<string, Line> {
  const found = new Map<string, Line>();
  for (const line of lines.filter(({ record }) => record.type === type)) {
    const id = String(partOf(line, type).id);
    if (found.has(id)) throw new LineError(line.number, `the ${type} ${id} is there twice`);
    found.set(id, line);
  }
  return found;
}

function partOf({ number, record }: Line, key: string): Mapping {
  if (isMapping(record[key])) return record[key];
  throw new LineError(number, `"${key}" is missing`);
}

function extensionOf({ record }: Line): Mapping {
  return isMapping(record.lorekit) ? record.lorekit : {};
}

function pick(source: Mapping, keys: readonly string[]): Mapping {
  return Object.fromEntries(keys.map((key) => [key, source[key]]));
}

function atLine<T>(line: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new LineError(line, messageOf(error));
  }
}
