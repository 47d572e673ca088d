import { InputError, messageOf } from "../../../lib/errors.ts";
import type { Item, Review } from "../types.ts";
import { checkItems, itemListOf } from "./check.ts";

const PROBLEMS_SHOWN = 10;

/**
 * Reads the items that an agent hands back.
 *
 * @throws {InputError} If any is malformed or names a ref that the review lacks.
 */
export function parseLabels(
  json: string,
  { review, name }: { review: Review; name: string },
): Item[] {
  const refuse = (why: string): InputError =>
    new InputError(`Cannot use the labels in ${name}: ${why}`);
  let answer: unknown;
  try {
    answer = JSON.parse(json);
  } catch (error) {
    throw refuse(`it is not JSON: ${messageOf(error)}`);
  }
  const list = itemListOf(answer);
  if (!list) throw refuse('expected {"items": [{kind, scope, necessity, text, refs}]}');
  const { items, problems } = checkItems(list, new Set(review.units.map(({ ref }) => ref)));
  if (problems.length === 0) return items;
  const more = problems.length > PROBLEMS_SHOWN
    ? `; and ${problems.length - PROBLEMS_SHOWN} more`
    : "";
  throw refuse(problems.slice(0, PROBLEMS_SHOWN).join("; ") + more);
}
