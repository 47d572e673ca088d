/**
 * Recognises credentials, by their form or by the name they go under, so that none reaches a file
 * that is committed. A mask holds a short digest, so a change still shows.
 */
import { sha256 } from "../hash.ts";
import { splitIdentifier } from "./words.ts";

/** A service's token: how it starts and what follows, as regular expressions. */
interface TokenFormat {
  kind: string;
  start: string;
  rest: string;
  /** Set where no ordinary word starts so, and a token of another length is masked too. */
  isTelling?: true;
}

const alphanumeric = (length: string): string => `[A-Za-z0-9]{${length}}`;
const urlSafe = (length: string): string => `[\\w-]{${length}}`;

const TOKEN_FORMATS: readonly TokenFormat[] = [
  { kind: "an AWS access key", start: "AKIA", rest: "[0-9A-Z]{16}\\b", isTelling: true },
  { kind: "an AWS access key", start: "ASIA", rest: "[0-9A-Z]{16}\\b" },
  { kind: "an Atlassian token", start: "ATATT3", rest: urlSafe("100") },
  { kind: "a DigitalOcean token", start: "do[opr]_v1_", rest: "[a-f0-9]{64}" },
  { kind: "a Docker token", start: "dckr_pat_", rest: urlSafe("27") },
  { kind: "a GitHub token", start: "gh[pousr]_", rest: alphanumeric("30"), isTelling: true },
  { kind: "a GitHub token", start: "github_pat_", rest: "\\w{40}", isTelling: true },
  { kind: "a GitLab token", start: "glpat-", rest: urlSafe("20"), isTelling: true },
  { kind: "a Google API key", start: "AIza", rest: urlSafe("35"), isTelling: true },
  { kind: "a Google client secret", start: "GOCSPX-", rest: urlSafe("28") },
  { kind: "a Hugging Face token", start: "hf_", rest: alphanumeric("34") },
  { kind: "a Linear key", start: "lin_api_", rest: alphanumeric("32") },
  { kind: "a Notion token", start: "(?:ntn|secret)_", rest: alphanumeric("40") },
  { kind: "an npm token", start: "npm_", rest: alphanumeric("36") },
  { kind: "an OpenAI key", start: "sk-", rest: alphanumeric("32") },
  { kind: "a PyPI token", start: "pypi-AgE", rest: urlSafe("40") },
  { kind: "a SendGrid key", start: "SG\\.", rest: "[\\w-]{22}\\.[\\w-]{43}", isTelling: true },
  { kind: "a Shopify token", start: "shp(?:at|ca|pa|ss)_", rest: "[a-fA-F0-9]{32}" },
  { kind: "a Slack token", start: "xox[abprs]-", rest: "\\d[A-Za-z0-9-]{9}", isTelling: true },
  { kind: "a Slack token", start: "(?:xox[eo]|xapp)-", rest: "\\d[A-Za-z0-9-]{9}" },
  { kind: "a Stripe key", start: "whsec_", rest: alphanumeric("16"), isTelling: true },
  {
    kind: "a Stripe key",
    start: "[sr]k[-_](?:live|test)[-_]",
    rest: alphanumeric("16"),
    isTelling: true,
  },
  {
    kind: "an OpenAI or Anthropic key",
    start: "[sr]k[-_](?:ant|proj)[-_]",
    rest: urlSafe("24"),
    isTelling: true,
  },
  {
    kind: "a JSON Web Token",
    start: "eyJ",
    rest: "[\\w-]{8,4000}\\.eyJ[\\w-]{8,}\\.[\\w-]{16}",
    isTelling: true,
  },
  { kind: "a Vault token", start: "hv[sb]\\.", rest: urlSafe("90") },
];

/** A form of credential. The match is the secret, without what announces it. */
interface Form {
  kind: string;
  pattern: RegExp;
  /** Set where prose has this form too, so that only a value that looks random is certain. */
  isAmbiguous?: true;
}

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/g;

