import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { undeclaredName, wordOf } from "../code/routes/values.ts";
import { handlers, SIGNS, use, verbRoute } from "./_connect.ts";
import { looksLikeRoute, methodNamed, roleOfUntraced } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const ROUTER_NAME = /^(?:app|router|\w+(?:App|Router))$/;

/** What a file imports under a router's name, and cannot be traced, is as likely a client. */
function hasHandler({ receiver, args }: Call): boolean {
  const handler = args.at(-1);
  if (handler?.kind === "function" || (receiver?.kind === "unknown" && receiver.parameter)) {
    return true;
  }
  // The result of a call, such as `denyAll()`, is middleware more often than not.
  return undeclaredName(receiver) !== undefined && !wordOf(handler)?.endsWith("()");
}

/**
 * Express.
 *
 * It follows `use`, `route`, lists of paths, ESM and CommonJS. In `app.use(x, router)` with an
 * unknown `x`, its name decides whether it is a prefix or middleware. A call on something that
 * cannot be traced counts only if it is shaped like a route, and then its prefix is unresolved.
 */
export function express(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    signs: [
      ...SIGNS,
      "express",
      "express-promise-router",
      "Router",
      "IRouter",
      "Express",
      "Application",
    ],
    middlewareCovers: "later",
    packages: /^express$/,
    usualNames: { express: "express", Router: "express.Router" },
    callLibrary({ name }) {
      if (name === "express") return new Router(framework, "app");
      const isRouter = /^(?:express\.Router|express-promise-router|router)$/.test(name);
      return isRouter ? new Router(framework, "part") : undefined;
    },
    routerOfType(type) {
      const kind = /^express(?:-serve-static-core)?\.(Express|Application|I?Router)$/.exec(type)
        ?.[1];
      return kind ? new Router(framework, kind.endsWith("Router") ? "part" : "app") : undefined;
    },
    callRouter(router, call) {
      if (call.name === "use") return use(router, call);
      if (call.name === "route") return call.group(router, call.args[0], "route");
      const method = methodNamed(call.name);
      if (router.variety !== "route" || !method) return verbRoute(router, call);
      // `route(path).all(...)` is how middleware is put before that path's handlers.
      if (call.name === "all") return call.use(router, call.args);
      return call.route(router, { methods: [method], ...handlers(call, call.args) });
    },
    callUnknown(call) {
      const { receiver, name, args } = call;
      if (methodNamed(name) && hasHandler(call) && looksLikeRoute(call, ROUTER_NAME)) {
        return verbRoute(new Router(framework, roleOfUntraced(call)), call);
      }
      const isRouter = receiver?.kind === "unknown" && ROUTER_NAME.test(wordOf(receiver) ?? "");
      const wires = name === "use" || (name === "route" && args[0]?.kind === "text");
      return isRouter && wires
        ? framework.callRouter?.(new Router(framework, roleOfUntraced(call)), call)
        : undefined;
    },
  };
  return framework;
}
