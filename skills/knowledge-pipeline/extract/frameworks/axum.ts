import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { itemsOf, list, UNKNOWN, type Value, wordOf } from "../code/routes/values.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import { extractorsOf, isFrom, layersIn, qualifiedName } from "./_rust.ts";
import type { Framework } from "./framework.ts";

const CRATES = /^(?:axum|aide|utoipa_axum)\b/;

/** Adds the handler of `get(handler)`, `post_service(service)` or `on(filter, handler)`. */
function addMethod(endpoint: Router, call: Call): Router | undefined {
  const word = call.word.replace(/_(?:service|with)$/, "");
  const method = methodNamed(word);
  if (!method && word !== "on") return undefined;
  const methods = method ? [method] : methodsIn(call.args[0]);
  endpoint.waiting.push({ methods, handler: call.args[method ? 0 : 1] });
  return endpoint;
}

/** Declares the handlers of `routes!(a, b)`, whose paths stand in their `utoipa::path`. */
function addDocumented(router: Router, call: Call): Router {
  for (const handler of itemsOf(call.args[0]).filter((each) => each.kind === "function")) {
    for (const attribute of call.program.calls.annotationsOf(handler)) {
      const methods = attribute.args.flatMap((word) => methodNamed(wordOf(word)) ?? []);
      const path = attribute.named.get("path");
      if (path && methods.length > 0) attribute.route(router, { methods, path, handler });
    }
  }
  return router;
}

/**
 * Axum. What `get(handler)` makes waits for `route` to give it a path.
 *
 * It follows `route`, `nest`, `merge`, aide's `api_route` and utoipa's `routes!`.
 */
export function axum(): Framework {
  function create(call: Call): Value | undefined {
    if (!isFrom(call, CRATES)) return undefined;
    const name = qualifiedName(call);
    if (/Router\.(?:new|default|with_state|with_openapi)$/.test(name) && !/Method/.test(name)) {
      return new Router(framework, "either");
    }
    if (call.receiver && !/\brouting\.\w+$/.test(name)) return undefined;
    return addMethod(new Router(framework, "part", "endpoint"), call);
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: [
      "Router",
      "ApiRouter",
      "OpenApiRouter",
      "MethodRouter",
      "route/2",
      "nest/2",
      "routing.get",
      "routing.post",
    ],
    packages: /^axum$/,
    middlewareCovers: "earlier",
    isWrapped: true,
    middlewareFor: ({ route }, program) =>
      route.router.framework === framework ? extractorsOf(program, route) : [],
    callLibrary: create,
    callUnknown: create,
    routerOfType: (type) =>
      CRATES.test(type) && /\.(?:Api|OpenApi)?Router$/.test(type)
        ? new Router(framework, "part")
        : undefined,
    callRouter(router, call) {
      const [first, second] = call.args;
      if (call.name === "merge") {
        if (first?.kind === "router" && first !== router) router.waiting.push(...first.waiting);
        return call.mountRouter(router, first, undefined);
      }
      if (/^(?:route_)?layer$/.test(call.name)) return call.use(router, layersIn(first));
      if (router.variety === "endpoint") return addMethod(router, call);
      switch (call.name) {
        case "route":
        case "api_route":
        case "api_route_with":
        case "route_service":
        case "route_with_tsr":
          return call.routeWaiting(router, second, first);
        case "nest":
        case "nest_api_service":
          return call.mountRouter(router, second, first);
        case "nest_service":
          return call.mount(router, second, { prefix: first });
        case "routes":
          return addDocumented(router, call);
        case "split_for_parts":
          return list([router, UNKNOWN]);
        case "into_make_service":
        case "into_make_service_with_connect_info":
          router.role = "app";
      }
      return router;
    },
  };
  return framework;
}
