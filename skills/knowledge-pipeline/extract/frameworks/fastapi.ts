import { Router } from "../code/routes/program/router.ts";
import { asText, UNKNOWN } from "../code/routes/program/values.ts";
import { methodNamed, methodsIn, namesFrom, roleOfUntraced } from "./_methods.ts";
import { decoratesPath } from "./_python_views.ts";
import type { Framework } from "./framework.ts";

/** FastAPI. */
export function fastapi(): Framework {
  function create(type: string): Router | undefined {
    const kind = /^fastapi\w*(?:\.\w+)?\.(FastAPI|APIRouter|InferringRouter)$/.exec(type)?.[1];
    return kind ? new Router(framework, kind === "FastAPI" ? "app" : "part") : undefined;
  }

  const framework: Framework = {
    joining: "slashed",
    packages: /^fastapi\b/,
    usualNames: namesFrom("fastapi", ["FastAPI", "APIRouter"]),
    aliases: ["router"],
    routerOfType: create,
    callLibrary(call) {
      const router = create(call.name);
      if (router?.role === "part") router.prefix = asText(call.named.get("prefix"));
      return router;
    },
    callRouter(router, call) {
      const path = call.argument(0, "path");
      const handler = call.decorated ?? call.argument(1, "endpoint");
      switch (call.name) {
        case "__init__":
          if (call.named.has("prefix")) router.prefix = asText(call.named.get("prefix"));
          return UNKNOWN;
        case "include_router":
          return call.mount(router, call.argument(0, "router"), {
            prefix: call.named.get("prefix"),
          });
        case "mount":
          return call.mount(router, call.argument(1, "app"), { prefix: path });
        case "api_route":
        case "route":
        case "add_api_route":
        case "add_route":
          return call.route(router, {
            methods: methodsIn(call.named.get("methods"), "GET"),
            path,
            handler,
          });
        case "websocket":
        case "add_api_websocket_route":
          return call.route(router, { methods: ["WEBSOCKET"], path, handler });
      }
      const method = methodNamed(call.name);
      return method && path ? call.route(router, { methods: [method], path, handler }) : undefined;
    },
    callUnknown(call) {
      const isRoute = decoratesPath(call) && methodNamed(call.name);
      if (!isRoute && call.name !== "include_router") return undefined;
      return framework.callRouter?.(new Router(framework, roleOfUntraced(call)), call);
    },
  };
  return framework;
}
