/** Tells which of an endpoint's middleware can refuse a caller, and names it. */
import type { Compound, Node } from "../../../../../lib/model/form.ts";
import { childrenOf, is, lastName, qualify, walk } from "../../../../../lib/model/nodes.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import type { Endpoint } from "./endpoints.ts";
import {
  aliasOf,
  argumentsOf,
  lastWord,
  nameOf,
  says,
  stepsOf,
  wordsOf,
  wrappedBy,
  writtenName,
} from "./middleware_names.ts";
import type { Program } from "./program.ts";
import type { Middleware, Site } from "./router.ts";
import { type Class, type Closure, isOpaque, makingOf, type Value } from "./values.ts";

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
  /** The middleware itself. */
  value: Value;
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
  deny restrict restricted csrf forgery xsrf captcha recaptcha turnstile throttle throttler ratelimit
  ratelimiter limiter httprate allowlist whitelist passestest validatesession validateaccess
  validatesignature`);
/** Words that make a guard of middleware, but not of any call in a body: `checkOwner`. */
const CHECKING = wordSet(`
  require requires required ensure verify verified assert must only can limit owner claims scopes`);
/** Words of names that let callers through: `csrf_exempt`, `@SkipThrottle()`. */
const WAIVING = wordSet("exempt skip notrequired");
const PUBLIC =
  /^(?:is|allow)?_?(?:public|anonymous)_?(?:route|endpoint|access)?$|permit_?all|allow_?any/i;
/** What refuses nobody, whatever else its name says: `authLogger`, `@ApiBearerAuth` of Swagger. */
const HARMLESS = wordSet(`
  log logger logging trace tracing metrics telemetry cors crossorigin compress compression gzip cache
  parser errorhandler exceptionhandler swagger openapi utoipa lombok constructor initialize
  csp referrer csrfcookie requireget requirepost requiresafe httpmethods`);
/** How code refuses: `Unauthorized`, `PermissionDenied`, `StatusTooManyRequests`. */
const REFUSING = wordSet(
  "unauthorized unauthorised unauthenticated forbidden denied toomany paymentrequired notlogged notauthorized notauthenticated",
);
const REFUSING_STATUSES: ReadonlySet<Node> = new Set([401, 402, 403, 429]);

/** Names that say nothing without their owner's, as in `sessions.handle`. */
const NONDESCRIPT = /^(?:handler?|(?:create)?middleware|wrap|add|build)$/i;

const SAFE_METHODS = wordSet("GET HEAD OPTIONS");

/** What a guard is called that has no name. */
export const ANONYMOUS = "an inline check";

/** The guards of an endpoint, from the outermost inwards, each once. */
export function guardsOf(program: Program, endpoint: Endpoint): Guard[] {
  let standing: Middleware[] = [];
  const listed = endpoint.middleware.map((it) =>
    it.role ? it : { ...it, value: unwrapped(program, it.value) }
  );
  for (const middleware of [...listed, ...aroundHandler(program, endpoint)]) {
    const { role, value, setting } = middleware;
    if (role === "lifts") {
      const { name } = describe(middleware);
      standing = standing.filter((it) =>
        setting ? it.setting !== setting : describe(it).name !== name
      );
    } else if (role === "guard" || isGuard(program, value)) standing.push(middleware);
  }
  // Protection against forged requests lets every safe method through.
  const isSafe = SAFE_METHODS.has(endpoint.method);
  const guards = standing.map(describe).filter(({ name }) => !isSafe || !/[cx]srf/i.test(name));
  return [...Map.groupBy(guards, ({ text }) => text).values()].map(([it]) => it);
}

/** Whether a name is that of a guard beyond doubt. */
export function namesGuard(name: string): boolean {
  const words = wordsOf(name);
  return says(words, GUARDING) && !says(words, HARMLESS);
}

/** The middleware inside a wrapper that guards nothing itself, as in `catchAsync(requireAdmin)`. */
function unwrapped(program: Program, value: Value): Value {
  const madeBy = makingOf(value);
  if (madeBy?.args.length !== 1) return value;
  const [{ name }, [inner]] = [madeBy, madeBy.args];
  const isNamed = inner.kind === "function"
    ? inner.name !== "" || aliasOf(inner) !== undefined || makingOf(inner) !== undefined
    : isOpaque(inner) && /async|catch/i.test(name);
  const isMereWrapper = isNamed && !isGuard(program, { kind: "library", name, madeBy });
  return isMereWrapper && !namesGuard(aliasOf(value) ?? "") ? unwrapped(program, inner) : value;
}

/** The calls that wrap a handler, its annotations, and those of its class. */
function aroundHandler(program: Program, { route }: Endpoint): Middleware[] {
  const found: Middleware[] = [];
  let { handler } = route;
  for (let inner; handler && (inner = wrappedBy(handler)); handler = inner) {
    const madeBy = makingOf(handler);
    const { name = "", callee } = madeBy ?? {};
    // In `requireRole("admin")(handler)`, the first call says what is required.
    const value: Value = callee && makingOf(callee) ? callee : { kind: "library", name, madeBy };
    found.push({ value, site: route.site });
    // In `use(handler, requireLogin, ...)`, the other functions are the middleware.
    const listed = /^(?:use|chain|adapt|apply|wrap|compose)/i.test(lastWord(name)) && madeBy?.args;
    for (const each of listed || []) {
      if (each !== inner) found.push({ value: each, site: route.site });
    }
  }
  if (handler?.kind !== "function" && handler?.kind !== "class") return found;
  const { classes, calls } = program;
  const type = handler.kind === "class" ? handler : classes.ownerOf(handler);
  const annotated: (Class | Closure)[] = type ? classes.ownLineage(type).toReversed() : [];
  if (handler.kind === "function") annotated.push(handler);
  return [...found, ...annotated.flatMap((each) => calls.middlewareOn(each, route.decorator))];
}

/** The same middleware stands before many routes, and is often made anew for each. */
const verdicts = new WeakMap<object, Map<string, boolean>>();

function isGuard(program: Program, value: Value): boolean {
  const source = sourceOf(value);
  const { name, args = [] } = makingOf(value) ?? {};
  const isWrapper = value.kind === "library" && value.name === name;
  const isAlike = source.kind === "function" &&
    (isWrapper || args.every((it) => it.kind !== "function"));
  const [holder, key] = [
    isAlike ? source.func : value,
    `${aliasOf(value)} ${name} ${nameOf(source)}`,
  ];
  const known = verdicts.get(holder) ?? new Map<string, boolean>();
  const verdict = known.get(key) ?? judge(program, value, { isWrapper });
  verdicts.set(holder, known.set(key, verdict));
  return verdict;
}

function judge(
  program: Program,
  value: Value,
  { isWrapper = false, isHandedOn = false }: { isWrapper?: boolean; isHandedOn?: boolean },
): boolean {
  const { modules } = program;
  if (value.kind === "router" || value.kind === "module") return false;
  const source = sourceOf(value);
  const making = makingOf(value);
  const names = [aliasOf(value) ?? "", making?.name ?? "", nameOf(source)];
  const own = names.flatMap((name) => wordsOf(lastWord(name)));
  const all = [...names, writtenName(value), qualifiedName(source)].flatMap(wordsOf);
  if (says(all, HARMLESS)) return false;
  if (says(all, GUARDING) || names.some((name) => waives(lastWord(name)))) return true;
  // What only holds a request to a schema is a validation.
  if (own.some((word) => word.startsWith("valid"))) return false;
  const functions = source.kind === "class" ? source.methods : [source, ...making?.args ?? []];
  const [first = [], ...others] = functions.slice(
    0,
    isWrapper && source.kind !== "class" ? 1 : undefined,
  )
    .map((it) => it.kind === "function" ? modules.bodyOf(it) : []);
  // A function that makes middleware may throw at start-up, which refuses nobody.
  const code = [
    ...making && source.kind === "function" ? innerFunctions(first) : first,
    ...others.flat(),
  ];
  if (says(own, CHECKING) || refuses(code) || guardCalledIn(code) !== undefined) return true;
  return source.kind === "function" && !isHandedOn &&
    handedOn(program, source).some((it) => judge(program, it, { isHandedOn: true }));
}

/** The functions that a wrapper passes to another, as in `withMiddleware(handler, loadAccount)`. */
function handedOn({ modules, evaluator }: Program, wrapper: Closure): Value[] {
  const own = new Set(wrapper.func.parameters.map(({ name }) => name));
  const passed: Node[] = [];
  walk(modules.bodyOf(wrapper), (node) => {
    if (node.kind === "declaration") own.add(node.name);
    if (node.kind === "call") passed.push(...node.args);
  });
  return passed.filter((it) => is(it, "name") && !own.has(it.name))
    .map((it) => evaluator.evaluate(it, wrapper.scope)).filter(({ kind }) => kind === "function");
}

/** A name with what tells it from others: its library, its class, or what it was taken from. */
function qualifiedName(source: Value): string {
  if (source.kind === "library") return source.name;
  if (source.kind === "unknown") return source.name?.split(".").slice(-3).join(".") ?? "";
  if (source.kind !== "function" || !NONDESCRIPT.test(source.name)) return nameOf(source);
  return qualify(source.declaration?.owner ?? source.scope.frame.owner?.name, source.name);
}

/** The functions inside some code, or the code itself if it has none. */
function innerFunctions(body: Node[]): Node[] {
  const inner: Node[] = [];
  walk(body, (node) => node.kind !== "function" || inner.push(node) < 0);
  return inner.length > 0 ? inner : body;
}

/** Whether code answers with a refusal, or throws under some condition. */
function refuses(body: Node[]): boolean {
  let found = false;
  walk(body, (node, parent) => {
    found ||= (throwsAnew(node) && parent?.kind === "if") ||
      ((node.kind === "name" || node.kind === "access") && says(wordsOf(node.name), REFUSING)) ||
      childrenOf(node).some((child) => REFUSING_STATUSES.has(child)) ||
      redirectsToLogin(node);
    return !found && !isComparison(node);
  });
  return found;
}

/** To pass on what was caught refuses nobody. */
function throwsAnew(node: Compound): boolean {
  return node.kind === "jump" && node.how === "throw" &&
    !(is(node.value, "name") && /^\$?\p{Ll}+$/u.test(node.value.name));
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
    const isAccessor = /^(?:(?:get|set|create|new|has|is)(?![a-z])|guard$)/.test(name);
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
  const word = lastWord(making?.name ?? "") || nameOf(source);
  const maker = (isOpaque(source) && writtenName(value)) ||
    (NONDESCRIPT.test(word) ? qualifiedName(source).split(".").slice(-2).join(".") || word : word);
  const alias = aliasOf(value);
  const name = alias ??
    (maker || (inline?.kind === "function" && guardCalledIn(inline.func.body)) ||
      ANONYMOUS);
  const steps = source.kind === "function" ? stepsOf(value) : [];
  const args = [...steps, argumentsOf(value)].filter(Boolean).join(", ");
  const call = `${maker}(${args})`;
  const text = args === "" ? name : alias ? `${alias} = ${call}` : call;
  return { name, text, arguments: args, waives: waives(name), value, source, site };
}

function waives(name: string): boolean {
  const words = wordsOf(name);
  // `@SkipTransform()` lets nobody through.
  const skipsCheck = says(words, GUARDING) || says(words, CHECKING) || words.length === 1;
  return PUBLIC.test(name) || (says(words, WAIVING) && skipsCheck);
}
