/** Writing every atom as knowl's JSON lines. */

import { InputError } from "../../../lib/errors.ts";
import type { Atom } from "../atoms/atom.ts";
import { sha256 } from "../../../lib/hash.ts";
import { withReceipts } from "../atoms/receipts.ts";
import { CodeView } from "../code/view.ts";
import type { Store } from "../store.ts";
import {
  contentHashOf,
  EXTENSION_VERSION,
  FORMAT,
  ITEM_FIELDS,
  manifestHashOf,
  VERSION,
} from "./knowl_jsonl.ts";

/**
 * The export's lines, without their line ends.
 *
 * @throws {InputError} If an atom file is malformed: a backup must not leave it out quietly.
 */
export async function exportLines(store: Store): Promise<{ lines: string[]; atoms: number }> {
  const { atoms, problems: [problem] } = await store.catalogue();
  if (problem) {
    throw new InputError(`Cannot export: ${problem.file}:${problem.line}: ${problem.message}`);
  }
  const header = { format: FORMAT, version: VERSION, namespace: "project", origin: null };
  const written = new Set<string>();
  const code = new CodeView(store);
  const lines = [
    { type: "header", ...header, lorekit: EXTENSION_VERSION },
    ...atoms.flatMap((
      { atom },
    ) => [itemOf(withReceipts(code, atom)), assertionOf(atom), ...evidenceOf(atom, written)]),
  ].map((record) => JSON.stringify(record));
  lines.push(JSON.stringify({ type: "manifest", sha256: manifestHashOf(lines) }));
  return { lines, atoms: atoms.length };
}

function itemOf(atom: Atom): object {
  const { status, freshness, supersededById = null, originRepo = null, visibility } = atom;
  const lifecycle = { status, freshness, supersededById, originRepo, visibility };
  const { baselines, guidance, reviewedAt, reviewReason, extra } = atom;
  const orNull = (value: unknown): unknown =>
    Array.isArray(value) && value.length === 0 ? null : value ?? null;
  return {
    type: "item",
    item: {
      ...Object.fromEntries(ITEM_FIELDS.map((key) => [key, orNull(atom[key])])),
      conflictExclusive: atom.conflictExclusive ?? false,
      contentHash: contentHashOf(atom),
      lifecycleHash: sha256(JSON.stringify(lifecycle)),
    },
    lorekit: { baselines, guidance, reviewedAt, reviewReason, extra },
  };
}

/** Git holds an atom's history, so there is one assertion: what it says now. */
function assertionOf({ id, content, confidence, createdAt }: Atom): object {
  return {
    type: "assertion",
    assertion: {
      id: sha256(`${id} ${content}`, 16),
      knowledgeItemId: id,
      content,
      validFrom: createdAt ?? null,
      validTo: null,
      recordedAt: createdAt ?? null,
      replacedAt: null,
      confidence,
      sourceEvidenceId: null,
    },
  };
}

function evidenceOf(atom: Atom, written: Set<string>): object[] {
  return atom.evidence.flatMap((evidence) => {
    const { type, locator, relationship, contentHash, excerpt, observedAt, metadata, ...anchor } =
      evidence;
    const row = {
      type,
      locator,
      contentHash: contentHash ?? null,
      excerpt: excerpt ?? null,
      observedAt: observedAt ?? null,
      metadata: metadata ?? null,
    };
    const id = sha256(JSON.stringify(row), 16);
    const link = { knowledgeItemId: atom.id, evidenceId: id, relationship };
    const rows = written.has(id) ? [] : [{ type: "evidence", evidence: { id, ...row } }];
    written.add(id);
    return [...rows, { type: "knowledge_evidence", link, lorekit: anchor }];
  });
}
