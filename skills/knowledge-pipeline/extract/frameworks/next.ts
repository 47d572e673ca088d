import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import { asText, fieldOf, itemsOf, type Text, text } from "../code/routes/values.ts";
import { exportsAt } from "./_files.ts";
import { ANY, below, HTTP_METHODS } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const ROUTE_FILE = /(?:^|\/)app((?:\/[^/]+)*)\/route\.[cm]?[jt]sx?$/;
const API_PAGE = /(?:^|\/)pages(\/api\/.+)\.[cm]?[jt]sx?$/;
const CONFIGURATION = /(?:^|\/)next\.config\.\w+$/;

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
      exports: HTTP_METHODS.map((method) => [method, method]),
    };
  }
  const page = API_PAGE.exec(file)?.[1].replace(/\/index$/, "");
  if (page === undefined) return undefined;
  return { path: page, exports: [[ANY, "default"]] };
}

function declare(program: Program, file: string, router: Router): void {
  const { path = "", exports = [] } = servedBy(file) ?? {};
  const exported = exportsAt(program, file);
  for (const [method, name] of exports) {
    const { value: handler, call } = exported.get(name) ?? {};
    // Other frameworks keep API clients under the same folder names.
    if (method === ANY && handler?.kind === "object" && !handler.madeBy) continue;
    call?.route(router, { methods: [method], path: text(path), handler });
  }
}

/** The configuration is often exported through wrappers, so any top-level object may be it. */
function basePathIn({ modules }: Program, configuration: string): Text {
  const slots = [...modules.start(configuration)?.slots.values() ?? []];
  return asText(slots.map(({ value }) => fieldOf(value, "basePath")).find(Boolean));
}

/** The middleware file of the application in `folder`, with the paths that its matcher names. */
function middlewareIn(program: Program, folder: string): Middleware[] {
  const file = program.sources.paths.find((path) =>
    path.startsWith(folder) &&
    /^(?:src\/)?(?:middleware|proxy)\.[jt]s$/.test(path.slice(folder.length))
  );
  const exported = file ? exportsAt(program, file) : undefined;
  const found = exported?.get("middleware") ?? exported?.get("proxy") ?? exported?.get("default");
  const matcher = fieldOf(exported?.get("config")?.value, "matcher") ?? text("/*");
  return itemsOf(matcher).flatMap((pattern) => {
    const except = /^\/\(\(\?!([^)]*)/.exec(asText(pattern).text)?.[1].split("|")
      .map((start) => below(text(start)));
    const paths = except ? undefined : [below(pattern, { exact: true })];
    return found?.call.middleware([found.value], { paths, except }) ?? [];
  });
}

/**
 * Next.js, whose routes are files.
 *
 * It follows `app/…/route.*` with groups and private folders, `pages/api` (as `ANY`), `basePath`.
 */
export function next(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    files:
      /(?:^|\/)(?:app\/(?:.*\/)?route\.[cm]?[jt]sx?$|pages\/api\/|(?:next\.config|middleware|proxy)\.[cm]?[jt]s$)/,
    finish(program) {
      const served = program.sources.entries.filter(servedBy);
      if (served.length === 0) return;
      const configurations = program.sources.paths.filter((path) => CONFIGURATION.test(path));
      const applications = Map.groupBy(
        served,
        (file) => configurations.findLast((path) => file.startsWith(path.replace(/[^/]+$/, ""))),
      );
      for (const [configuration, files] of applications) {
        const router = new Router(framework, "app");
        if (configuration) router.prefix = basePathIn(program, configuration);
        router.middleware.push(
          ...middlewareIn(program, configuration?.replace(/[^/]+$/, "") ?? ""),
        );
        for (const file of files) declare(program, file, router);
      }
    },
  };
  return framework;
}
