import { Router } from "../code/routes/program/router.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const PACKAGE = "github.com/labstack/echo.";

/** Echo. */
export function echo(): Framework {
  const framework: Framework = {
    joining: "literal",
    packages: /^github\.com\/labstack\/echo\b/,
    usualNames: { echo: "github.com/labstack/echo" },
    callLibrary: ({ name }) => name === `${PACKAGE}New` ? new Router(framework, "app") : undefined,
    routerOfType(type) {
      if (type === `${PACKAGE}Echo`) return new Router(framework, "app");
      return type === `${PACKAGE}Group` ? new Router(framework, "part") : undefined;
    },
    callRouter(router, call) {
      const [first, second, third] = call.args;
      if (call.name === "Group") return call.group(router, first);
      if (call.name === "Add" || call.name === "Match") {
        return call.route(router, { methods: methodsIn(first), path: second, handler: third });
      }
      const method = methodNamed(call.name);
      if (!method || !second) return undefined;
      return call.route(router, { methods: [method], path: first, handler: second });
    },
  };
  return framework;
}
