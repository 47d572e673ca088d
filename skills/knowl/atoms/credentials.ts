/** Atoms are committed, so one that holds a credential is refused. Only values count, not names. */

import { InputError } from "../../../lib/errors.ts";
import type { Atom } from "./atom.ts";

/** Each pattern's first group, or else its whole match, is the secret. */
const CREDENTIALS: readonly [kind: string, pattern: RegExp][] = [
  ["a private key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g],
  ["an AWS access key", /\b(?:AKIA|ASIA)[0-9A-Z]{16}\b/g],
  ["a GitHub token", /\b(?:gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{40,255})/g],
  ["a GitLab token", /\bglpat-[\w-]{20,255}/g],
  ["a Slack token", /\b(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{9,255}/g],
  ["a Slack webhook", /hooks\.slack\.com\/services\/T\w{1,20}\/B\w{1,20}\/\w{16,64}/g],
  ["a Stripe key", /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,255}/g],
  ["an OpenAI or Anthropic key", /\bsk-(?:(?:ant|proj)-[\w-]{24,255}|[A-Za-z0-9]{32,255})/g],
  ["a Google API key", /\bAIza[\w-]{35}/g],
  ["an npm token", /\bnpm_[A-Za-z0-9]{36}/g],
  ["a PyPI token", /\bpypi-AgE[\w-]{40,255}/g],
  ["a Hugging Face token", /\bhf_[A-Za-z0-9]{34}/g],
  ["a Linear key", /\blin_api_[A-Za-z0-9]{32,64}/g],
  ["a Notion token", /\b(?:ntn|secret)_[A-Za-z0-9]{40,64}/g],
  ["a SendGrid key", /\bSG\.[\w-]{22}\.[\w-]{43}/g],
  ["a JSON Web Token", /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16}/g],
  ["a password in a URL", /:\/\/[^\s/:@]{0,100}:([^\s/@]{3,200})@[\w[]/g],
];

/** These have no fixed prefix, so the value must also look random. */
const ASSIGNMENTS: readonly [kind: string, pattern: RegExp][] = [
  ["a bearer token", /\bBearer ([\w.~+/=-]{20,255})/g],
  [
    "a secret's value",
    /(?:secret|token|passw(?:or)?d|(?:api|access|private)[_-]?key)["']? ?[:=] ?["']?([\w+/=!@#%^&-]{12,255})(?![\w.(])/gi,
  ],
];

const PLACEHOLDER =
  /^(?:[$<{%[*]|\.\.\.|(?:my|your|db)?[_-]?(?:pass(?:w(?:or)?d)?|pwd|secret|token)$|(?:postgres|root|guest|admin|changeme|redacted)$)|^x+$/i;

/** Throws if any text in `atom` holds a recognisable credential. The message shows only its start. */
export function refuseCredentials(atom: Atom): void {
  for (const [field, value] of Object.entries(atom)) {
    for (const text of textsIn(value)) {
      const found = findCredential(text);
      if (!found) continue;
      throw new InputError(
        `Cannot store the atom ${atom.id}: its ${field} holds ${found}. Atoms are committed, so say where ` +
          "the credential is kept instead",
      );
    }
  }
}

/** What kind of credential `text` holds, if any. */
export function findCredential(text: string): string | undefined {
  for (const table of [CREDENTIALS, ASSIGNMENTS]) {
    for (const [kind, pattern] of table) {
      if (text.search(pattern) < 0) continue;
      for (const [match, secret = match] of text.matchAll(pattern)) {
        if (PLACEHOLDER.test(secret) || (table === ASSIGNMENTS && !looksRandom(secret))) continue;
        const shown = match.indexOf(secret) + (secret === match ? 4 : 0);
        return `${kind} ("${match.slice(0, shown)}…")`;
      }
    }
  }
  return undefined;
}

/** Names keep to words; a generated value keeps switching between letters and digits. */
function looksRandom(value: string): boolean {
  return (value.match(/[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0) >= 3 ||
    (/^[\w+/]{40}$/.test(value) && /\d/.test(value) && /[a-z][A-Z]{2}/.test(value));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
