import { declarationsIn, is, operandsOf } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import { asText, itemsOf, makingOf, UNKNOWN, type Value } from "../code/routes/values.ts";
import { methodNamed, methodsIn, namesFrom, roleOfUntraced } from "./_methods.ts";
import { decoratesPath, DECORATORS } from "./_views.ts";
import type { Framework } from "./framework.ts";

/** How many levels of dependencies that have dependencies are looked at. */
const MAX_LEVELS = 4;

/** The functions behind each `Depends(...)` among some values, after their own dependencies. */
function dependencies(program: Program, values: Value[], level = 0): Value[] {
  return level > MAX_LEVELS ? [] : values.flatMap((value) => {
    const { name = "", args = [], named } = makingOf(value) ?? {};
    if (name.endsWith("Annotated")) return dependencies(program, args, level);
    const [target] = args;
    if (!/\b(?:Depends|Security)$/.test(name) || !target) return [];
    const scoped = target.kind === "function" && named?.has("scopes")
      ? { ...target, madeBy: { name: target.name, args: [], named, callee: target } }
      : target;
    return [...dependencies(program, parametersOf(program, target), level + 1), scoped];
  });
}

/** The defaults and types of a function's parameters, either of which may name a dependency. */
function parametersOf({ evaluator }: Program, target: Value | undefined): Value[] {
  if (target?.kind !== "function") return [];
  return target.func.parameters.flatMap(({ value, type }) => [
    value,
    ...operandsOf(type, "[]")?.slice(2) ?? [type],
  ]).map((node) => evaluator.evaluate(node, target.scope));
}

/** The values of the fields of a handler's class, which class-based views take for dependencies. */
function fieldsAround({ classes, evaluator }: Program, handler: Value | undefined): Value[] {
  const type = handler?.kind === "function" ? classes.ownerOf(handler) : undefined;
  const seen = new Map<string, Value>();
  for (const { declaration, scope } of type ? classes.ownLineage(type).toReversed() : []) {
    for (const { name, value } of declarationsIn(declaration.members)) {
      if (is(value, "call")) seen.set(name, evaluator.evaluate(value, scope));
    }
  }
  return [...seen.values()];
}

function dependenciesOf({ program, named }: Call): Value[] {
  return dependencies(program, itemsOf(named.get("dependencies")));
}

/**
 * FastAPI.
 *
 * It follows `include_router`, `mount`, `add_api_route`, subclasses of `APIRouter` and settings
 * classes.
 */
export function fastapi(): Framework {
  function create(type: string): Router | undefined {
    const kind = /^fastapi\w*(?:\.\w+)?\.(FastAPI|APIRouter|InferringRouter)$/.exec(type)?.[1];
    return kind ? new Router(framework, kind === "FastAPI" ? "app" : "part") : undefined;
  }

  const framework: Framework = {
    joining: "slashed",
    packages: /^fastapi\b/,
    usualNames: namesFrom("fastapi", ["FastAPI", "APIRouter"]),
    signs: [
      ...DECORATORS,
      "FastAPI",
      "APIRouter",
      "@api_route",
      "@websocket",
      "include_router/1",
      "add_api_route/1",
      "add_route/2",
      "mount/2",
    ],
    property: (router, name) => name === "router" ? router : undefined,
    middlewareFor: ({ route: { router, handler, site } }, program) =>
      router.framework !== framework ? [] : dependencies(program, [
        ...fieldsAround(program, handler),
        ...parametersOf(program, handler),
      ]).map((value) => ({ value, site })),
    routerOfType: create,
    callLibrary(call) {
      const router = create(call.name);
      if (router?.role === "part") router.prefix = asText(call.named.get("prefix"));
      return router && call.use(router, dependenciesOf(call));
    },
    callRouter(router, call) {
      const path = call.argument(0, "path");
      const handler = call.decorated ?? call.argument(1, "endpoint");
      const served = { path, handler, middleware: call.middleware(dependenciesOf(call)) };
      switch (call.name) {
        case "__init__":
          if (call.named.has("prefix")) router.prefix = asText(call.named.get("prefix"));
          call.use(router, dependenciesOf(call));
          return UNKNOWN;
        case "include_router": {
          const group = call.use(
            call.group(router, call.named.get("prefix")),
            dependenciesOf(call),
          );
          call.mount(group, call.argument(0, "router"));
          return router;
        }
        case "add_middleware":
          return call.use(router, [call.args[0]]);
        case "middleware":
          return call.use(router, [call.decorated]);
        case "mount":
          return call.mount(router, call.argument(1, "app"), { prefix: path });
        case "api_route":
        case "route":
        case "add_api_route":
        case "add_route":
          return call.route(router, {
            methods: methodsIn(call.named.get("methods"), "GET"),
            ...served,
          });
        case "websocket":
        case "add_api_websocket_route":
          return call.route(router, { methods: ["WEBSOCKET"], ...served });
      }
      const method = methodNamed(call.name);
      return method && path ? call.route(router, { methods: [method], ...served }) : undefined;
    },
    callUnknown(call) {
      const isRoute = decoratesPath(call) && methodNamed(call.name);
      if (!isRoute && call.name !== "include_router") return undefined;
      return framework.callRouter?.(new Router(framework, roleOfUntraced(call)), call);
    },
  };
  return framework;
}
