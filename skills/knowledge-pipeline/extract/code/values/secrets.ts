/** Keeps secrets out of the committed graph. A mask holds a short digest, so a change still shows. */
import { createHash } from "node:crypto";
import { type Expression, is, isScalar } from "./expression.ts";
import { wordsOf } from "../../../../../lib/text/identifier_words.ts";

const HINT = /secret|pass|pwd|token|key|salt|pepper|credential|dsn|auth|webhook|pin|signature/i;
const SECRET_NAME = new RegExp(
  "(^| )([a-z]*(secrets?|passwords?|passwd|pwd|tokens?)|passphrase|(db|pg|smtp|mail)?pass|salt|pepper|credentials?|dsn|pin|" +
    "apikey|secretkey|authorization|webhook url|(api|secret|private|access|signing|sign|" +
    "encryption|encrypt|crypto|master|license|app|auth|jwt|hmac|aes|client|account|service|" +
    "session|stripe) keys?)( (value|hash|base|hex|string|str|bytes|default|dev|prod|test|\\d+))*$",
);
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,200}(?=@)/g;
const PARAMETER = /(?<=\b(?:password|pwd|secret|token|api_?key|accountkey|sig)=)[^\s&;"'<{%$]+/gi;
const KNOWN_FORMAT =
  /\b(?:[sr]k[-_](?:live|test|proj|ant)[-_]|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AKIA|AIza|SG\.|eyJ)[\w.-]{12,}|(?<=hooks\.slack\.com\/services\/)[\w/]+|(?<=\b(?:Bearer|Basic) )(?=\S{0,200}[\d=])[\w.+/=-]{12,}/g;

/** Deeper than any chain of calls around a default, and shallow enough for shared parts. */
const MAX_DEPTH = 16;

/** Eight hex digits that change when `text` does. */
export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

function mask(secret: string): string {
  return /^<secret \w+>$/.test(secret) ? secret : `<secret ${digest(secret)}>`;
}

/** Whether text holds a mask. */
export function isMasked(text: string): boolean {
  return text.includes("<secret ");
}

/** Masks the strings in a value whose name says that it is a secret. */
export function conceal(name: string, value: Expression): Expression {
  if (!HINT.test(name)) return value;
  const words = wordsOf(name).join(" ");
  if (SECRET_NAME.test(words)) return concealAll(value, words);
  const looksRandom = typeof value === "string" && /^(?=.*\d)(?=.*[a-z])\S{16,}$/i.test(value);
  return looksRandom && /(^| )(key|secret|token|signature)( |$)/.test(words) &&
      !/^(https?:)?\/|[\\^]/.test(value)
    ? mask(value)
    : value;
}

function concealAll(value: Expression, words: string, depth = 0): Expression {
  if (typeof value === "string") {
    // `RESET_PASSWORD = "reset_password"` and `"/reset-password"` name a thing, and unlock none.
    const said = wordsOf(value).join(" ");
    const isLabel = / |^(authorization|token)$/.test(said) && ` ${words}`.endsWith(` ${said}`);
    const isVerb = /(^| )pin$/.test(words) && !/\d/.test(value);
    return value === "" || isLabel || isVerb || /^(\/[a-z:{}_-]*)+$/.test(value)
      ? value
      : mask(value);
  }
  if (isScalar(value) || depth > MAX_DEPTH) return value;
  const inner = (it: Expression): Expression => concealAll(it, words, depth + 1);
  switch (value.kind) {
    case "list":
      return { ...value, items: value.items.map(inner) };
    case "operation":
      return value.operator === "[]" ? value : { ...value, args: value.args.map(inner) };
    case "code":
      return value.tokens.length > 0 ? mask(value.tokens.join(" ")) : value;
    case "call":
      return concealCall(value, inner);
    default:
      return value;
  }
}

/** In `z.string().min(8, "...")` or `Field(pattern="...")` only a default can be the secret. */
function concealCall(
  call: Extract<Expression, { kind: "call" }>,
  inner: (value: Expression) => Expression,
): Expression {
  const { callee } = call;
  const name = is(callee, "access") || is(callee, "name") ? callee.name : "";
  const holdsValue = /^(default|Field|Secret\w*|from|encode|getBytes|toCharArray|\w*decode\w*)$/i
    .test(name);
  return {
    ...call,
    callee: is(callee, "access") ? { ...callee, of: inner(callee.of) } : callee,
    args: holdsValue ? call.args.map(inner) : call.args,
    named: call.named?.map(([key, it]): [string, Expression] => {
      return [key, key === "default" ? inner(it) : it];
    }),
  };
}

/** Masks what is a credential by its form: a key of a known service, or a password in a URL. */
export function maskCredentials(text: string): string {
  if (text.length < 12) return text;
  if (/-----BEGIN [A-Z ]*PRIVATE KEY/.test(text)) return mask(text);
  return text.replace(URL_PASSWORD, mask).replace(PARAMETER, mask).replace(KNOWN_FORMAT, mask);
}
