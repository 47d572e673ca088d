/** Tells which of an endpoint's middleware can refuse a caller, and names it. */
import type { Compound, Node } from "../../../../../lib/model/form.ts";
import { childrenOf, is, lastName, walk } from "../../../../../lib/model/nodes.ts";
import { isSecretName, mask, maskCredentials } from "../../../../../lib/text/secrets.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";
import type { Endpoint } from "./endpoints.ts";
import type { Program } from "./program.ts";
import type { Middleware, Site } from "./router.ts";
import {
  type Class,
  type Closure,
  isOpaque,
  type Making,
  makingOf,
  type Value,
  wordOf,
} from "./values.ts";

/** Something that a caller must satisfy to reach a route. */
export interface Guard {
  /** What the code calls it: `requireLogin`, `hasRole`. */
  name: string;
  /** With its arguments: `hasRole("ADMIN")`, or `limiter = rateLimit({ max: 5 })`. */
  text: string;
  /** The arguments alone, or "" if there are none that say anything. */
  arguments: string;
  /** Whether it waives checks, as `@Public()` and `permitAll()` do. */
  waives: boolean;
  /** The function, class or library name behind it, which a rename leaves as it is. */
  source: Value;
  site: Site;
}

/** Words, and pairs of words written as one, that only a guard's name has: `ensureLoggedIn`. */
const GUARDING = wordSet(`
  auth authn authz authed authenticate authenticated authenticator authentication authorize authorise
  authorized authorizer authorization basicauth jwtauth jwt bearer oauth oidc passport apikey token
  login loggedin signedin currentuser activeuser permission permissions perm perms role roles admin
  staff superuser sudo guard guards protect protected secured acl rbac policy policies ability
  deny restrict restricted csrf xsrf captcha recaptcha turnstile throttle throttler ratelimit
  ratelimiter limiter httprate allowlist whitelist passestest`);
/** Words that make a guard of middleware, but not of any call in a body: `checkOwner`. */
const CHECKING = wordSet(`
  require requires required ensure verify verified assert must only can limit owner claims scopes`);
/** Words of names that let callers through: `@Public()`, `csrf_exempt`. */
const WAIVING = wordSet("public anonymous permitall allowany exempt skip notrequired");
/** What refuses nobody, whatever else its name says: `authLogger`, `@ApiBearerAuth` of Swagger. */
const HARMLESS = wordSet(`
  log logger logging trace tracing metrics telemetry cors crossorigin compress compression gzip cache
  parser errorhandler exceptionhandler swagger openapi utoipa lombok constructor initialize
  csrfcookie requireget requirepost requiresafe httpmethods`);
/** How code refuses: `Unauthorized`, `PermissionDenied`, `StatusTooManyRequests`. */
const REFUSING = wordSet(
  "unauthorized unauthorised unauthenticated forbidden denied toomany paymentrequired",
);
const REFUSING_STATUSES: ReadonlySet<Node> = new Set([401, 402, 403, 429]);
/** The bare arguments of these are keys and passwords. */
const TAKES_CREDENTIALS = wordSet("basic basicauth jwt bearer key apikey token secret csrf");

const ANONYMOUS = "an inline check";
const LONGEST_ARGUMENTS = 300;

/** The guards of an endpoint, from the outermost inwards, each once. */
export function guardsOf(program: Program, endpoint: Endpoint): Guard[] {
  let standing: Middleware[] = [];
  for (const middleware of [...endpoint.middleware, ...aroundHandler(program, endpoint)]) {
    const { role, value, setting } = middleware;
    if (role === "lifts") {
      const { name } = describe(middleware);
      standing = standing.filter((it) =>
        setting ? it.setting !== setting : describe(it).name !== name
      );
    } else if (role === "guard" || isGuard(program, value)) standing.push(middleware);
  }
  return [...Map.groupBy(standing.map(describe), ({ text }) => text).values()].map(([it]) => it);
}

