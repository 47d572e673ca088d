/** Keeping the credentials in addresses out of saved files. */

import { unescape } from "node:querystring";
import { sha256 } from "../../lib/hash.ts";
import { escapeInline } from "../../lib/markdown/write.ts";
import { ANY_TOKEN, looksRandom } from "../../lib/text/secrets.ts";
import { withoutCredentials, withoutLogins } from "./urls.ts";

const REDACTED = "REDACTED";
/** A shorter value in a page may be an example, or an ordinary word. */
const SHORTEST_SECRET = 12;

const PASSWORD_NAME = /passw(?:or)?d$|^(?:pass|pwd)$/i;
/** Names that say what they hold, as do `access_token`, `apiKey` and `X-Amz-Signature`. */
const SECRET_NAME =
  /(?:token|secret|signature|credential|api[-_]?key|sess(?:ion)?[-_]?id)$|^(?:jwt|sig|hmac|authorization)$/i;
/** Names that as often hold a word or a number, so the value has to look generated. */
const DOUBTFUL_NAME = /^(?:(?:.*[-_]|access|auth)?key|code|auth|sid|session|ticket)$/i;
/** A `pageToken` is a place in a list. */
const CURSOR_NAME = /page|next|continuation/i;
/** The second form is that of an address in the query of another. */
const PARAMETERS = [
  /[?&#;]([\w.%[\]-]{1,80})=([^&#;?]+)/g,
  /(?:%3F|%26)([\w.-]{1,80})%3D((?:(?!%26)[^&#])+)/gi,
];
const PASSWORD = /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,500}(?=@)/;
const ADDRESS = /\b[a-z][a-z0-9+]{1,15}:\/\/[^\s<>"'`()\]|]+/gi;

/** `url` as it is shown and stored: with no login, and a stand-in for each token or signature. */
export function withoutSecrets(url: URL): string {
  return redact(withoutCredentials(url), isSecret);
}

/** Whether a stored address lacks a credential that it was fetched with. */
export function isRedacted(url: string): boolean {
  return /(?:=|%3[Dd])REDACTED\b|REDACTED-[\da-f]{6}/.test(url);
}

/** A message or a log, with each of its URLs as it is stored. */
export function withoutSecretsInUrls(text: string): string {
  return withoutLogins(text).replace(ADDRESS, (address) => redact(address, isSecret));
}

/**
 * A page without the credentials of its `source`, which it may well repeat, and without those of
 * the addresses in it. An example such as `?token=YOUR_TOKEN` stays.
 */
export function withoutSecretsInPage(text: string, source: URL): string {
  const isReal = (name: string, value: string): boolean =>
    isSecret(name, value) && value.length >= SHORTEST_SECRET && /\d/.test(value);
  const redacted = text.replace(
    ADDRESS,
    (address) => redact(address, isReal).replace(PASSWORD, (it) => looksRandom(it) ? REDACTED : it),
  );
  const own = PARAMETERS.flatMap((pattern) => [...source.href.matchAll(pattern)])
    .filter(([, name, value]) => isSecret(name, value)).map(([, , value]) => value);
  return [source.password, ...own, ...source.href.match(ANY_TOKEN) ?? []]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, unescape(secret), escapeInline(unescape(secret))])
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), redacted);
}

function redact(address: string, test: (name: string, value: string) => boolean): string {
  const replace = (match: string, name: string, value: string): string => {
    if (!test(name, value)) return match;
    return match.slice(0, -value.length) + (PASSWORD_NAME.test(name) ? REDACTED : standIn(value));
  };
  return PARAMETERS.reduce((rest, pattern) => rest.replace(pattern, replace), address)
    .replace(ANY_TOKEN, standIn);
}

/** Two share links may differ in their tokens alone, so a few bits of a hash keep them apart. */
function standIn(secret: string): string {
  return `${REDACTED}-${sha256(secret, 6)}`;
}

function isSecret(name: string, value: string): boolean {
  if (value.startsWith(REDACTED) || CURSOR_NAME.test(name)) return false;
  return SECRET_NAME.test(name) || PASSWORD_NAME.test(name) ||
    (DOUBTFUL_NAME.test(name) && value.length >= 16 && looksRandom(value));
}
