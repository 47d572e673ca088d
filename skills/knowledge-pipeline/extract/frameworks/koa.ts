import { Router } from "../code/routes/router.ts";
import { asText, fieldOf, list, wordOf } from "../code/routes/values.ts";
import { handlers, isPath, use, verbRoute } from "./_connect.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const ROUTER = /^(?:@koa\/router|koa-router)(?:\.Router)?$/;
const APP = /^koa$/;

/**
 * Koa with its router.
 *
 * It follows `prefix`, nested routers, named routes and `koa-mount`.
 */
export function koa(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    signs: ["Koa", "koa", "koa-router", ".del/2", ".prefix/1"],
    middlewareCovers: "later",
    usualNames: { Koa: "koa" },
    callLibrary(call) {
      const { name, args } = call;
      if (APP.test(name)) return new Router(framework, "app");
      if (name === "koa-compose" || name === "koa-combine-routers") {
        return list(args.flatMap((a) => a.kind === "list" ? a.items : a));
      }
      if (name === "koa-mount") return use(new Router(framework, "either"), call);
      if (!ROUTER.test(name)) return undefined;
      const router = new Router(framework, "either");
      router.prefix = asText(fieldOf(args[0], "prefix"));
      return router;
    },
    routerOfType(type) {
      if (APP.test(type)) return new Router(framework, "app");
      return ROUTER.test(type) ? new Router(framework, "part") : undefined;
    },
    callRouter(router, call) {
      const [first, second] = call.args;
      if (call.name === "prefix") router.prefix = asText(first);
      if (call.name === "register") {
        const rest = handlers(call, call.args.slice(2, 3));
        return call.route(router, { methods: methodsIn(second), path: first, ...rest });
      }
      if (call.name === "use") {
        const lost = call.args.find((value) =>
          value.kind === "unknown" && wordOf(value) === "routes()"
        );
        if (lost) {
          call.mountRouter(router, lost, lost !== first && isPath(first) ? first : undefined);
        }
        return use(router, call);
      }
      const method = methodNamed(call.name);
      // A route may be given a name before its path.
      if (method && call.args.length > 2 && second.kind === "text") {
        const rest = handlers(call, call.args.slice(2));
        return call.route(router, { methods: [method], path: second, ...rest });
      }
      return verbRoute(router, call);
    },
  };
  return framework;
}
