import { Router } from "../code/routes/router.ts";
import { text } from "../code/routes/values.ts";
import { handlers, isPath, use } from "./_connect.ts";
import { below, methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const PACKAGE = "github.com/gofiber/fiber.";

/**
 * Fiber.
 *
 * It follows `Group`, `Route`, `Mount` and `Add`.
 */
export function fiber(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    signs: ["fiber.New", "fiber.App", "fiber.Router", ".All/2"],
    packages: /^github\.com\/gofiber\/fiber$/,
    usualNames: { fiber: "github.com/gofiber/fiber" },
    middlewareCovers: "later",
    isWrapped: true,
    callLibrary: ({ name }) => name === `${PACKAGE}New` ? new Router(framework, "app") : undefined,
    routerOfType(type) {
      if (type === `${PACKAGE}App`) return new Router(framework, "app");
      const isGroup = type === `${PACKAGE}Router` || type === `${PACKAGE}Group`;
      return isGroup ? new Router(framework, "part") : undefined;
    },
    callRouter(router, call) {
      const hasOwnPath = router.variety === "route" && !call.name.startsWith("Route");
      const [first, ...rest] = hasOwnPath
        ? call.args.toSpliced(+(call.name === "Add"), 0, text(""))
        : call.args;
      switch (call.name) {
        case "Use":
          return use(router, call);
        case "Group":
          // A group's middleware covers its prefix, and so later routes of the parent too.
          if (isPath(first)) call.use(router, rest, { paths: [below(first)] });
          return call.group(router, first);
        case "Route":
        case "RouteChain": {
          // Without a function, its path is that of the methods that are chained to it.
          const group = call.group(router, first, rest.length === 0 ? "route" : "");
          call.invoke(rest[0], group);
          return group;
        }
        case "Mount":
          return call.mount(router, rest[0], { prefix: first });
        case "Add":
          return call.route(router, {
            methods: methodsIn(first),
            path: rest[0],
            ...handlers(call, rest.slice(1)),
          });
      }
      const method = methodNamed(call.name);
      if (!method || rest.length === 0) return undefined;
      return call.route(router, { methods: [method], path: first, ...handlers(call, rest) });
    },
  };
  return framework;
}
