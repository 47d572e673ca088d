import { Router } from "../code/routes/router.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const PACKAGE = "github.com/labstack/echo.";

/**
 * Echo.
 *
 * It follows `Group`, `Any`, `Add` and `Match`.
 */
export function echo(): Framework {
  const framework: Framework = {
    joining: "literal",
    packages: /^github\.com\/labstack\/echo\b/,
    signs: ["echo.New", "echo.Echo", "echo.Group", ".Add/3"],
    isWrapped: true,
    usualNames: { echo: "github.com/labstack/echo" },
    callLibrary: ({ name }) => name === `${PACKAGE}New` ? new Router(framework, "app") : undefined,
    routerOfType(type) {
      if (type === `${PACKAGE}Echo`) return new Router(framework, "app");
      return type === `${PACKAGE}Group` ? new Router(framework, "part") : undefined;
    },
    callRouter(router, call) {
      const [first, ...rest] = call.args;
      if (call.name === "Use" || call.name === "Pre") return call.use(router, call.args);
      if (call.name === "Group") return call.use(call.group(router, first), rest);
      const method = methodNamed(call.name);
      const [path, handler, ...after] = method ? call.args : rest;
      if (!handler || (!method && call.name !== "Add" && call.name !== "Match")) return undefined;
      const methods = method ? [method] : methodsIn(first);
      return call.route(router, { methods, path, handler, middleware: call.middleware(after) });
    },
  };
  return framework;
}
