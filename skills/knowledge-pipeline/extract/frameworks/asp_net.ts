import { ancestors } from "../../../../lib/languages/paths.ts";
import { declarationsIn, has, is, lastName, walk } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import {
  type Closure,
  isOpaque,
  itemsOf,
  list,
  stringOf,
  text,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { Controllers } from "./_asp_net_controllers.ts";
import {
  ANY,
  capitalised,
  fullNameOf,
  HTTP_METHODS,
  methodNamed,
  methodsIn,
  verbSigns,
} from "./_methods.ts";
import type { Framework } from "./framework.ts";

/** Calls that serve a path with a handler of the framework's own. */
const READY_MADE = ["MapHub", "MapHealthChecks", "MapConnectionHandler"];
const CONVENTIONS = [
  "MapControllers",
  "MapControllerRoute",
  "MapAreaControllerRoute",
  "MapDefaultControllerRoute",
  "UseMvcWithDefaultRoute",
  "MapRoute",
];
const MAPPERS = new Set([
  ...HTTP_METHODS.map((method) => `Map${capitalised(method)}`),
  ...["MapMethods", "MapGroup", "MapFallback", ...READY_MADE, ...CONVENTIONS],
]);
const GUARDS = /^(?:Require(?:Authorization|RateLimiting|Host)|AllowAnonymous|DisableAntiforgery)$/;
const BUILDERS = /^(?:WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)$/;

/** The static methods that extend a route builder, by name. C# finds them by no import of theirs. */
function extensionsOf({ sources, modules, classes }: Program): (name: string) => Closure[] {
  const files = new Map<string, string[]>();
  for (const path of sources.entries) {
    walk(sources.whole(path)?.body ?? [], (node) => {
      if (node.kind !== "declaration") return false;
      for (const member of declarationsIn(node.members).filter((it) => has(it, "static"))) {
        files.set(member.name, [...files.get(member.name) ?? [], path]);
      }
    });
  }
  return (name) => {
    if (!files.get(name)?.map((path) => modules.load(path))) return [];
    return classes.all.flatMap(({ methods }) => methods).filter((method) =>
      method.name === name && BUILDERS.test(lastName(method.func.parameters[0]?.type))
    );
  };
}

/** Where `options.FallbackPolicy` is set, each with the folder of the application that it guards. */
function fallbacksOf({ sources, modules }: Program): { folder: string; guard: Middleware }[] {
  const found: { folder: string; guard: Middleware }[] = [];
  for (const path of sources.entries) {
    walk(sources.whole(path)?.body ?? [], (node) => {
      const isSet = node.kind === "assign"
        ? lastName(node.target) === "FallbackPolicy" && node.value !== null
        : node.kind === "call" && lastName(node) === "SetFallbackPolicy";
      const scope = isSet && modules.load(path);
      if (!scope) return;
      const home = ancestors(path).find((it) =>
        it && /^(?:Program|Startup)\.cs$/m.test(sources.readText(`${it}/`) ?? "")
      );
      const site = { scope, line: node.line ?? 1 };
      found.push({
        folder: home ? `${home}/` : "",
        guard: { value: text("FallbackPolicy"), site, role: "guard" },
      });
    });
  }
  return found;
}

/** The class that `[TypeFilter(typeof(A), Arguments = [...])]` or `[ServiceFilter<A>]` applies. */
function filterIn(call: Call): Middleware[] | undefined {
  if (!/^(?:Type|Service)Filter$/.test(call.word)) return undefined;
  const callee = typeArgumentsOf(call)[0] ?? call.args[0];
  const name = wordOf(callee) ?? "";
  const madeBy = { name, callee, args: itemsOf(call.named.get("Arguments")) };
  return call.middleware([{ kind: "library", name, madeBy }]);
}

function typeArgumentsOf({ node, program, site }: Call): Value[] {
  return program.evaluator.evaluateAll(is(node, "call") && node.typeArguments || [], site.scope);
}

/** Each endpoint is a group of its own, so that the calls chained to it guard it alone. */
function endpoint(router: Router, call: Call, methods: string[], handler?: Value): Router {
  const path = call.argument(0, "pattern");
  return call.route(call.group(router), { methods, path, handler });
}

/** Whether a function sets up a branch of the application, with endpoints below its path. */
function hasEndpoints(branch: Value | undefined): boolean {
  let found = false;
  walk(branch?.kind === "function" ? branch.func.body : [], (node) => {
    found ||= node.kind === "call" && lastName(node) === "UseEndpoints";
  });
  return found;
}

function minimalApi(router: Router, call: Call): Value | undefined {
  const { name, args } = call;
  if (name === "MapGroup") return call.group(router, call.argument(0, "prefix"));
  if (name === "MapMethods") {
    // `HttpMethod.Get.Method` is the text of that method.
    const given = itemsOf(call.argument(1, "httpMethods"))
      .map((it) =>
        isOpaque(it) ? text(/^.*HttpMethods?\.(\w+)/.exec(it.name ?? "")?.[1] ?? "") : it
      );
    return endpoint(router, call, methodsIn(list(given)), call.argument(2, "handler"));
  }
  if (name === "UseEndpoints") return call.invoke(args[0], router);
  if (name === "Map" && hasEndpoints(args[1])) {
    return call.invoke(args[1], call.group(router, args[0]));
  }
  if (name === "MapFallback" && args.length > 1) return endpoint(router, call, [ANY], args[1]);
  if (READY_MADE.includes(name)) return endpoint(router, call, [ANY]);
  if (GUARDS.test(name)) return call.use(router, [call.itself], { role: "guard" });
  if (name === "AddEndpointFilter") return call.use(router, [...typeArgumentsOf(call), ...args]);
  const method = name === "Map" ? ANY : name.startsWith("Map") && methodNamed(name.slice(3));
  return method ? endpoint(router, call, [method], call.argument(1, "handler")) : undefined;
}

/**
 * ASP.NET Core: minimal APIs, and controllers routed by attributes or by convention.
 *
 * It follows tokens, areas, base classes, a project's own route attributes, groups and extension
 * methods.
 */
export function aspNet(): Framework {
  let extensions: ((name: string) => Closure[]) | undefined;
  let fallbacks: ReturnType<typeof fallbacksOf> | undefined;
  const framework: Framework = {
    joining: "trimmed",
    files: /Controller(?:\.\w+)*\.cs$/,
    signs: [
      ...verbSigns((method) => `Map${capitalised(method)}`),
      ...HTTP_METHODS.map((method) => `@Http${capitalised(method)}`),
      ...[
        "@Route",
        "@ApiController",
        "@AcceptVerbs",
        "MapMethods/3",
        "MapGroup/1",
        "UseEndpoints/1",
      ],
      ...[...READY_MADE, ...CONVENTIONS].map((name) => `${name}/0`),
      ...["IEndpointRouteBuilder", "RouteGroupBuilder", "WebApplication", "AuthorizeFilter"],
      ...["RouteTokenTransformerConvention", "FallbackPolicy", "SetFallbackPolicy/1"],
    ],
    routerOfType(type) {
      if (!BUILDERS.test(type)) return undefined;
      return new Router(framework, type === "RouteGroupBuilder" ? "part" : "either");
    },
    callRouter(router, call) {
      if (CONVENTIONS.includes(call.name)) return controllers.addConvention(call);
      extensions ??= extensionsOf(call.program);
      // A project's own `MapGet` may take its arguments in another order, and then call the real one.
      const isStandard = MAPPERS.has(call.name)
        ? call.args[0]?.kind !== "function"
        : call.name === "Map" && call.args[0]?.kind === "text";
      const [own] = isStandard ? [] : extensions(call.name);
      return own ? call.invoke(own, router, ...call.args) : minimalApi(router, call);
    },
    callUnknown(call) {
      if (call.name === "base") return controllers.callBase(call);
      if (call.name === "RouteTokenTransformerConvention") controllers.slugifies = true;
      if (call.name === "Add" && wordOf(call.receiver) === "Filters") {
        call.use(controllers.root, call.args);
        return UNKNOWN;
      }
      const isMapping = call.receiver && (MAPPERS.has(call.name) ||
        (call.name === "Map" &&
          (call.args[1]?.kind === "function"
            ? wordOf(call.receiver) === "app" || stringOf(call.args[0])?.startsWith("/")
            : wordOf(call.receiver) === "app" && call.args[0]?.kind === "text")));
      return isMapping ? framework.callRouter?.(new Router(framework, "app"), call) : undefined;
    },
    listedIn: filterIn,
    middlewareFor: ({ route }, program) =>
      (fallbacks ??= fallbacksOf(program))
        .filter(({ folder }) => route.site.scope.file.path.startsWith(folder)).map(({ guard }) =>
          guard
        ),
    finish(program) {
      const partsByName = Map.groupBy(program.classes.all, fullNameOf);
      for (const type of program.classes.concrete) {
        controllers.declare(program, type, partsByName.get(fullNameOf(type)) ?? []);
      }
    },
  };
  const controllers: Controllers = new Controllers(new Router(framework, "app"));
  return framework;
}
