import { Router } from "../code/routes/router.ts";
import { handlers } from "./_connect.ts";
import { looksLikeRoute, methodNamed, methodsIn, verbSigns } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const PACKAGE = "github.com/gin-gonic/gin.";

/**
 * Gin.
 *
 * It follows `Group`, `Any`, `Handle` and `Match`.
 */
export function gin(): Framework {
  const framework: Framework = {
    joining: "slashed",
    packages: /^github\.com\/gin-gonic\/gin$/,
    usualNames: { gin: "github.com/gin-gonic/gin" },
    signs: [
      ...verbSigns(String),
      "gin.New",
      "gin.Default",
      "gin.Engine",
      "RouterGroup",
      ".Any/2",
      ".Match/3",
      ".Group/1",
      ".Use/1",
    ],
    middlewareCovers: "later",
    isWrapped: true,
    property: (router, name) => name === "RouterGroup" ? router : undefined,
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
      const [first, ...rest] = call.args;
      if (call.name === "Use") return call.use(router, call.args);
      if (call.name === "Group") return call.use(call.group(router, first), rest);
      if (call.name === "Handle" || call.name === "Match") {
        const served = handlers(call, rest.slice(1));
        return call.route(router, { methods: methodsIn(first), path: rest[0], ...served });
      }
      const method = methodNamed(call.name);
      if (!method || rest.length === 0) return undefined;
      return call.route(router, { methods: [method], path: first, ...handlers(call, rest) });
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
