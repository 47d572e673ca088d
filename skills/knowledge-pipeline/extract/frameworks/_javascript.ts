import type { Call } from "../code/routes/program/call.ts";
import type { Router } from "../code/routes/program/router.ts";
import {
  isOpaque,
  itemsOf,
  stringOf,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/program/values.ts";
import { methodNamed } from "./_methods.ts";

const NAME_OF_A_PATH = /prefix|path$|url$|uri$|base|root$|version$|mount|endpoint|^api$|^route$/i;
const NAME_OF_MIDDLEWARE =
  /middleware|limiter|guard|validator|^(?:auth(?:enticate|orize)?$|check|require|ensure|validate|verify)/i;
/** Middleware that lets a request through or refuses it, and never answers in a handler's place. */
const NAME_OF_A_GUARD =
  /^(?:(?:require|ensure|check|verify|is|load)[A-Z]|auth(?:enticat|oriz|\w*Middleware)|protect|cors|csrf|helmet|rateLimit)|(?:[gG]uard|[lL]imiter|Required)(?:\(\))?$/;
const HONO_MIDDLEWARE = /^hono\/(?!proxy|factory)/;
const SETTINGS = /(?:^|\.)(?:env|n?conf|config|settings|options|opts|argv)[.(]/i;
const NAME_OF_A_CONSTANT = /^[A-Z][A-Z\d_]+$/;

/** Whether a first argument that may be a path or a middleware is the path. */
export function isPath(value: Value | undefined): boolean {
  const [first] = itemsOf(value);
  if (first?.kind === "text") return true;
  if (!first || !isOpaque(first)) return false;
  const word = wordOf(first)?.replace("()", "") ?? "";
  if (NAME_OF_MIDDLEWARE.test(word)) return false;
  if (SETTINGS.test(first.name ?? "")) return true;
  return first.kind === "unknown" &&
    (first.from !== undefined || NAME_OF_A_PATH.test(word) || NAME_OF_A_CONSTANT.test(word));
}

/** Whether such an argument is surely the middleware. */
export function isMiddleware(value: Value): boolean {
  if (isPath(value)) return false;
  const word = wordOf(value) ?? "";
  return value.kind !== "unknown" || word.endsWith("()") || NAME_OF_MIDDLEWARE.test(word);
}

/** Whether a handler on a wildcard only stands before the routes there, as in `all("/*", guard)`. */
function isGate(path: Value, handler: Value | undefined): boolean {
  if (!handler || !stringOf(path)?.includes("*")) return false;
  if (handler.kind === "function" && handler.step.endsInNext) return true;
  if (handler.kind === "library" && HONO_MIDDLEWARE.test(handler.name)) return true;
  return NAME_OF_A_GUARD.test(wordOf(handler) ?? "");
}

/** Declares `router.get(path, ...handlers)`. With no handler, `get` reads a setting. */
export function verbRoute(router: Router, call: Call): Value | undefined {
  const method = methodNamed(call.name);
  if (!method) return undefined;
  if (call.args.length < 2) return UNKNOWN;
  const [path, handler] = [call.args[0], call.args.at(-1)];
  // `cors()` only answers preflight requests.
  if (wordOf(handler) === "cors()" || isGate(path, handler)) return router;
  return call.route(router, { methods: [method], path, handler });
}

/** Mounts the routers in `router.use([path], ...middleware)`. */
export function use(router: Router, call: Call): Router {
  const prefix = call.args.length > 1 && isPath(call.args[0]) ? call.args[0] : undefined;
  for (const child of call.args.slice(prefix ? 1 : 0).flatMap(itemsOf)) {
    if (child.kind === "router") call.mount(router, child, { prefix });
  }
  return router;
}
