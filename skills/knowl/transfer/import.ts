/** Importing: all of an input or none of it. */

import { InputError } from "../../../lib/errors.ts";
import { refuseCredentials } from "../atoms/credentials.ts";
import { saveAtoms } from "../atoms/save.ts";
import { withCode } from "../code/view.ts";
import type { Store } from "../store.ts";
import { jsonExcess } from "./json_limits.ts";
import type { ImportKind } from "./kind.ts";
import { knowlExport } from "./knowl_export.ts";

const IMPORT_KINDS: readonly ImportKind[] = [
  knowlExport,
];

/** What an import did. */
export interface ImportReport {
  /** The kind of input, such as `knowl-jsonl`. */
  kind: string;
  /** New atoms. */
  imported: number;
  /** Atoms that were changed. */
  updated: number;
  /** Atoms that were here already. */
  unchanged: number;
  /** What was left out, one sentence each. */
  skipped: string[];
}

/** Imports decoded text of any known kind. `label` names it in messages. */
export async function importText(
  store: Store,
  text: string,
  label = "the input",
): Promise<ImportReport> {
  const excess = jsonExcess(text);
  if (excess) throw new InputError(`Cannot import ${label}: ${excess}`);
  const head = headOf(text.trimStart());
  const kind = IMPORT_KINDS.find(({ recognises }) => recognises(head));
  if (!kind) {
    const known = IMPORT_KINDS.map(({ description }) => description).join(", or ");
    throw new InputError(`Cannot import ${label}: expected ${known}`);
  }
  return await store.writing(() =>
    withCode(store, async (code) => {
      const { changes, unchanged, skipped, finish } = await kind.plan(code, { text, label, head });
      for (const { after } of changes) if (after) refuseCredentials(after);
      await saveAtoms(store, changes);
      await finish?.();
      const updated = changes.filter(({ before }) => before).length;
      return { kind: kind.name, imported: changes.length - updated, updated, unchanged, skipped };
    })
  );
}

function headOf(text: string): unknown {
  for (const json of [text, text.split("\n", 1)[0]]) {
    try {
      return JSON.parse(json);
    } catch {
      // Not JSON as a whole, so perhaps JSON lines.
    }
  }
  return undefined;
}
