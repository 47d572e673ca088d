import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { asText, joined, list, text, UNKNOWN, type Value, wordOf } from "../code/routes/values.ts";
import { methodNamed, methodsIn, namesFrom, roleOfUntraced } from "./_methods.ts";
import {
  asView,
  decoratesPath,
  DECORATORS,
  middlewareOfView,
  ownMethods,
  settingNamed,
  viewClassOf,
} from "./_views.ts";
import type { Framework } from "./framework.ts";

const TYPE =
  /^(?:flask|quart|apiflask)\w*(?:\.\w+)?\.(?:API)?(Flask|Quart|Blueprint|Api|Namespace)$/;

function declare(
  router: Router,
  call: Call,
  path: Value | undefined,
  view: Value | undefined,
): Value {
  const type = viewClassOf(view);
  const listed = call.named.get("methods") ??
    (type && call.program.classes.member(type, "methods"));
  const own = type && !listed ? ownMethods(call.program, type) : [];
  call.route(router, {
    methods: own.length > 0 ? own : methodsIn(listed, "GET"),
    path,
    handler: view,
  });
  return UNKNOWN;
}

/**
 * Flask, with the resources of Flask-RESTful and Flask-RESTX.
 *
 * It follows nested blueprints, `add_url_rule`, `MethodView` and `config["X"]`.
 */
export function flask(): Framework {
  function create(type: string): Router | undefined {
    const kind = TYPE.exec(type)?.[1];
    return kind ? new Router(framework, /Flask|Quart/.test(kind) ? "app" : "part") : undefined;
  }

  const framework: Framework = {
    joining: "slashed",
    packages: /^flask\b/,
    usualNames: namesFrom("flask", ["Flask", "Blueprint"]),
    signs: [
      ...DECORATORS,
      "Flask",
      "Quart",
      "Blueprint",
      "Api/0",
      "@before_request",
      "register_blueprint/1",
      "add_url_rule/1",
      "add_resource/2",
      "add_namespace/1",
      "init_app/1",
    ],
    middlewareFor: (endpoint, program) =>
      endpoint.route.router.framework === framework ? middlewareOfView(program, endpoint) : [],
    routerOfType: create,
    read(name, program) {
      const setting = /(?:^router|app)\.config\.(\w+)$/.exec(name)?.[1];
      return setting ? settingNamed(program, setting) : undefined;
    },
    callLibrary(call) {
      const router = create(call.name);
      if (!router) return undefined;
      if (call.word.endsWith("Blueprint")) router.prefix = asText(call.named.get("url_prefix"));
      if (call.word === "Namespace") {
        const byName = joined([text("/"), call.argument(0, "name") ?? UNKNOWN]);
        router.prefix = asText(call.argument(2, "path") ?? byName);
      }
      if (call.word === "Api") {
        router.prefix = asText(call.named.get("prefix"));
        const app = call.argument(0, "app");
        call.use(router, [call.named.get("decorators")]);
        if (app?.kind === "router") call.mount(app, router);
      }
      return router;
    },
    callRouter(router, call) {
      const [first] = call.args;
      switch (call.name) {
        case "__init__":
          if (call.named.has("url_prefix")) router.prefix = asText(call.named.get("url_prefix"));
          return UNKNOWN;
        case "register_blueprint":
        case "add_namespace": {
          const prefix = call.argument(1, "url_prefix", "path");
          const child = call.argument(0, "blueprint", "ns");
          return call.mount(router, child, { prefix, overrides: prefix !== undefined });
        }
        case "before_request": {
          const hook = call.decorated ?? first;
          const decorators = hook?.kind === "function"
            ? call.program.calls.annotationsOf(hook)
            : [];
          return call.use(router, [hook, ...decorators.map(({ itself }) => itself)]);
        }
        case "init_app":
          return first?.kind === "router" ? call.mount(first, router) : UNKNOWN;
        case "namespace": {
          const byName = joined([text("/"), call.argument(0, "name") ?? UNKNOWN]);
          return call.group(router, call.named.get("path") ?? byName);
        }
        case "route": {
          const paths = call.decorated?.kind === "class"
            ? list(call.args)
            : call.argument(0, "rule");
          return declare(router, call, paths, call.decorated);
        }
        case "add_url_rule": {
          const view = call.argument(2, "view_func");
          // With no view it only gives an existing path another endpoint name.
          return view ? declare(router, call, call.argument(0, "rule"), view) : UNKNOWN;
        }
        case "add_resource":
          return declare(router, call, list(call.args.slice(1)), first);
      }
      const method = call.decorated && methodNamed(call.name);
      const path = call.argument(0, "rule");
      if (!method) return undefined;
      return call.route(router, { methods: [method], path, handler: call.decorated });
    },
    callUnknown(call) {
      const isRoute = (call.name === "route" && decoratesPath(call)) ||
        /^(?:add_url_rule|register_blueprint)$/.test(call.name);
      if (!isRoute) return asView(call);
      // Only an application is called `app`, however it got here.
      const isApp = wordOf(call.receiver) === "app" && !call.decorated;
      const role = isApp ? "app" : roleOfUntraced(call);
      return framework.callRouter?.(new Router(framework, role), call);
    },
  };
  return framework;
}
