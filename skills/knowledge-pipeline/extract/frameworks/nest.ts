import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  type Closure,
  fieldOf,
  itemsOf,
  joined,
  list,
  object,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { use } from "./_connect.ts";
import { ANY, below, methodNamed, namesFrom, nearestTo } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const ROUTE_DECORATORS = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options", "All", "Sse"];
const ROUTE_DECORATOR = new RegExp(`^(?:${ROUTE_DECORATORS.join("|")})$`);
/** The field in which the argument of `RouterModule.register` is kept. */
const ROUTES = "router module";

/** What an application's start-up code has set. */
interface Application {
  file: string;
  module?: Value;
  prefix?: Call;
  versioning?: Call;
  middleware?: Middleware[];
}

/** The decorators of NestJS on a class or method that have one of some names. */
function decorator(
  program: Program,
  target: Class | Closure,
  word: RegExp,
): Call[] {
  return program.calls.annotationsOf(target)
    .filter((call) => call.name.startsWith("@nestjs/") && word.test(call.word));
}

/** Which module declares each controller, which modules each imports, and their router paths. */
class ModuleGraph {
  readonly owners = new Map<Value, Value[]>();
  /** The guards that each module puts before every route. */
  readonly guards = new Map<Value, Middleware[]>();
  readonly #imports = new Map<Value, Value[]>();
  readonly #paths = new Map<Value, Text[]>();

  constructor(program: Program) {
    for (const module of program.classes.all) {
      const call = decorator(program, module, /^Module$/).at(0);
      const options = call?.args[0];
      for (const controller of itemsOf(fieldOf(options, "controllers"))) {
        this.owners.set(controller, [...this.owners.get(controller) ?? [], module]);
      }
      const guards = itemsOf(fieldOf(options, "providers"))
        .filter((provider) => wordOf(fieldOf(provider, "provide")) === "APP_GUARD")
        .map((provider) => fieldOf(provider, "useClass") ?? fieldOf(provider, "useExisting"));
      this.guards.set(module, call?.middleware(guards, { role: "guard" }) ?? []);
      const imports = itemsOf(fieldOf(options, "imports"));
      this.#imports.set(module, imports.map((each) => fieldOf(each, "module") ?? each));
      for (const each of imports) this.#addPaths(fieldOf(each, ROUTES), text(""));
    }
  }

