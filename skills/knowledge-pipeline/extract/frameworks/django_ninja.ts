import type { Call } from "../code/routes/call.ts";
import { type Middleware, overriding, Router } from "../code/routes/router.ts";
import { itemsOf, UNKNOWN, type Value } from "../code/routes/values.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const TYPE = /^ninja\w*(?:\.\w+)?\.(Ninja\w*API|Router|RouterPaginated)$/;

/** What `auth=` and `throttle=` set. `None` takes the place of what is inherited, too. */
function policiesOf({ named, site }: Call): Middleware[] {
  return ["auth", "throttle"].filter((key) => named.has(key)).flatMap((key) =>
    overriding(key, itemsOf(named.get(key)).filter((it) => it !== UNKNOWN), site)
  );
}

/** The router that a value is, or names as `"shop.api.router"` does. */
function routerAt({ program, path }: Call, value: Value | undefined): Value | undefined {
  if (value?.kind !== "text") return value;
  const dot = value.text.lastIndexOf(".");
  return program.modules.import(path, value.text.slice(0, dot), value.text.slice(dot + 1));
}

/**
 * Django Ninja. An API is served where a URL pattern includes its `urls`.
 *
 * It follows `add_router`, also by a dotted name, and `api_operation`.
 */
export function djangoNinja(): Framework {
  const framework: Framework = {
    joining: "slashed",
    signs: ["NinjaAPI", "add_router/2", "@api_operation"],
    packages: /^ninja\b/,
    property: (router, name) => name === "urls" || name === "default_router" ? router : undefined,
    routerOfType: (type) => TYPE.test(type) ? new Router(framework, "part") : undefined,
    callLibrary(call) {
      const router = framework.routerOfType?.(call.name);
      router?.middleware.push(...policiesOf(call));
      return router;
    },
    callRouter(router, call) {
      if (call.name === "add_router") {
        const group = call.group(router, call.argument(0, "prefix"));
        group.middleware.push(...policiesOf(call));
        call.mount(group, routerAt(call, call.argument(1, "router")));
        return UNKNOWN;
      }
      if (call.name === "add_api_operation") {
        return call.route(router, {
          methods: methodsIn(call.argument(1, "methods")),
          path: call.argument(0, "path"),
          handler: call.argument(2, "view_func"),
          middleware: policiesOf(call),
        });
      }
      const method = methodNamed(call.name);
      if (!method && call.name !== "api_operation") return undefined;
      return call.route(router, {
        methods: method ? [method] : methodsIn(call.argument(0, "methods")),
        path: call.argument(method ? 0 : 1, "path"),
        handler: call.decorated,
        middleware: policiesOf(call),
      });
    },
  };
  return framework;
}
