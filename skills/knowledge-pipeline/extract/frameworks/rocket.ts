import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import {
  asText,
  type Closure,
  itemsOf,
  list,
  text,
  UNRESOLVED,
  type Value,
} from "../code/routes/values.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import { extractorsOf, qualifiedName } from "./_rust.ts";
import type { Framework } from "./framework.ts";

/** Rocket. A handler's attribute has its path, and `mount` gives lists of handlers their prefix. */
export function rocket(): Framework {
  const routers = new Map<Closure["func"], Router>();
  let hasApp = false;

  function routerOf(handler: Closure, program: Program): Router {
    const known = routers.get(handler.func);
    if (known) return known;
    const router = new Router(framework, "part");
    routers.set(handler.func, router);
    for (const attribute of program.calls.annotationsOf(handler)) {
      const { word, callee, name, args, named } = attribute;
      // `#[macro_use]` imports the attributes unseen, and a function may have the same name.
      const isOwn = name.startsWith("rocket.") || (callee?.kind !== "library" && hasApp);
      const method = methodNamed(word);
      if (!isOwn || (!method && word !== "route")) continue;
      const { text: written, via } = asText(
        named.get("uri") ?? named.get("path") ?? args.find((it) => it.kind === "text"),
      );
      const methods = method ? [method] : methodsIn(named.get("method") ?? args[0]);
      const path = text(written.split("?")[0], via);
      const formerly = [`${method} ${UNRESOLVED}${written === "/" ? "" : written}`];
      attribute.route(router, { methods, path, handler, formerly });
    }
    return router;
  }

  function mount(app: Router, call: Call, routes: Value | undefined, depth = 0): void {
    for (const each of itemsOf(routes)) {
      if (each.kind === "list" && depth < 4) mount(app, call, each, depth + 1);
      if (each.kind !== "function") continue;
      call.mount(app, routerOf(each, call.program), { prefix: call.args[0] });
    }
  }

  function app(): Router {
    hasApp = true;
    return new Router(framework, "app");
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: ["rocket.build", "rocket.custom", "rocket.ignite", "mount/2", "routes/1"],
    packages: /^rocket$/,
    callLibrary(call) {
      const name = qualifiedName(call);
      if (/^rocket\w*\.openapi_get_routes$/.test(name)) return list(call.args);
      return /^rocket\.(?:Rocket\.)?(?:build|custom|ignite)$/.test(name) ? app() : undefined;
    },
    // The closure of a fairing is handed the application.
    callUnknown: (call) =>
      call.name === "mount" && call.args[1]?.kind === "list"
        ? framework.callRouter?.(app(), call)
        : undefined,
    routerOfType: (type) => type === "rocket.Rocket" ? app() : undefined,
    callRouter(router, call) {
      if (call.name === "mount") mount(router, call, call.args[1]);
      return router;
    },
    middlewareFor: ({ route }, program) =>
      route.router.framework === framework ? extractorsOf(program, route) : [],
    finish(program) {
      for (const handler of program.calls.annotated) routerOf(handler, program);
    },
  };
  return framework;
}
