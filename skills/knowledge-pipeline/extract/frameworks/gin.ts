import { Router } from "../code/routes/program/router.ts";
import { looksLikeRoute, methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const PACKAGE = "github.com/gin-gonic/gin.";

/** Gin. */
export function gin(): Framework {
  const framework: Framework = {
    joining: "slashed",
    packages: /^github\.com\/gin-gonic\/gin$/,
    usualNames: { gin: "github.com/gin-gonic/gin" },
    aliases: ["RouterGroup"],
    callLibrary: ({ name }) =>
      name === `${PACKAGE}New` || name === `${PACKAGE}Default`
        ? new Router(framework, "app")
        : undefined,
    routerOfType(type) {
      if (type === `${PACKAGE}Engine`) return new Router(framework, "app");
      const isGroup = ["RouterGroup", "IRouter", "IRoutes"].some((name) => type === PACKAGE + name);
      return isGroup ? new Router(framework, "part") : undefined;
    },
    callRouter(router, call) {
      const [first, second] = call.args;
      const handler = call.args.at(-1);
      if (call.name === "Group") return call.group(router, first);
      if (call.name === "Handle" || call.name === "Match") {
        return call.route(router, { methods: methodsIn(first), path: second, handler });
      }
      const method = methodNamed(call.name);
      return method && second
        ? call.route(router, { methods: [method], path: first, handler })
        : router;
    },
    // No client spells its methods in capitals, and Echo's routes have the same shape.
    callUnknown(call) {
      const isRoute = /^[A-Z]+$/.test(call.name) && methodNamed(call.name) &&
        looksLikeRoute(call, /./);
      return isRoute ? framework.callRouter?.(new Router(framework, "part"), call) : undefined;
    },
  };
  return framework;
}
