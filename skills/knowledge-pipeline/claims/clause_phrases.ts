/** The phrases of a clause, with its idioms put into the words that names use for them. */

import type { Clause } from "./clauses.ts";
import { contentStems, leadingNoun, phrasesOf } from "./grammar.ts";
import type { Phrase } from "./wording.ts";

const EVERY = /\b(?:every|each|once per) $/i;
const PER_PERIOD = /^ (?:an?|each|every) (?=second|minute|hour|day|week|month|year)/;
const PER_PAGE = /^ (?:per|on each|to a) page\b/;
const OLD = /^ (?:old|of age|or older)\b/;
const LOGGED_OUT = /\b(?:logged|signed) out(?= after )/i;
const USABLE =
  /\b(?:(?:avail|redeem|us|claim|applic)able|accessible|active|works?|be (?:used|redeemed))(?= for (?:up to )?$)/i;
const REQUESTS = /\b(?:requests|calls)$/i;
const PERIOD = /^ ?(?:per |\/)(?:sec|min|hour|day)[a-z]*/;

/** The phrases around the clause's amount. */
export function clausePhrases({ amount, before, after }: Clause): Phrase[] {
  const lead = before.replace(EVERY, ", interval").replace(/\bthe first $/i, "")
    .replace(LOGGED_OUT, ", session expires").replace(USABLE, "valid");
  const tail = after.replace(PER_PERIOD, " per ").replace(PER_PAGE, "").replace(OLD, "");
  const counted = contentStems(PER_PAGE.test(after) ? "page size" : amount.counted);
  // In "a 30-day trial" and "a 2% fee" the subject is the noun after the value.
  const isAttribute = /\b(?:an?|the|our|includes?|plus) $/i.test(before);
  const noun = isAttribute ? leadingNoun(tail) : "";
  const age = OLD.test(after) ? `${amount.quantities[0].bound === "max" ? "max" : "min"} age` : "";
  const period = REQUESTS.test(amount.counted) ? PERIOD.exec(tail)?.[0] : undefined;
  return [
    ...phrasesOf(lead, "lead"),
    ...counted.length > 0 ? [{ words: counted, place: "counted" as const }] : [],
    ...phrasesOf(`${noun} ${age}`, "lead"),
    ...phrasesOf(period ? `rate ${period}` : "", "lead"),
    ...phrasesOf(tail.slice(noun.length), "tail"),
  ];
}
