import { Router } from "../code/routes/router.ts";
import { fieldOf, joined, text, UNRESOLVED, type Value } from "../code/routes/values.ts";
import { handlers, isMiddleware, use, verbRoute } from "./_connect.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const APP = /^@?hono\b.*\.(?:(?:OpenAPI)?Hono|createFactory\(\)\.createApp)$/;

/**
 * Hono, with its OpenAPI extension.
 *
 * It follows `route`, `basePath`, `on`, chains and `@hono/zod-openapi`.
 */
export function hono(): Framework {
  /** A handler given without a path takes the one before it in the chain. */
  const lastPaths = new Map<Router, Value>();
  const framework: Framework = {
    joining: "trimmed",
    signs: ["Hono", "OpenAPIHono", "basePath/1", "openapi/2", ".on/3"],
    middlewareCovers: "later",
    packages: /^hono$/,
    usualNames: { Hono: "hono.Hono" },
    callLibrary({ name, args }) {
      if (/^@hono\/zod-openapi\.createRoute$/.test(name)) return args[0];
      return APP.test(name) ? new Router(framework, "either") : undefined;
    },
    routerOfType: (type) => APP.test(type) ? new Router(framework, "either") : undefined,
    callRouter(router, call) {
      const [first, second] = call.args;
      switch (call.name) {
        case "use":
          return use(router, call, { exact: true });
        case "route":
          return call.mountRouter(router, second, first);
        case "basePath": {
          // The copy shares its routes with the original, and either may be the one mounted.
          const copy = new Router(framework, router.role);
          copy.original = router;
          copy.middleware.push(...router.middleware);
          copy.prefix = joined([router.prefix, first ?? text("")]);
          return copy;
        }
        case "on":
          return call.route(router, {
            methods: methodsIn(first),
            path: second,
            ...handlers(call, call.args.slice(2)),
          });
        case "openapi":
          return call.route(router, {
            methods: methodsIn(fieldOf(first, "method")),
            path: fieldOf(first, "path") ?? text(UNRESOLVED),
            handler: second,
            middleware: call.middleware([fieldOf(first, "middleware")]),
          });
      }
      const method = methodNamed(call.name);
      if (!method || !first) return undefined;
      if (call.args.length === 1 || isMiddleware(first)) {
        return call.route(router, {
          methods: [method],
          path: lastPaths.get(router) ?? text("/"),
          ...handlers(call, call.args),
        });
      }
      lastPaths.set(router, first);
      return verbRoute(router, call);
    },
  };
  return framework;
}
