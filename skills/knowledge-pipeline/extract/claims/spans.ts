/** What the grammar around a duration says of it, where no word names its kind. */

import type { Clause } from "./clauses.ts";
import { phrasesOf } from "./grammar.ts";
import { unitNamed } from "./units.ts";
import type { Wording } from "./wording.ts";

/** With no "must" or "can", a passive reports what the system does. It sets nobody a deadline. */
const PASSIVE = /\b(?:is|are|will be) (?:\w+ly )?(\w+ed|sent|paid)(?: \w+){0,4} (?:within|in) $/i;
/** These passives do set one: "returns are accepted within 30 days". */
const PERMISSION = /^(?:accepted|allowed|permitted|expected|required|used)$/i;
const ARRIVAL =
  /(?<!\b(?:can|may|must) )\b(?:(?:receive|arrive|appear|land)s?|shows? up|gets? (?:their|your|the))(?: \w+){0,4} (?:within|in) $/i;
const ORIGIN = /^ (?:after|before|into|following) (.+)/;
const LASTING = /\b(?:for|lasts?) (?:up to )?$/i;
const BEFORE_END = /^ (?:before|ahead of) (?:\w+ ){0,4}(?:expir|ends?\b|laps)/i;

/** See {@link Wording.origin}. */
export function originOf({ after }: Clause): string[] | undefined {
  const [, origin] = ORIGIN.exec(after) ?? [];
  return origin ? phrasesOf(origin, "tail")[0]?.words : undefined;
}

/** See {@link Wording.span}. */
export function spanOf({ amount, before, after }: Clause): Wording["span"] {
  if (unitNamed(amount.quantities[0].unit)?.dimension !== "duration") return undefined;
  const verb = PASSIVE.exec(before)?.[1];
  if (verb) return PERMISSION.test(verb) ? "lasts" : "takes";
  if (ARRIVAL.test(before)) return "takes";
  if (LASTING.test(before)) return "lasts";
  return BEFORE_END.test(after) ? "precedes" : undefined;
}
