import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import { Router } from "../code/routes/program/router.ts";
import { stillCounts } from "../code/routes/program/scope.ts";
import {
  asText,
  type Class,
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
} from "../code/routes/program/values.ts";
import { ANY, methodNamed, namesFrom, nearestTo } from "./_methods.ts";
import { decorator, ModuleGraph, ROUTES } from "./_nest_modules.ts";
import { NestSettings } from "./_nest_settings.ts";
import type { Framework } from "./framework.ts";

const ROUTE_DECORATORS = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options", "All", "Sse"];
const ROUTE_DECORATOR = new RegExp(`^(?:${ROUTE_DECORATORS.join("|")})$`);

/** What an application's start-up code has set. */
interface Application {
  file: string;
  module?: Value;
  prefix?: Call;
  versioning?: Call;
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

/** NestJS. */
export function nest(): Framework {
  const applications = new Map<Router, Application>();
  const settings = new NestSettings();

  function applicationOf(router: Router, { site }: Call): Application {
    const application = applications.get(router) ?? { file: site.scope.file.path };
    applications.set(router, application);
    return application;
  }

  function declare(
    program: Program,
    controller: Class,
    served: { by: Application; at: Text[] },
  ): void {
    const [options] = decorator(program, controller, /^Controller$/)[0].args;
    const own = options?.kind === "object" ? fieldOf(options, "path") : options;
    const bases = served.at.flatMap((at) =>
      itemsOf(own ?? text("")).map((path) => segments(at, path))
    );
    const methods = program.classes.ownLineage(controller).flatMap((each) => each.methods);
    for (const [handler] of Map.groupBy(methods, ({ step }) => step.name).values()) {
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
        call.route(new Router(framework, "app"), { methods: [method], path: list(paths), handler });
      }
    }
  }

  const framework: Framework = {
    joining: "trimmed",
    packages: /^@nestjs\//,
    usualNames: {
      ...namesFrom("@nestjs/common", ["Controller", "Module", ...ROUTE_DECORATORS]),
      NestFactory: "@nestjs/core.NestFactory",
    },
    callLibrary(call) {
      if (/RouterModule\.(?:register|forRoutes)$/.test(call.name) && call.args[0]) {
        return object([[ROUTES, call.args[0]]]);
      }
      if (call.name.startsWith("@nestjs/")) {
        const setting = settings.read(call);
        if (setting) return setting;
      }
      if (call.name === "@nestjs/common.forwardRef") return call.invoke(call.args[0]);
      if (call.name !== "@nestjs/core.NestFactory.create") return undefined;
      // It holds settings and no routes, so one application cannot stand for another.
      const router = new Router(framework, "part");
      applicationOf(router, call).module = call.args[0];
      return router;
    },
    routerOfType: (type) =>
      /^@nestjs\/.*Nest\w*Application$/.test(type) ? new Router(framework, "part") : undefined,
    callRouter(router, call) {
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
        .filter((each) => settingsOf(each).every(({ site }) => stillCounts(site.scope.frame.run)))
        .sort((a, b) => settingsOf(b).length - settingsOf(a).length)
        .map((each) => ({ ...each, modules: graph.reachableFrom(each.module) }));
      for (const controller of controllers) {
        const owners = graph.owners.get(controller) ?? [];
        const serving = standing.filter(({ modules }) =>
          owners.some((owner) => modules.has(owner))
        );
        const { path } = controller.scope.file;
        const by = nearestTo(path, serving.length > 0 ? serving : standing, ({ file }) => file);
        declare(program, controller, { by: by ?? { file: path }, at: graph.pathsOf(controller) });
      }
    },
  };
  return framework;
}
