/** What a kind of importable input provides. */

import type { z } from "zod";
import { InputError } from "../../../lib/errors.ts";
import type { AtomChange } from "../atoms/save.ts";
import type { CodeView } from "../code/view.ts";

/** Which of the pipeline's facts to import. A fact must pass both lists; an empty one passes all. */
export interface ImportFilters {
  /** Such as `payments`. */
  domains?: readonly string[];
  /** Such as `api-paths`. Tests are imported only if `test-descriptions` is named. */
  extractors?: readonly string[];
}

/** Decoded input, and the JSON that it starts with. */
export interface ImportInput {
  text: string;
  /** What to call it in messages. */
  label: string;
  /** The whole text as JSON or, failing that, its first line. */
  head: unknown;
  /** Whether `head` is the whole text. */
  isOneValue: boolean;
  filters: ImportFilters;
}

/** What importing comes to. Planning writes nothing, so a bad input imports nothing. */
export interface ImportPlan {
  changes: AtomChange[];
  /** How many atoms of the input are here already. */
  unchanged: number;
  /** What is left out, one sentence each. */
  skipped: string[];
  /** The atoms that the changes mark as needing a review. */
  flagged?: string[];
  /** Runs once the changes are saved, still under the lock, for what goes to the vault alone. */
  finish?(): { feedback: number };
}

export interface ImportKind {
  /** As the result names it. */
  name: string;
  /** As a refusal lists it. */
  description: string;
  recognises(head: unknown): boolean;
  takesFilters?: boolean;
  /** Runs under the write lock with the index up to date. Throws `InputError` on bad input. */
  plan(code: CodeView, input: ImportInput): Promise<ImportPlan>;
}

/** The input's JSON, checked against `schema`. The refusal names the first place that is wrong. */
export function readShape<Schema extends z.ZodType>(
  schema: Schema,
  { head, label, isOneValue }: ImportInput,
): z.output<Schema> {
  const refusal = (reason: string): InputError =>
    new InputError(`Cannot import ${label}: ${reason}. Nothing was imported`);
  if (!isOneValue) throw refusal("more follows its first JSON value; import one at a time");
  const parsed = schema.safeParse(head);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw refusal(`at "${path.join(".")}": ${message}`);
}
