/**
 * Words that can be compared as numbers are. Each has one spelling, so two of a kind that differ are
 * two values, whereas "euro" and "EUR", or "configurable" and "USD", need not be.
 */

import { type Claim, type Setting, wordingOf } from "./claim.ts";
import { phrasesOf, subjectName } from "./grammar.ts";
import { isNotAsserted, type Sentence } from "./sentences.ts";
import { isFiller } from "./vocabulary.ts";

const KINDS = {
  currency:
    /^(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|SGD|HKD|ZAR|KRW)$/,
  timeZone: /^(?:UTC|(?:Africa|America|Asia|Australia|Europe|Pacific)\/[A-Z]\w+)$/,
  locale: /^[a-z]{2}[-_][A-Z]{2}$/,
  signature: /^(?:HS|RS|ES|PS)(?:256|384|512)$/,
  hash: /^(?:md5|sha-?(?:1|256|384|512)|bcrypt|scrypt|pbkdf2)$/i,
};

const STATEMENT = /^(.{3,80}?(?::| is| defaults to)(?: always| set to)?) ["'“]?([\w/-]+)["'”]?\.?$/;

/** The kind of code that `word` is, if it is one. */
export function codeKind(word: string): string | undefined {
  return Object.entries(KINDS).find(([, pattern]) => pattern.test(word))?.[0];
}

/** Whether two codes agree; `undefined` unless they are of one kind. */
export function compareCodes(a: string, b: string): "agree" | "differ" | undefined {
  const kind = codeKind(a);
  if (!kind || kind !== codeKind(b)) return undefined;
  const [first, second] = [a, b].map((code) => code.toLowerCase().replace(/[-_]/g, ""));
  return first === second ? "agree" : "differ";
}

/** The claim of a sentence that says only what its subject's code is. */
export function codeClaim(sentence: Sentence, setting: Setting): Claim | undefined {
  const [, lead, code] = STATEMENT.exec(sentence.text) ?? [];
  if (!code || !codeKind(code) || isNotAsserted(lead)) return undefined;
  return {
    name: subjectName(lead, isFiller),
    content: code,
    line: sentence.lineAt(0),
    wording: { phrases: phrasesOf(lead, "lead"), ...wordingOf(setting), code },
  };
}
