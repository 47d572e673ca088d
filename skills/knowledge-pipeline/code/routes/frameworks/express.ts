import { Router } from "../program/router.ts";
import { wordOf } from "../program/values.ts";
import { use, verbRoute } from "./_javascript.ts";
import { looksLikeRoute, methodNamed } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const ROUTER_NAME = /^(?:app|router|\w+(?:App|Router))$/;

/** Express. */
export function express(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    packages: /^express$/,
    callLibrary({ name }) {
      if (name === "express" || name === "express.default") return new Router(framework, "app");
      const isRouter = /^(?:express(?:\.default)?\.Router|express-promise-router|router)$/.test(
        name,
      );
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
      if (call.name === "all") return router;
      return call.route(router, { methods: [method], handler: call.args.at(-1) });
    },
    callUnknown(call) {
      const { receiver, name, args } = call;
      // What a file imports under such a name, and cannot be traced, is as likely a client.
      const isGiven = receiver?.kind === "unknown" && receiver.parameter;
      const hasHandler = isGiven || args.at(-1)?.kind === "function";
      if (methodNamed(name) && hasHandler && looksLikeRoute(call, ROUTER_NAME)) {
        return verbRoute(new Router(framework, "part"), call);
      }
      const isRouter = receiver?.kind === "unknown" && ROUTER_NAME.test(wordOf(receiver) ?? "");
      const wires = name === "use" || (name === "route" && args[0]?.kind === "text");
      return isRouter && wires
        ? framework.callRouter?.(new Router(framework, "part"), call)
        : undefined;
    },
  };
  return framework;
}
