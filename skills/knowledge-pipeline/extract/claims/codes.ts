/**
 * Words that can be compared as numbers are. Each has one spelling, so two of a kind that differ are
 * two values, whereas "euro" and "EUR", or "configurable" and "USD", need not be.
 */

const KINDS = {
  currency:
    /^(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|SGD|HKD|ZAR|KRW)$/,
  timeZone: /^(?:UTC|(?:Africa|America|Asia|Australia|Europe|Pacific)\/[A-Z]\w+)$/,
  locale: /^[a-z]{2}[-_][A-Z]{2}$/,
  signature: /^(?:HS|RS|ES|PS)(?:256|384|512)$/,
  hash: /^(?:md5|sha-?(?:1|256|384|512)|bcrypt|scrypt|pbkdf2)$/i,
};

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