  pathsOf(controller: Class): Text[] {
    return this.owners.get(controller)?.flatMap((module) => this.#paths.get(module) ?? text("")) ??
      [text("")];
  }

  reachableFrom(root: Value | undefined): Set<Value> {
    const reached = new Set(itemsOf(root));
    for (const module of reached) {
      for (const each of this.#imports.get(module) ?? []) reached.add(each);
    }
    return reached;
  }

  #addPaths(routes: Value | undefined, base: Text): void {
    for (const route of itemsOf(routes)) {
      const path = joined([base, fieldOf(route, "path") ?? text("")], "/");
      const module = fieldOf(route, "module") ?? route;
      this.#paths.set(module, [...this.#paths.get(module) ?? [], path]);
      this.#addPaths(fieldOf(route, "children"), path);
    }
  }
}

/** What `ConfigService` gives for a key such as `app.prefix`, by the `registerAs` calls. */
function setting(call: Call, key: string, namespaces: readonly Call[]): Value | undefined {
  const [namespace, ...fields] = key.split(".");
  const candidates = namespaces.filter(({ args }) => stringOf(args[0]) === namespace);
  const declared = nearestTo(call.path, candidates, ({ path }) => path);
  const value = fields.reduce<Value | undefined>(fieldOf, declared?.invoke(declared.args[1]));
  return [value, call.args[1]].find((each) => each?.kind === "text");
}

/** The middleware of `consumer.apply(...).exclude(...).forRoutes(...)` that covers a controller. */
function applied([apply, ...calls]: Call[], controller: Class, prefix: Text): Middleware[] {
  const argsOf = (name: string): Value[] =>
    calls.filter((it) => it.name === name).flatMap((it) => it.args);
  const pattern = (target: Value, exact: boolean): Text =>
    below(segments(prefix, fieldOf(target, "path") ?? target), { exact });
  const except = argsOf("exclude").map((target) => pattern(target, true));
  return argsOf("forRoutes").flatMap((target) => {
    if (target.kind === "class") {
      return target === controller ? apply.middleware(apply.args, { except }) : [];
    }
    const methods = [methodNamed(wordOf(fieldOf(target, "method"))) ?? ANY];
    return apply.middleware(apply.args, { paths: [pattern(target, false)], except, methods });
  });
}

function segments(...parts: Value[]): Text {
  const { text: path, via } = joined(parts, "/");
  return text(`/${path.split("/").filter(Boolean).join("/")}`, via);
}

function versionSegments({ versioning }: Application, declared: Value | undefined): Text[] {
  const options = versioning?.args[0];
  const type = fieldOf(options, "type");
  if (!versioning || (type && wordOf(type) !== "URI")) return [text("")];
  const prefix = stringOf(fieldOf(options, "prefix")) ?? "v";
  const versions = itemsOf(declared ?? fieldOf(options, "defaultVersion")).map((version) =>
    wordOf(version) === "VERSION_NEUTRAL"
      ? text("")
      : joined([text(prefix === "false" ? "" : prefix, [versioning.site.scope.file.path]), version])
  );
  return versions.length > 0 ? versions : [text("")];
}

function globalPrefix({ prefix }: Application, method: string, path: string): Text {
  if (!prefix) return text("");
  const isExcluded = itemsOf(fieldOf(prefix.args[1], "exclude")).some((entry) => {
    const only = methodNamed(wordOf(fieldOf(entry, "method"))) ?? ANY;
    const excluded = fieldOf(entry, "path") ?? entry;
    if (excluded.kind !== "text" || (only !== ANY && only !== method)) return false;
    const [start, wildcard] = segments(excluded).text.split(/(\(\.\*\)|\{?\/?\*)/);
    return wildcard ? path.startsWith(start) : path === start;
  });
  const { text: written, via } = asText(prefix.args[0]);
  return text(isExcluded ? "" : written, [...via, prefix.site.scope.file.path]);
}

/**
 * NestJS.
 *
 * It follows controllers and their bases, `setGlobalPrefix` with `exclude`, URI versions,
 * `RouterModule`, `registerAs` settings.
 */
export function nest(): Framework {
  const applications = new Map<Router, Application>();
  const namespaces: Call[] = [];
  /** The calls that follow each `consumer.apply(...)`, itself first. */
  const consumed = new Map<Router, Call[]>();

  function applicationOf(router: Router, { site }: Call): Application {
    const application = applications.get(router) ??
      { file: site.scope.file.path, middleware: router.middleware };
    applications.set(router, application);
    return application;
  }

  function declare(
    program: Program,
    controller: Class,
    served: { by: Application; at: Text[]; guards: Middleware[] },
  ): void {
    const [options] = decorator(program, controller, /^Controller$/)[0].args;
    const own = options?.kind === "object" ? fieldOf(options, "path") : options;
    const bases = served.at.flatMap((at) =>
      itemsOf(own ?? text("")).map((path) => segments(at, path))
    );
    const router = new Router(framework, "app");
    const prefix = asText(served.by.prefix?.args[0]);
    router.middleware.push(
      ...[...consumed.values()].flatMap((calls) => applied(calls, controller, prefix)),
      ...served.by.middleware ?? [],
      ...served.guards,
    );
    for (const [declared] of program.classes.inheritedMethods(controller)) {
      const handler = { ...declared, self: controller };
      const version = decorator(program, handler, /^Version$/)[0]?.args[0] ??
        fieldOf(options, "version");
      for (const call of decorator(program, handler, ROUTE_DECORATOR)) {
        const method = methodNamed(call.word) ?? "GET";
        const paths = bases.flatMap((base) =>
          itemsOf(call.args[0] ?? text("")).flatMap((last) => {
            const path = segments(base, last);
            const prefix = globalPrefix(served.by, method, path.text);
            return versionSegments(served.by, version).map((each) => segments(prefix, each, path));
          })
        );
        call.route(router, { methods: [method], path: list(paths), handler });
      }
    }
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: [
      "NestFactory",
      "@Controller",
      "@Module",
      "MiddlewareConsumer",
      "registerAs/2",
      "setGlobalPrefix/1",
      "enableVersioning/0",
    ],
    listedIn: (it) =>
      it.word === "UseGuards" ? it.middleware(it.args, { role: "guard" }) : undefined,
    packages: /^@nestjs\//,
    usualNames: {
      ...namesFrom("@nestjs/common", ["Controller", "Module", ...ROUTE_DECORATORS]),
      NestFactory: "@nestjs/core.NestFactory",
    },
    callLibrary(call) {
      if (/RouterModule\.(?:register|forRoutes)$/.test(call.name) && call.args[0]) {
        return object([[ROUTES, call.args[0]]]);
      }
      if (call.name === "@nestjs/config.registerAs") namespaces.push(call);
      const key = /^@nestjs\/.*\.get(?:OrThrow)?$/.test(call.name) && stringOf(call.args[0]);
      if (key) {
        // Start-up code may run before the files that declare its settings have been read.
        const { sources, modules } = call.program;
        for (const path of sources.entries) if (/config/i.test(path)) modules.load(path);
        return setting(call, key, namespaces);
      }
      if (call.name === "@nestjs/common.forwardRef") return call.invoke(call.args[0]);
      if (call.name !== "@nestjs/core.NestFactory.create") return undefined;
      // It holds settings and no routes, so one application cannot stand for another.
      const router = new Router(framework, "part");
      applicationOf(router, call).module = call.args[0];
      return router;
    },
    routerOfType: (type) =>
      /^@nestjs\/.*(?:Nest\w*Application|MiddlewareConsumer)$/.test(type)
        ? new Router(framework, "part")
        : undefined,
    callRouter(router, call) {
      if (call.name === "apply") {
        const chain = new Router(framework, "part");
        consumed.set(chain, [call]);
        return chain;
      }
      if (consumed.get(router)?.push(call)) return router;
      if (call.name === "useGlobalGuards") call.use(router, call.args, { role: "guard" });
      if (call.name === "use") use(router, call);
      if (call.name === "setGlobalPrefix") applicationOf(router, call).prefix = call;
      if (call.name === "enableVersioning") applicationOf(router, call).versioning = call;
      return call.name.startsWith("get")
        ? { kind: "library", name: `@nestjs/core.${call.name}()` }
        : UNKNOWN;
    },
    finish(program) {
      const controllers = program.classes.all
        .filter((each) => decorator(program, each, /^Controller$/).length > 0);
      if (controllers.length === 0) return;
      const graph = new ModuleGraph(program);
      const settingsOf = ({ prefix, versioning }: Application): Call[] =>
        [prefix ?? [], versioning ?? []].flat();
      const standing = [...applications.values()]
        .filter((each) => settingsOf(each).every(({ site }) => site.scope.counts))
        .sort((a, b) => settingsOf(b).length - settingsOf(a).length)
        .map((each) => ({ ...each, modules: graph.reachableFrom(each.module) }));
      for (const controller of controllers) {
        const owners = graph.owners.get(controller) ?? [];
        const serving = standing.filter(({ modules }) =>
          owners.some((owner) => modules.has(owner))
        );
        const { path } = controller.scope.file;
        const by = nearestTo(path, serving.length > 0 ? serving : standing, ({ file }) => file);
        const guards = [...by?.modules.size ? by.modules : graph.guards.keys()]
          .flatMap((module) => graph.guards.get(module) ?? []);
        declare(program, controller, {
          by: by ?? { file: path },
          at: graph.pathsOf(controller),
          guards,
        });
      }
    },
  };
  return framework;
}