/** Credentials that are known by what stands before them. */
const ANNOUNCED: readonly Form[] = [
  { kind: "a password in a URL", pattern: /(?<=:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,200}(?=@)/g },
  {
    kind: "a password in a database's address",
    pattern: /(?<=\w:)[^\s:@]{1,200}(?=@(?:tcp|unix)\()/g,
  },
  {
    kind: "a password on a command line",
    pattern: /(?<=--(?:password|secret|token|api-key) )[^\s"'<{$-][^\s"']*/g,
    isAmbiguous: true,
  },
  { kind: "a key in a URL", pattern: /(?<=[?&]key=)[\w-]{12,}/g, isAmbiguous: true },
  {
    kind: "a secret's value",
    pattern: /(?<=\b(?:password|pwd|secret|token|api_?key|accountkey|sig)=)[^\s&;"'<{%$]+/gi,
    isAmbiguous: true,
  },
  {
    kind: "a Slack webhook",
    pattern: /(?<=hooks\.slack\.com\/services\/)[\w/]+/g,
    isAmbiguous: true,
  },
  {
    kind: "a Discord webhook",
    pattern: /(?<=discord(?:app)?\.com\/api\/webhooks\/\d{5,30}\/)[\w-]{30,}/g,
  },
  {
    kind: "a bearer token",
    pattern: /(?<=\b(?:Bearer|Basic) )(?=\S{0,200}[\d=])[\w.+/=-]{12,}/g,
    isAmbiguous: true,
  },
];

/** `password: ...` in prose, YAML or JSON, and "the password is ...". */
const ASSIGNED: Form = {
  kind: "a secret's value",
  pattern:
    /(?<=(?:secret|token|passw(?:or)?d|(?:api|access|private)[ _-]?key)(?:["']? ?[:=] ?| (?:is|must be) )["']?)[\w+/=!@#%^&-]{12,255}(?![\w(]|\.\w)/gi,
  isAmbiguous: true,
};

/** Matches each token of a known service. */
export const ANY_TOKEN = new RegExp(
  `\\b(?:${
    TOKEN_FORMATS.map(({ start, rest, isTelling }) =>
      `${start}(?=${isTelling ? "[\\w.-]{12}|" : ""}${rest})`
    ).join("|")
  })[\\w.-]+`,
  "g",
);

const PLACEHOLDER =
  /^(?:[$<{%[*]|\.\.\.|(?:my|your|db)?[_-]?(?:pass(?:w(?:or)?d)?|pwd|secret|token)$|(?:postgres|root|guest|admin|changeme|redacted|x+|..?)$)/i;
const MASK = /<secret [0-9a-f]{8}>/;
const SECRET_FILE =
  /(^|\/)(\.env[^/]*|\.npmrc|\.netrc|\.pypirc|id_\w+|(secrets?|credentials)(\.(json|ya?ml|toml|ini))?)$|\.(env|pem|key|tfvars)$/i;

/** What stands for `secret` in anything that is stored or shown. */
export function mask(secret: string): string {
  return /^<secret \w+>$/.test(secret) ? secret : `<secret ${sha256(secret, 8)}>`;
}

/** Whether `text` holds a mask. */
export function isMasked(text: string): boolean {
  return MASK.test(text);
}

/** Whether files of this name are made to hold credentials, so that none should be quoted. */
export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(path);
}

/** Masks whatever may be a credential by its form. Masking too much costs little. */
export function maskCredentials(text: string): string {
  if (text.length < 12) return text;
  if (text.search(PRIVATE_KEY) >= 0) return mask(text);
  return ANNOUNCED.reduce((rest, { pattern }) => rest.replace(pattern, mask), text)
    .replace(ANY_TOKEN, mask)
    .replace(ASSIGNED.pattern, (value) => looksRandom(value) ? mask(value) : value);
}

/** The same for prose, which is left alone unless it holds one for certain. */
export function maskProse(text: string): string {
  return findCredential(text) ? maskCredentials(text) : text;
}

/** Describes the first credential that `text` certainly holds, without giving it away. */
export function findCredential(text: string): string | undefined {
  if (text.search(PRIVATE_KEY) >= 0) return 'a private key ("-----BEGIN…")';
  for (const [token] of text.matchAll(ANY_TOKEN)) {
    const format = TOKEN_FORMATS.find(({ start, rest }) => RegExp(`^${start}${rest}`).test(token));
    if (format) return `${format.kind} ("${token.slice(0, 4)}…")`;
  }
  for (const { kind, pattern, isAmbiguous } of [...ANNOUNCED, ASSIGNED]) {
    for (const { 0: value, index } of text.matchAll(pattern)) {
      if (PLACEHOLDER.test(value) || (isAmbiguous && !looksRandom(value))) continue;
      const lead = /\S* ?\S?$/.exec(text.slice(Math.max(index - 24, 0), index))![0];
      return `${kind} ("${lead}…")`;
    }
  }
  return undefined;
}

/** Names keep to words; a generated value keeps switching between letters and digits. */
export function looksRandom(value: string): boolean {
  return (value.length >= 12 && (value.match(/[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0) >= 3) ||
    (/^[\w+/]{40}$/.test(value) && /\d/.test(value) && /[a-z][A-Z]{2}/.test(value));
}

const NAME_HINT =
  /secret|pass|pw|token|key|sign|salt|pepper|cred|dsn|auth|webhook|pin|login|access/i;
const SECRET_NAME = new RegExp(
  "(^| )([a-z]*(secrets?|passwords?|passwd|pwd|tokens?)|passphrase|passcode|pw|" +
    "(db|pg|smtp|mail)?pass|salt|pepper|credentials?|creds|dsn|pin|pin code|apikey|secretkey|" +
    "authorization|(basic|http|proxy) auth|webhook url|(api|secret|private|access|signing|sign|" +
    "encryption|encrypt|crypto|master|license|app|auth|jwt|hmac|aes|client|account|service|" +
    "session|stripe) keys?)( (value|hash|base|hex|string|str|bytes|default|dev|prod|test|\\d+))*$",
);
/** Under a name with one of these words, only a generated value is a secret. */
const NEAR_SECRET = /(^| )((key|secret|token|password)s?|signature|signing|auth|access|login)( |$)/;
const COUNTING_NAME = /(^| )(max|min|maximum|minimum|num|limit|total|per|cost|price)( |$)|s$/;

/** Whether a value under this name could be a secret. It spares a look at most values. */
export function mayNameSecret(name: string): boolean {
  return NAME_HINT.test(name);
}

/** Whether the name alone says so: `JWT_SECRET`, `db.password`, `apiKey`. */
export function isSecretName(name: string): boolean {
  return mayNameSecret(name) && SECRET_NAME.test(splitIdentifier(name).join(" "));
}

/** Whether a constant or setting of this name and value is a secret. */
export function isSecret(name: string, value: string | number): boolean {
  if (!mayNameSecret(name)) return false;
  const words = splitIdentifier(name).join(" ");
  if (typeof value === "number") return SECRET_NAME.test(words) && isSecretNumber(words, value);
  if (SECRET_NAME.test(words)) return !onlyNames(words, value);
  if (/(^| )(auth|login)$/.test(words) && looksLikePassword(value)) return true;
  // An address, a pattern or a list.
  if (/^(https?:)?\/|[\s\\^]|^\w{1,8}(,\w{1,8})+$/.test(value)) return false;
  if (NEAR_SECRET.test(words) && looksRandom(value)) return true;
  return /(^| )(key|secret|token|signature)( |$)/.test(words) &&
    /^(?=.*\d)(?=.*[a-z])\S{16,}$/i.test(value);
}

/** Whether a word among others, such as an enum's value, has the digits or signs of a password. */
export function looksLikePassword(value: string): boolean {
  return /^(?=.*[a-z])(?=.*[\d!#%&*])[^\s\\^[/]{7,}$/i.test(value);
}

/** `MAX_TOKENS = 4096` counts, `SALT = 10` is too short, and `resetToken: 3600` is a duration. */
function isSecretNumber(words: string, value: number): boolean {
  const isRound = (value % 60 === 0 || value % 100 === 0) && !/(^| )pin( |$)/.test(words);
  return Number.isInteger(value) && value >= 1000 && !isRound &&
    !COUNTING_NAME.test(words.replace(/pass$/, "")) && !/^err(or)? /.test(words);
}

/** `RESET_PASSWORD = "reset_password"` and `"/reset-password"` name a thing, and unlock none. */
function onlyNames(words: string, value: string): boolean {
  const said = splitIdentifier(value).join(" ");
  const isLabel = / |^(authorization|token)$/.test(said) && ` ${words}`.endsWith(` ${said}`);
  const isVerb = /(^| )pin$/.test(words) && !/\d/.test(value);
  return value === "" || isLabel || isVerb || /^(\/[a-z:{}_-]*)+$/.test(value);
}
