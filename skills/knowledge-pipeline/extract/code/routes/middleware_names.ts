/** Spells middleware as its code does: its name, and the arguments that say what it asks for. */
import { is, isScalar, lastName, qualify } from "../../../../../lib/model/nodes.ts";
import { shorten } from "../../../../../lib/model/render.ts";
import { isMasked, isSecretName, mask, maskCredentials } from "../../../../../lib/text/secrets.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";
import { isOpaque, literal, makingOf, type Value, wordOf } from "./values.ts";

/** Words of middleware whose text arguments may be keys: `jwt("…")`, `verifySignature("…")`. */
const TAKES_KEYS = wordSet(
  "jwt jwtware bearer key apikey token secret csrf signature hmac webhook",
);
/** The same for names and passwords: `basicAuth({ users: { admin: "…" } })`. */
const TAKES_PASSWORDS = wordSet("basic basicauth password");
/** Options of such middleware that are no credentials: `audience: "shop"`. */
const TELLING_OPTIONS = wordSet("audience issuer scope scopes role roles algorithm algorithms");
/** Options that do not bear on who is refused, or that hold a key: `message: "Slow down"`. */
const UNTELLING_OPTIONS = wordSet("message description store key keys");

const LONGEST_ARGUMENTS = 300;

/** The handler that a call was given, as in `requireLogin(handler)`. */
export function wrappedBy(value: Value): Value | undefined {
  const { args = [], name = "" } = makingOf(value) ?? {};
  const isWrapper = /^(?:with|require|ensure|must)|(?:required|middleware|exempt)$/i;
  return args.find((it) => it.kind === "function" || it.kind === "router" || wrappedBy(it)) ??
    (isWrapper.test(lastWord(name)) ? args.findLast(mayBeHandler) : undefined);
}

/** Text, options and a class's members, such as `Role.Admin`, are what a guard asks for. */
function mayBeHandler(value: Value): boolean {
  if (value.kind === "object") {
    return value.of !== undefined || value.fields.values().some((it) => it.kind === "class");
  }
  return value.kind === "class" ||
    (isOpaque(value) && !/^\p{Lu}\w*\.\w+$|^[\p{Lu}_]+$/u.test(value.name ?? ""));
}

/** The first variable or key that held a value. */
export function aliasOf(value: Value): string | undefined {
  return "alias" in value ? value.alias : undefined;
}

/** How the call that made a value names its function: `passport.authenticate`. */
export function writtenName(value: Value): string {
  const making = makingOf(value);
  const node = making?.node;
  const callee = is(node, "call") ? node.callee : node;
  const owner = is(callee, "access") && is(callee.of, "name") && !callee.of.self && callee.of.name;
  return qualify(owner || undefined, lastName(callee));
}

/** What a value is called, without its package. */
export function nameOf(value: Value): string {
  return value.kind === "text" ? value.text : lastWord(wordOf(value) ?? "");
}

/** The arguments that say what a guard asks for. No key or password is among them. */
export function argumentsOf(value: Value, depth = 0): string {
  const { args = [], named = new Map(), name = "" } = makingOf(value) ?? {};
  const words = [name, writtenName(value)].flatMap(wordsOf);
  const takes = says(words, TAKES_PASSWORDS)
    ? "passwords"
    : says(words, TAKES_KEYS)
    ? "keys"
    : undefined;
  const handler = wrappedBy(value);
  const shown = [
    ...args.filter((it) => it !== handler).flatMap((it) => shownValue(it, { takes, depth }) ?? []),
    ...shownPairs(named, "=", { takes, depth }),
  ];
  return shorten(shown.join(", "), LONGEST_ARGUMENTS);
}

/** The calls that set up the maker of a guard: `optional` in `auth.optional().middleware()`. */
export function stepsOf(value: Value): string[] {
  const steps: string[] = [];
  let node = makingOf(value)?.node;
  while (is(node, "call") && is(node.callee, "access") && is(node.callee.of, "call")) {
    node = node.callee.of;
    const name = lastName(node);
    const args = node.args.map((it): Value =>
      isScalar(it) && it !== null ? literal(it, []) : { kind: "unknown", name: lastName(it) }
    );
    const shown = argumentsOf({ kind: "library", name, madeBy: { name, args } });
    steps.unshift(shown ? `${name}(${shown})` : name);
  }
  return steps;
}

/** Where in a guard's arguments a value stands. */
interface Within {
  /** What text is taken to be there. */
  takes?: "keys" | "passwords";
  depth: number;
}

function shownValue(value: Value, { takes, depth }: Within): string | undefined {
  if (depth > 3) return "…";
  const inner = { takes, depth: depth + 1 };
  const all = (values: Value[]): string =>
    values.flatMap((it) => shownValue(it, inner) ?? []).join(", ");
  if (value.kind === "list") return `[${all(value.items)}]`;
  if (value.kind === "object" && !value.of) {
    const pairs = shownPairs(value.fields, ": ", inner).join(", ");
    return pairs ? `{ ${pairs} }` : undefined;
  }
  if (value.kind === "text") {
    if (isSecretName(value.alias ?? "") || takes === "passwords") return undefined;
    if (value.literal !== undefined) return value.alias ?? value.text;
    return JSON.stringify(takes ? mask(value.text) : maskCredentials(value.text));
  }
  const making = makingOf(value);
  if (making && value.kind !== "function" && !wrappedBy(value)) {
    const own = argumentsOf(value, depth + 1);
    return own && !takes ? `${lastWord(making.name)}(${own})` : undefined;
  }
  // Functions, services and connections are how a guard works, and not what it asks for.
  const word = value.kind === "class" || isOpaque(value) ? nameOf(value) : "";
  return /^\p{Lu}/u.test(word) && !isSecretName(word) ? word : undefined;
}

function shownPairs(
  entries: ReadonlyMap<string, Value>,
  sign: string,
  { takes, depth }: Within,
): string[] {
  return [...entries].flatMap(([key, value]) => {
    const words = wordsOf(key);
    if (isSecretName(key) || says(words, UNTELLING_OPTIONS)) return [];
    // Under a key that says what it is, text is no credential.
    const shown = shownValue(value, {
      takes: says(words, TELLING_OPTIONS) ? undefined : takes,
      depth,
    });
    return shown && !isMasked(shown) ? key + sign + shown : [];
  }).sort();
}

/** `c` for `a.b.c()`. */
export function lastWord(name: string): string {
  return name.replace(/\(\)$/, "").split(".").at(-1) ?? "";
}

/** The words of a name, and each two neighbours as one. */
export function wordsOf(name: string): string[] {
  const words = splitIdentifier(name);
  return [...words, ...words.slice(1).map((word, at) => words[at] + word)];
}

/** Whether any of some words is in a vocabulary. */
export function says(words: readonly string[], vocabulary: ReadonlySet<string>): boolean {
  return words.some((word) => vocabulary.has(word));
}
