import { exportName, WHOLE_EXPORT } from "../code/routes/notes.ts";
import { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import { Router } from "../code/routes/program/router.ts";
import { asText, fieldOf, type Text, text } from "../code/routes/program/values.ts";
import { ANY, HTTP_METHODS } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const ROUTE_FILE = /(?:^|\/)app((?:\/[^/]+)*)\/route\.[cm]?[jt]sx?$/;
const API_PAGE = /(?:^|\/)pages(\/api\/.+)\.[cm]?[jt]sx?$/;

/** The path of a route file, and the export that serves each method. */
function servedBy(file: string): { path: string; exports: [string, string][] } | undefined {
  // In `apps/app/src/app/x/route.ts`, the first `app` is the name of a package.
  const inner = file.replace(
    /^(?:.*\/)?(?:apps|packages)\/app\/|^.*\/src\/(?=app\/)|^app\/(?=app\/)/,
    "",
  );
  const folders = ROUTE_FILE.exec(inner)?.[1].split("/");
  if (folders) {
    if (folders.some((folder) => folder.startsWith("_"))) return undefined;
    const path = folders.filter((folder) => !/^\(.*\)$|^@/.test(folder)).join("/");
    return {
      path: path.replace(/%5F/gi, "_"),
      exports: HTTP_METHODS.map((method) => [method, exportName(method)]),
    };
  }
  const page = API_PAGE.exec(file)?.[1].replace(/\/index$/, "");
  if (page === undefined) return undefined;
  return { path: page, exports: [[ANY, exportName("default")], [ANY, WHOLE_EXPORT]] };
}

function declare(program: Program, file: string, router: Router): void {
  const served = servedBy(file);
  const scope = served && program.modules.load(file);
  if (!served || !scope) return;
  const reexported = scope.file.wildcards.map((from) => program.modules.import(file, from))
    .flatMap((module) =>
      module.kind === "module" ? [...program.modules.exportsOf(module).keys()] : []
    );
  for (const [method, name] of served.exports) {
    if (!scope.slots.has(name) && !reexported.includes(method)) continue;
    const handler = program.evaluator.own(scope, name);
    // Other frameworks keep API clients under the same folder names.
    if (method === ANY && handler?.kind === "object") continue;
    const isHere = handler?.kind === "function" && handler.scope.file.path === file;
    const site = {
      scope,
      line: isHere ? handler.step.line : scope.slots.get(name)?.declaration?.line ?? 1,
    };
    new Call(program, { name, args: [], site })
      .route(router, { methods: [method], path: text(served.path), handler });
  }
}

/** The configuration is often exported through wrappers, so any top-level object may be it. */
function basePathIn({ modules }: Program, configuration: string): Text {
  const slots = [...modules.load(configuration)?.slots.values() ?? []];
  return asText(slots.map(({ value }) => fieldOf(value, "basePath")).find(Boolean));
}

/** Next.js, whose routes are files. */
export function next(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    finish(program) {
      const { paths } = program.modules;
      const configurations = paths.filter((path) => /(?:^|\/)next\.config\.\w+$/.test(path));
      for (const file of paths.filter(servedBy)) {
        const router = new Router(framework, "app");
        const own = configurations.findLast((path) => file.startsWith(path.replace(/[^/]+$/, "")));
        if (own) router.prefix = basePathIn(program, own);
        declare(program, file, router);
      }
    },
  };
  return framework;
}
