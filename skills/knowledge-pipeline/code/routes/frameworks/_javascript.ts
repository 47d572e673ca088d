import type { Call } from "../program/call.ts";
import type { Router } from "../program/router.ts";
import { isOpaque, itemsOf, UNKNOWN, type Value, wordOf } from "../program/values.ts";
import { methodNamed } from "./_methods.ts";

const NAME_OF_A_PATH = /prefix|path$|url$|uri$|base|root$|version$|mount|endpoint|^api$|^route$/i;
const NAME_OF_MIDDLEWARE =
  /middleware|limiter|guard|validator|^(?:auth(?:enticate|orize)?$|check|require|ensure|validate|verify)/i;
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

/** Declares `router.get(path, ...handlers)`. With no handler, `get` reads a setting. */
export function verbRoute(router: Router, call: Call): Value | undefined {
  const method = methodNamed(call.name);
  if (!method) return undefined;
  if (call.args.length < 2) return UNKNOWN;
  // This only answers preflight requests.
  if (wordOf(call.args.at(-1)) === "cors()") return router;
  const [path] = call.args;
  return call.route(router, { methods: [method], path, handler: call.args.at(-1) });
}

/** Mounts the routers in `router.use([path], ...middleware)`. */
export function use(router: Router, call: Call): Router {
  const prefix = call.args.length > 1 && isPath(call.args[0]) ? call.args[0] : undefined;
  for (const child of call.args.slice(prefix ? 1 : 0).flatMap(itemsOf)) {
    if (child.kind === "router") call.mount(router, child, { prefix });
  }
  return router;
}
