/** The phrases of a clause, with its idioms put into the words that names use for them. */

import type { Clause } from "./clauses.ts";
import { contentStems, leadingNoun, phrasesOf } from "./grammar.ts";
import { unitNamed } from "./units.ts";
import type { Phrase } from "./wording.ts";

const EVERY = /\b(?:every|each|once per) $/i;
const PER_PERIOD = /^ (?:(?:in )?an?|in any|each|every) (?=second|minute|hour|day|week|month|year)/;
const PER_PAGE = /^ (?:per|on each|to a) page\b/;
const OLD = /^ (?:old|of age|or older)\b/;
const LOGGED_OUT = /\b(?:logged|signed) out(?= after )/i;
const USABLE =
  /\b(?:(?:avail|redeem|us|claim|applic)able|accessible|active|binding|honou?red|effective|in force|works?|be (?:used|redeemed))(?= for (?:up to )?$)/i;
const UNUSABLE = /\b(?:stops? working|becomes? (?:invalid|void|unusable)|runs? out)\b/i;
/** In "starts with a limit of" the preposition brings in the subject, not a condition. */
const BEFORE_SUBJECT = /\b(?:with|for)(?= an? [\w -]{1,40} (?:of|within) $)/i;
const MUST_RENEW =
  /\b(?:must|has to|have to|needs? to) be (?:renewed|changed)(?= (?:every|after) $)/i;
/** "Gets 15 GB of storage" names its subject after the value. */
const PROVIDES =
  /\b(?:gets?|ha(?:ve|s)|includes?|receives?|with|offers?|entitled to) (?:up to )?$/i;
/** Read as it stands, "second" would be a unit. */
const REPEAT = /(?<=\b(?:an?|the) )second(?= \w)/i;
const REQUESTS = /\b(?:requests|calls)$/i;
const PERIOD = /^ ?(?:per |\/)(?:sec|min|hour|day)[a-z]*/;
/** "Stays locked for" and "sits in the trash for" say "lasts" in other words. */
const STAYS = /\b(?:stay|remain|sit)s?\b(?=(?: \w+){0,4} for (?:up to )?$)/i;
/** A condition that holds the value is the rule's own trigger, not a special case of the rule. */
const TRIGGER = /\b(?:when(?:ever)?|if|as soon as)\b(?=[^,]*$)/i;
/** "After a failed payment, ..." tells when a period starts, as it would after the value. */
const OCCASION =
  /^ *(?:After|Following|Upon|Once) (?:[^,]+,|(?:an?|the) .+?(?= (?:there|we|the|an?) ))/;
/** "Has 10 days to respond" is "responds within 10 days". */
const TIME_ALLOWED = /\b(?:ha(?:ve|s)|gets?|given) (?:up to )?$/i;
const DEED = /^( (?:from|after) [\w' ]{1,40}?)? to /;
/** "Can ask again after a minute" is a wait, not a lifetime. */
const MAY_AFTER = /(?<=\b(?:can|may) [^,]{1,80} )after $/i;

/** The phrases around the clause's amount. */
export function clausePhrases({ amount, before, after }: Clause): Phrase[] {
  const isDuration = unitNamed(amount.quantities[0].unit)?.dimension === "duration";
  const isAge = OLD.test(after) && (!isDuration || amount.quantities[0].unit === "year");
  const occasion = OCCASION.exec(before)?.[0] ?? "";
  const lead = before.slice(occasion.length).replace(TRIGGER, ",").replace(REPEAT, "additional")
    .replace(BEFORE_SUBJECT, ",")
    .replace(MUST_RENEW, "expires").replace(STAYS, ", lasts ,")
    .replace(MAY_AFTER, isDuration ? ", wait" : "$&").replace(EVERY, ", interval").replace(
      /\bthe first $/i,
      "",
    )
    .replace(LOGGED_OUT, ", session expires").replace(USABLE, "valid")
    .replace(UNUSABLE, "expires");
  const tail = after.replace(PER_PERIOD, " per ").replace(PER_PAGE, "").replace(
    isAge ? OLD : "",
    "",
  );
  const counted = contentStems(PER_PAGE.test(after) ? "page size" : amount.counted);
  // In "a 30-day trial" and "a 2% fee" the subject is the noun after the value.
  const isAttribute = /\b(?:an?|the|our|includes?|plus|gets?|earns?) $/i.test(before);
  const isMeasureOf = PROVIDES.test(before) && /^ of (?!an? |the |each )/.test(tail);
  const noun = isMeasureOf
    ? ` of${leadingNoun(tail.slice(3))}`
    : isAttribute
    ? leadingNoun(tail)
    : "";
  const age = isAge ? `${amount.quantities[0].bound === "max" ? "max" : "min"} age` : "";
  const period = REQUESTS.test(amount.counted) ? PERIOD.exec(tail)?.[0] : undefined;
  const deed = TIME_ALLOWED.test(before) ? DEED.exec(tail) : null;
  const start = deed?.[1] ?? "";
  return [
    ...phrasesOf(lead, "lead"),
    ...counted.length > 0 ? [{ words: counted, place: "counted" as const }] : [],
    ...phrasesOf(`${noun} ${age}`, "lead"),
    ...phrasesOf(period ? `rate ${period}` : "", "lead"),
    ...phrasesOf(tail.slice(noun.length + start.length), deed ? "lead" : "tail"),
    ...phrasesOf(`${start} , ${occasion}`, "tail"),
  ];
}