/** Whether a name is that of a guard beyond doubt. */
export function namesGuard(name: string): boolean {
  const words = wordsOf(name);
  return says(words, GUARDING) && !says(words, HARMLESS);
}

/** The calls that wrap a handler, its annotations, and those of its class. */
function aroundHandler(program: Program, { route }: Endpoint): Middleware[] {
  const found: Middleware[] = [];
  let { handler } = route;
  for (let inner; handler && (inner = wrappedBy(handler)); handler = inner) {
    const callee = makingOf(handler)?.callee;
    // In `requireRole("admin")(handler)`, the first call says what is required.
    found.push({ value: callee && makingOf(callee) ? callee : handler, site: route.site });
  }
  if (handler?.kind !== "function" && handler?.kind !== "class") return found;
  const { classes, calls } = program;
  const type = handler.kind === "class" ? handler : classes.ownerOf(handler);
  const annotated: (Class | Closure)[] = type ? classes.ownLineage(type).toReversed() : [];
  if (handler.kind === "function") annotated.push(handler);
  return [...found, ...annotated.flatMap((each) => calls.middlewareOn(each, route.decorator))];
}

/** The handler that a call was given, as in `requireLogin(handler)`. */
export function wrappedBy(value: Value): Value | undefined {
  const { args = [], name = "" } = makingOf(value) ?? {};
  const isWrapper = /^(?:with|require|ensure|must)|(?:required|middleware|exempt)$/i;
  return args.find((it) => it.kind === "function" || it.kind === "router" || wrappedBy(it)) ??
    (isWrapper.test(lastWord(name)) ? args.findLast((it) => it.kind !== "text") : undefined);
}

/** The same middleware stands before many routes. */
const verdicts = new WeakMap<Value, boolean>();

function isGuard(program: Program, value: Value): boolean {
  const verdict = verdicts.get(value) ?? judge(program, value);
  verdicts.set(value, verdict);
  return verdict;
}

function judge({ modules }: Program, value: Value): boolean {
  if (value.kind === "router" || value.kind === "module") return false;
  const names = [value.kind === "list" || value.kind === "class" ? "" : value.alias ?? ""];
  const source = sourceOf(value);
  names.push(makingOf(value)?.name ?? "", source.kind === "library" ? source.name : nameOf(source));
  const own = names.flatMap((name) => wordsOf(lastWord(name)));
  const all = names.flatMap(wordsOf);
  if (says(all, HARMLESS)) return false;
  if (says(all, GUARDING) || says(own, WAIVING)) return true;
  // What only holds a request to a schema is a validation.
  if (own.some((word) => word.startsWith("valid"))) return false;
  const bodies = [source, value].flatMap((it) =>
    it.kind === "class" ? it.methods : it.kind === "function" ? [it] : []
  ).flatMap((it) => modules.bodyOf(it));
  return says(own, CHECKING) || refuses(bodies) || guardCalledIn(bodies) !== undefined;
}

/** Whether code answers with a refusal, or throws under some condition. */
function refuses(body: Node[]): boolean {
  let found = false;
  walk(body, (node, parent) => {
    found ||= (node.kind === "jump" && node.how === "throw" && parent?.kind === "if") ||
      ((node.kind === "name" || node.kind === "access") && says(wordsOf(node.name), REFUSING)) ||
      childrenOf(node).some((child) => REFUSING_STATUSES.has(child)) ||
      redirectsToLogin(node);
    return !found && !isComparison(node);
  });
  return found;
}

function isComparison(node: Compound): boolean {
  return node.kind === "operation" && /^[=!<>]=?$/.test(node.operator);
}

function redirectsToLogin(node: Compound): boolean {
  if (node.kind !== "call" || !/redirect/i.test(lastName(node))) return false;
  return /(?:log|sign)[-_]?in/i.test(JSON.stringify(node.args));
}

