/** Prose and identifiers reduced to the same stems, so that `RETENTION_DAYS` meets "retained". */

import { stemmer } from "stemmer";
import { spaceCamelCase } from "../../../../lib/text/words.ts";

/** Spellings of one idea. The first of each group stands for the rest. */
const SYNONYMS = [
  "max maximum largest highest longest biggest",
  "min minimum smallest lowest shortest",
  "expire expiry",
  "retain retention keep kept",
  "settle settlement",
  "deliver delivery",
  "cancel canceled cancelation",
  "phone telephone tel",
  "password pwd passwd",
  "login logon signin",
  "lock lockout",
  "timeout timesout timedout",
  "trial freetrial",
  "idle inactive inactivity withoutactivity noactivity",
  "fail failure unsuccessful incorrect wrong",
  "attempt try tries",
  "length len long",
  "quantity qty",
  "description desc",
  "message msg",
  "request req",
  "connection conn",
  "database db",
  "auth authentication",
  "invite invitation",
  "acknowledge ack",
  "promo promotion promotional",
  "redeem redemption",
  "payout paidout",
  "admin administrator",
  "organization organisation org",
  "config configuration",
  "number num",
  "amount amt",
  "transaction txn",
  "image img",
  "cart basket",
  "status statuses",
  "hold held",
  "make made",
  "give given",
  "hide hidden",
  "freeze frozen",
  "spend spent",
  "sell sold",
  "buy bought",
  "withdraw withdrawal withdrawn",
  "renew renewal",
  "approve approval",
  "response respond answer reply",
  "mfa 2fa",
  "weight weigh",
  "erase erasure",
  "retry retried",
  "suspend suspension",
  "extend extension",
  "submit submission",
  "resolve resolution",
  "recover recovery",
  "remind reminder",
  "ship shipment",
  "loan lend lent",
  "send sent",
  "pay paid payable",
  "percent pct percentage",
  "backup backedup",
  "auto automatic",
  "daily perday nightly",
  "hourly perhour",
  "weekly perweek",
  "monthly permonth",
  "yearly peryear annual annually",
  "perminute permin",
  "persecond persec",
];

const CANONICAL = new Map(SYNONYMS.flatMap((group) => {
  const spellings = group.split(" ").map((word) => stemmer(word));
  return spellings.map((spelling) => [spelling, spellings[0]] as const);
}));

/** Pairs of words that are one word in other spellings. */
const COMPOUNDS =
  /\b(?:(log|sign) (in|on|up)(?! \d)|(times?|timed|lock) (out)|(without|no) (activity)|(e) (mail)|(free) (trials?)|(user|file) (names?)|(time) (zones?)|(back|cut) (off)|(carry|roll) (over)|(paid) (out)|(same|next) (day)|(cool) (down)|(top|backs?|backed) (ups?)|(wish|wait) (lists?)|(per) (sec|second|min|minute|hour|day|week|month|year))\b/g;

/** Terms that prose spells out and names abbreviate. */
const ABBREVIATIONS = new Map([
  ["one time code", "otp"],
  ["one time password", "otp"],
  ["one time passcode", "otp"],
  ["time to live", "ttl"],
  ["service level agreement", "sla"],
  ["value added tax", "vat"],
  ["shopping cart", "cart"],
  ["two factor", "mfa"],
  ["multi factor", "mfa"],
]);
const SPELLED_OUT = new RegExp(`\\b(${[...ABBREVIATIONS.keys()].join("|")})s?\\b`, "g");

/** Stems seen so far. It starts with words that the stemmer would merge with unrelated ones. */
const stems = new Map([["production", "prod"], ["international", "intl"], ["rating", "rating"], [
  "ratings",
  "rating",
]]);

/** The stem of one lower-case word. */
export function stem(word: string): string {
  let result = stems.get(word);
  if (result === undefined) {
    // The stemmer parts "modify" from "modification".
    const plain = stemmer(word.replace(/ifications?$/, "ify"));
    result = CANONICAL.get(plain) ?? plain;
    stems.set(word, result);
  }
  return result;
}

/** The lower-case words of prose or of an identifier, with each punctuation mark as a word. */
export function tokens(text: string): string[] {
  const spaced = spaceCamelCase(text.replace(/['’]s\b/g, ""))
    .replace(/[_.\-/]+/g, " ")
    .toLowerCase()
    .replace(SPELLED_OUT, (_, term) => ABBREVIATIONS.get(term)!)
    .replace(COMPOUNDS, (pair) => pair.replace(" ", ""));
  return spaced.match(/[\p{L}\p{N}]+|[,:()=]/gu) ?? [];
}

/** The stems of the words in `text`. */
export function stemsOf(text: string): string[] {
  return tokens(text).filter((token) => !/^[,:()=]$/.test(token)).map(stem);
}

/** The stems of a list of words separated by white space. */
export function stemSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/).map(stem));
}

/** How the words with this stem start. A stem may end otherwise than its word: `retri`. */
export function beginningsOf(root: string): string[] {
  const spellings = [...CANONICAL].filter(([, first]) => first === root).map(([it]) => it);
  return [root, ...spellings].map((it) => it.slice(0, Math.min(5, Math.max(it.length - 1, 3))));
}
