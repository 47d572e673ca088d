/** What Express shares with the frameworks that took its style of middleware. */
import { is, lastName, walk } from "../../../../lib/model/nodes.ts";
import type { Call, RouteOptions } from "../code/routes/call.ts";
import type { Router } from "../code/routes/router.ts";
import {
  type Closure,
  isOpaque,
  itemsOf,
  stringOf,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { below, methodNamed, verbSigns } from "./_methods.ts";

/** The signs of routes and middleware. */
export const SIGNS = [
  ...verbSigns((method) => `.${method.toLowerCase()}`),
  ".all/2",
  ".use/1",
  ".route/1",
];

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

/** Whether a function ends by calling `next()`, and gives no response that is not a refusal. */
function onlyPassesOn({ program }: Call, handler: Closure): boolean {
  const body = program.modules.bodyOf(handler);
  const last = body.at(-1);
  const call = is(last, "jump") ? last.value : last;
  let answers = false;
  walk(body, (node) => {
    answers ||= is(node, "assign") ? lastName(node.target) === "body" : is(node, "access") &&
      /^(?:res|response|reply|c)$/.test(lastName(node.of)) &&
      /^(?:send|sendFile|json|render|html|end)$/.test(node.name);
  });
  return is(call, "call") && lastName(call) === "next" && call.args.length === 0 && !answers;
}

/** Whether a handler on a wildcard only stands before the routes there, as in `all("/*", guard)`. */
function isGate(call: Call): boolean {
  const [path, handler] = [call.args[0], call.args.at(-1)];
  if (!handler || !stringOf(path)?.includes("*")) return false;
  if (handler.kind === "function" && onlyPassesOn(call, handler)) return true;
  if (handler.kind === "library" && HONO_MIDDLEWARE.test(handler.name)) return true;
  return NAME_OF_A_GUARD.test(wordOf(handler) ?? "");
}

/** Declares `router.get(path, ...handlers)`. With no handler, `get` reads a setting. */
export function verbRoute(router: Router, call: Call): Value | undefined {
  const method = methodNamed(call.name);
  if (!method) return undefined;
  if (call.args.length < 2) return UNKNOWN;
  const [path, ...rest] = call.args;
  // `cors()` only answers preflight requests.
  if (wordOf(rest.at(-1)) === "cors()") return router;
  if (isGate(call)) return call.use(router, rest, { paths: [below(path)], methods: [method] });
  return call.route(router, { methods: [method], path, ...handlers(call, rest) });
}

/** The last of some arguments is the handler, and those before it are middleware. */
export function handlers(call: Call, args: Value[]): Pick<RouteOptions, "handler" | "middleware"> {
  const all = args.flatMap(itemsOf);
  return { handler: all.at(-1), middleware: call.middleware(all.slice(0, -1)) };
}

/** Adds the middleware and mounts the routers in `router.use([path], ...middleware)`. */
export function use(router: Router, call: Call, { exact = false } = {}): Router {
  const prefix = call.args.length > 1 && isPath(call.args[0]) ? call.args[0] : undefined;
  const paths = prefix && itemsOf(prefix).map((path) => below(path, { exact }));
  for (const child of call.args.slice(prefix ? 1 : 0).flatMap(itemsOf)) {
    if (call.program.routerIn(child)) call.mount(router, child, { prefix });
    else call.use(router, [child], { paths });
  }
  return router;
}