/** The first guard that some code calls, by which an anonymous function is then known. */
function guardCalledIn(body: Node[]): string | undefined {
  let found: string | undefined;
  walk(body, (node) => {
    const name = is(node, "call") ? lastName(node) : "";
    const isAccessor = /^(?:get|set|create|new|has|is)(?![a-z])/i.test(name);
    if (!isAccessor && namesGuard(name)) found ??= name;
  });
  return found;
}

/** The function or class that makes or is the middleware. */
function sourceOf(value: Value): Value {
  const callee = makingOf(value)?.callee;
  if (!callee) return value.kind === "object" ? value.of ?? value : value;
  return makingOf(callee) ? sourceOf(callee) : callee;
}

function describe({ value, site }: Middleware): Guard {
  const making = makingOf(value);
  const source = sourceOf(value);
  const inline = [value, ...making?.args ?? []].find((it) => it.kind === "function" && !it.name);
  const maker = lastWord(making?.name ?? "") || nameOf(source);
  const alias = "alias" in value ? value.alias : undefined;
  const name = alias ??
    (maker || (inline?.kind === "function" && guardCalledIn(inline.func.body)) ||
      ANONYMOUS);
  const args = making ? argumentsOf(making) : "";
  const call = `${maker}(${args})`;
  const text = args === "" ? name : alias ? `${alias} = ${call}` : call;
  return { name, text, arguments: args, waives: says(wordsOf(name), WAIVING), source, site };
}

function nameOf(value: Value): string {
  return value.kind === "text" ? value.text : lastWord(wordOf(value) ?? "");
}

function argumentsOf({ name, args, named = new Map() }: Making): string {
  const words = wordsOf(name);
  const hidesAll = words.includes("basic") || words.includes("basicauth");
  const show = (value: Value, key: string | undefined, depth: number): string | undefined => {
    if (depth > 3) return "…";
    if (value.kind === "list") {
      return `[${value.items.flatMap((it) => show(it, key, depth + 1) ?? []).join(", ")}]`;
    }
    if (value.kind === "object" && !value.of) {
      const entries = pairs(value.fields, ": ", depth + 1);
      return entries.length > 0 ? `{ ${entries.join(", ")} }` : undefined;
    }
    if (value.kind === "text") {
      if (value.literal !== undefined && !hidesAll) return value.alias ?? value.text;
      const isSecret = key ? isSecretName(key) : says(words, TAKES_CREDENTIALS);
      return JSON.stringify(isSecret || hidesAll ? mask(value.text) : maskCredentials(value.text));
    }
    const making = makingOf(value);
    if (making && isOpaque(value) && !wrappedBy(value)) {
      const inner = making.args.flatMap((it) => show(it, key, depth + 1) ?? []);
      return inner.length > 0 ? `${lastWord(making.name)}(${inner.join(", ")})` : undefined;
    }
    // Functions, services and connections are how a guard works, and not what it asks for.
    const word = value.kind === "class" || isOpaque(value) ? nameOf(value) : "";
    return /^\p{Lu}/u.test(word) && !isSecretName(word) ? word : undefined;
  };
  const pairs = (entries: ReadonlyMap<string, Value>, sign: string, depth: number): string[] =>
    [...entries].flatMap(([key, value]) => {
      const shown = /^(?:message|description|store)$/i.test(key) ? "" : show(value, key, depth);
      return shown ? key + sign + shown : [];
    }).sort();
  const shown = [...args.flatMap((it) => show(it, undefined, 0) ?? []), ...pairs(named, "=", 0)];
  const whole = shown.join(", ");
  return whole.length > LONGEST_ARGUMENTS ? `${whole.slice(0, LONGEST_ARGUMENTS)}…` : whole;
}

function lastWord(name: string): string {
  return name.replace(/\(\)$/, "").split(".").at(-1) ?? "";
}

/** The words of a name, and each two neighbours as one. */
function wordsOf(name: string): string[] {
  const words = splitIdentifier(name);
  return [...words, ...words.slice(1).map((word, at) => words[at] + word)];
}

function says(words: readonly string[], vocabulary: ReadonlySet<string>): boolean {
  return words.some((word) => vocabulary.has(word));
}
