import type { Call } from "../code/routes/call.ts";
import type { Endpoint } from "../code/routes/endpoints.ts";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router, type Site } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  type Closure,
  itemsOf,
  list,
  stringOf,
  text,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { checksIn } from "./_checks.ts";
import { ANY, methodNamed, methodsIn, nearestTo } from "./_methods.ts";
import {
  type AccessRule,
  Configuration,
  type Entry,
  type Imported,
  loadYaml,
  NOT_IMPORTED,
} from "./_symfony_config.ts";
import { phpClassNamed } from "./_php.ts";
import type { Framework } from "./framework.ts";

const KERNEL = /(?<=^|\/)(?:src\/Kernel|app\/AppKernel)\.php$/;
const CONTROLLER = /(?<=^|\/)src\/Controller\/.*\.php$/;
const GUARDS = /^(?:IsGranted|Security|IsCsrfTokenValid)$/;
const AUTHORIZES = /^denyAccessUnlessGranted$/;
const OPEN_TO_ALL = /^(?:PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY)$/;

/** A route before the prefixes of its imports. */
interface Declared {
  site: Site;
  name: string;
  paths: string[];
  methods?: string[];
  handler?: Closure;
}

/** `#[Route]`, or FOSRestBundle's `#[Get]` and its like. */
function isRoute({ word, name }: Call): boolean {
  return word === "Route" || (name.startsWith("FOS.") && methodNamed(word) !== undefined);
}

/** One path, or one for each locale. */
function pathsOf(route: Call | undefined): string[] {
  const given = route?.argument(0, "path");
  return (given?.kind === "object" ? [...given.fields.values()] : [given])
    .map((it) => asText(it).text);
}

/** `"GET"`, `"GET|POST"` or `Request::METHOD_GET`. */
function methodsOf(given: Value[]): string[] {
  const words = given.flatMap(itemsOf).map((it) => wordOf(it)?.replace(/^METHOD_/, "") ?? "");
  return methodsIn(list(words.flatMap((it) => it.split("|")).map((it) => text(it))));
}

function routesOf({ classes, calls }: Program, controller: Class): Declared[] {
  const onClass = calls.annotationsOf(controller).filter(isRoute);
  const methods = classes.inheritedMethods(controller).map(([it]) => ({ ...it, self: controller }));
  const written = methods.flatMap((handler) =>
    calls.annotationsOf(handler).filter(isRoute).map((call) => ({ call, handler }))
  );
  const invoked = methods.find(({ name }) => name === "__invoke");
  const isWhole = written.length === 0 && invoked !== undefined;
  const shared = isWhole ? undefined : onClass.at(0);
  const routes = isWhole ? onClass.map((call) => ({ call, handler: invoked })) : written;
  return routes.map(({ call, handler }, index) => {
    const apart = calls.annotationsOf(handler).find(({ word }) => word === "Method")?.args[0];
    const listed = [shared?.named.get("methods"), call.named.get("methods") ?? apart]
      .flatMap(itemsOf);
    const verb = methodNamed(call.word);
    const name = stringOf(call.argument(1, "name"));
    return {
      site: call.site,
      handler,
      name: name === undefined
        ? `${controller.scope.file.path} ${index}`
        : asText(shared?.argument(1, "name")).text + name,
      paths: pathsOf(shared).flatMap((prefix) => pathsOf(call).map((path) => prefix + path)),
      methods: verb ? [verb] : listed.length > 0 ? methodsOf(listed) : undefined,
    };
  });
}

function routesIn(program: Program, entry: Entry, controllers: Class[]): Declared[] {
  if ("covers" in entry) {
    return controllers.filter(({ scope }) => entry.covers(scope.file.path))
      .flatMap((it) => routesOf(program, it));
  }
  const [name = "", method = "__invoke"] = entry.controller?.split("::") ?? [];
  const controller = phpClassNamed(program, { from: entry.site.scope.file.path, name });
  const found = controller && program.classes.member(controller, method);
  return [{ ...entry, handler: found?.kind === "function" ? found : undefined }];
}

