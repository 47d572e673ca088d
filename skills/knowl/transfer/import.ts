/** Importing: all of an input or none of it. */

import { InputError, messageOf } from "../../../lib/errors.ts";
import { isMapping } from "../../../lib/mapping.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { refuseCredentials } from "../atoms/credentials.ts";
import { saveAtoms } from "../atoms/save.ts";
import { withCode } from "../code/view.ts";
import type { Store } from "../store.ts";
import { jsonExcess } from "./json_limits.ts";
import type { ImportFilters, ImportInput, ImportKind } from "./kind.ts";
import { knowlExport } from "./knowl_export.ts";

// The other skills' JSON is known by its shape, and loads its work lazily.
const evidenceBundle: ImportKind = {
  name: "evidence-bundle",
  description: "a bundle from collect-evidence",
  recognises: (head) => isMapping(head) && ("sufficiency" in head || "pr_number" in head),
  plan: async (code, input) => (await import("./bundle/plan.ts")).planBundle(code.store, input),
};

const pipelineFacts: ImportKind = {
  name: "pipeline-facts",
  description: "the output of knowledge-pipeline --json",
  recognises: (head) => isMapping(head) && "facts" in head,
  takesFilters: true,
  plan: async (code, input) => (await import("./facts/plan.ts")).planFacts(code, input),
};

const IMPORT_KINDS: readonly ImportKind[] = [
  knowlExport,
  evidenceBundle,
  pipelineFacts,
];

/** What an import did. */
export interface ImportReport {
  /** The kind of input: `knowl-jsonl`, `evidence-bundle` or `pipeline-facts`. */
  kind: string;
  /** New atoms. */
  imported: number;
  /** Atoms that were changed. */
  updated: number;
  /** Atoms that were here already. */
  unchanged: number;
  /** What was left out, one sentence each. */
  skipped: string[];
  /** For a bundle or facts: the ids of the atoms that were marked as needing a review. */
  flagged?: string[];
  /** For a bundle: how many of its signals were new to the access log. */
  feedback?: number;
}

/** Imports decoded text of any known kind. `label` names it in messages. */
export async function importText(
  store: Store,
  text: string,
  { label = "the input", ...filters }: ImportFilters & { label?: string } = {},
): Promise<ImportReport> {
  const excess = jsonExcess(text);
  if (excess) throw new InputError(`Cannot import ${label}: ${excess}`);
  const { head, isOneValue, fault } = headOf(text.trimStart());
  const kind = IMPORT_KINDS.find(({ recognises }) => recognises(head));
  if (!kind) {
    const known = IMPORT_KINDS.map(({ description }) => description).join(", or ");
    throw new InputError(
      `Cannot import ${label}: ${fault ?? "its shape is unknown"}; expected ${known}\n` +
        'To draft atoms from a document or from several bundles, use "lorekit knowl propose"',
    );
  }
  if (!kind.takesFilters && (filters.domains?.length || filters.extractors?.length)) {
    throw new InputError(`Cannot filter ${label} by domain or extractor: it is ${kind.name}`);
  }
  const input = { text, label, head, isOneValue, filters };
  return await store.writing(() =>
    withCode(store, async (code) => {
      const { changes, unchanged, skipped, flagged, finish } = await kind.plan(code, input);
      for (const { after } of changes) if (after) refuseCredentials(after);
      await saveAtoms(store, changes);
      const updated = changes.filter(({ before }) => before).length;
      const counts = { imported: changes.length - updated, updated, unchanged };
      return { kind: kind.name, ...counts, skipped, ...flagged && { flagged }, ...finish?.() };
    })
  );
}

function headOf(text: string): Pick<ImportInput, "head" | "isOneValue"> & { fault?: string } {
  let fault = text === "" ? "it is empty" : undefined;
  for (const json of [text, text.split("\n", 1)[0]]) {
    try {
      return { head: JSON.parse(json), isOneValue: json === text };
    } catch (error) {
      // Not JSON as a whole, so perhaps JSON lines.
      fault ??= `it is not JSON (${oneLine(messageOf(error), 200)})`;
    }
  }
  return { head: undefined, isOneValue: false, fault };
}
