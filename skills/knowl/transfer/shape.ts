import type { z } from "zod";
import { InputError } from "../../../lib/errors.ts";
import type { ImportInput } from "./kind.ts";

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