/** Declares an application's routes. Of two with one name, the later is served. */
function declare(program: Program, entries: Entry[], router: Router): void {
  const controllers = program.classes.concrete;
  const named = new Map<string, [Declared, Imported]>();
  for (const entry of entries) {
    for (const route of routesIn(program, entry, controllers)) {
      named.set(entry.imported.namePrefix + route.name, [route, entry.imported]);
    }
  }
  for (const [{ site, paths, methods, handler }, imported] of named.values()) {
    const middleware = handler ? checksIn(program, handler, AUTHORIZES) : [];
    const own = paths.map((it) => `/${it.replace(/^\/+/, "")}`)
      .map((it) => it === "/" && imported.dropsRootSlash ? "" : it);
    for (const path of imported.prefixes.flatMap((prefix) => own.map((it) => prefix + it))) {
      program.routes.push({
        router,
        methods: imported.methods ?? methods ?? [ANY],
        path: text(path, imported.via),
        site,
        position: 0,
        handler,
        middleware,
      });
    }
  }
}

/** The first rule of `access_control` that fits. */
function accessTo({ method, path }: Endpoint, rules: readonly AccessRule[]): Middleware[] {
  const spellings = [path.text, path.text.replace("{_locale}", "en")];
  const rule = rules.find(({ pattern, methods }) =>
    (methods?.includes(method) ?? true) && spellings.some((it) => pattern.test(it))
  );
  if (!rule || rule.demands.length === 0 || rule.demands.some((it) => OPEN_TO_ALL.test(it))) {
    return [];
  }
  const madeBy = { name: "access_control", args: rule.demands.toSorted().map((it) => text(it)) };
  const value: Value = { kind: "library", name: madeBy.name, madeBy };
  return [{ value, site: rule.site, role: "guard" }];
}

/**
 * Symfony: attributes on controllers, and the YAML that imports them or declares routes itself.
 *
 * It follows attributes, annotations, YAML and `$routes->add()`, with the prefixes of imports. Its guards are `IsGranted`,
 * `denyAccessUnlessGranted` and `access_control`.
 */
export function symfony(): Framework {
  const accessRules = new Map<Router, AccessRule[]>();
  /** The methods of each route that PHP adds. They follow it in its chain. */
  const added = new Map<Router, string[]>();
  const framework: Framework = {
    joining: "literal",
    signs: [
      ...["Route", "Get", "Post", "Put", "Patch", "Delete"].map((it) => `@${it}`),
      "RoutingConfigurator",
    ],
    files: new RegExp(`${KERNEL.source}|${CONTROLLER.source}`),
    routerOfType: (type) =>
      type.endsWith(".RoutingConfigurator") ? new Router(framework, "app") : undefined,
    callRouter(router, call) {
      const [first, path] = call.args;
      if (call.name === "prefix") router.prefix = asText(first);
      if (call.name === "methods") added.get(router)?.splice(0, Infinity, ...methodsOf([first]));
      if (call.name === "collection" || call.name === "import") return call.group(router);
      if (call.name !== "add" || !path) return router;
      const [route, methods] = [call.group(added.has(router) ? router.mounts[0].parent : router), [
        ANY,
      ]];
      added.set(route, methods);
      return call.route(route, {
        methods,
        path: path.kind === "object" ? list([...path.fields.values()]) : path,
      });
    },
    settingsFiles: /(?:^|\/)config\/(?:.*rout(?:es|ing).*|(?:packages\/)?security)\.ya?ml$/,
    load: loadYaml,
    listedIn: (call) =>
      GUARDS.test(call.word) ? call.middleware([call.itself], { role: "guard" }) : undefined,
    middlewareFor: (endpoint) => accessTo(endpoint, accessRules.get(endpoint.route.router) ?? []),
    finish(program) {
      const rootsBy = (mark: RegExp): string[] =>
        program.sources.entries.filter((it) => mark.test(it)).map((it) => it.replace(mark, ""));
      const roots = [...new Set([KERNEL, CONTROLLER].map(rootsBy).find((it) => it.length > 0))];
      for (const root of roots.length > 0 ? roots : [""]) {
        const [configuration, router] = [
          new Configuration(program, root),
          new Router(framework, "app"),
        ];
        const entries = configuration.entries();
        // Without YAML that imports them, as in a bundle, controllers have their own paths.
        const covers = (path: string): boolean =>
          roots.length === 0 || nearestTo(path, roots, (it) => it) === root;
        const isImported = program.unreadable.length > 0 ||
          program.classes.concrete.some(({ scope }) =>
            entries.some((it) => "covers" in it && it.covers(scope.file.path))
          );
        const all = isImported ? entries : [{ imported: NOT_IMPORTED, covers }, ...entries];
        declare(program, all, router);
        accessRules.set(router, configuration.accessRules());
      }
    },
  };
  return framework;
}
