import { posix } from "node:path";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import { itemsOf, list, stringOf, text, type Value } from "../code/routes/values.ts";
import { exportsAt } from "./_files.ts";
import type { Framework } from "./framework.ts";

const HELPERS = /^@(?:react-router\/dev\/routes|remix-run\/route-config)\./;
const IN_ROUTES_FOLDER = /^((?:.*\/)?app)\/routes\/(.+)\.[jt]sx?$/;
/** Files that lie beside route modules without being any. */
const BESIDE_ROUTES = /\.(?:server|client)$|(?:^|\/)(?:\+|__)/;

/** The path that a file's name gives, by React Router's convention and those that add folders. */
function pathOfFile(name: string): string {
  const plain = name.replace(/\/(?:route|index|_layout)$|^index$/, "").replaceAll("+/", "/");
  const segments = plain.match(/(?:\[[^\]]*\]|[^./[])+/g) ?? [];
  return "/" +
    segments.filter((segment) => !segment.startsWith("_")).map((segment) =>
      segment.replace(/_$/, "").replace(/^\((.*)\)$/, "$1?").replace(/^\$$/, "*").replace(
        /^\$/,
        ":",
      )
        .replace(/\[([^\]]*)\]/g, "$1")
    ).join("/");
}

/** Declares a module's `loader` and `action`, behind its `middleware`. */
function declare(program: Program, file: string, router: Router, path?: Value): void {
  const exported = exportsAt(program, file);
  const middleware = exported.get("middleware") ?? exported.get("unstable_middleware");
  middleware?.call.use(router, [middleware.value]);
  for (const [name, method] of [["loader", "GET"], ["action", "POST"]]) {
    const { value: handler, call } = exported.get(name) ?? {};
    call?.route(router, { methods: [method], path, handler });
  }
}

/** The route modules of React Router and Remix, from `routes.ts` or else from their files' names. */
export function reactRouter(): Framework {
  const configured: { file: string; router: Router }[] = [];

  /** `route(path, file, children)`, `layout(file, children)`, `index(file)`, `prefix(path, children)`. */
  function entry(call: Call): Router {
    const hasPath = call.word === "route" || call.word === "prefix";
    const [module, ...rest] = call.args.slice(hasPath ? 1 : 0);
    const outer = new Router(framework, "app");
    const router = call.group(
      outer,
      hasPath && call.args[0].kind === "text" ? call.args[0] : undefined,
    );
    const file = stringOf(module);
    const app = /^(?:.*\/)?app(?=\/)/.exec(call.path)?.[0] ?? posix.dirname(call.path);
    if (file !== undefined) configured.push({ file: posix.join(app, file), router });
    call.mount(router, list([module, ...rest].flatMap(itemsOf)));
    return outer;
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: ["RouteConfig", "layout/2"],
    files: /(?:^|\/)app\/routes(?:\/|\.[jt]s$)/,
    callLibrary: (call) =>
      HELPERS.test(call.name) && /^(?:route|index|layout|prefix)$/.test(call.word) &&
        call.args.length > 0
        ? entry(call)
        : undefined,
    finish(program) {
      for (const { file, router } of configured) declare(program, file, router);
      const listed = new Set(configured.map(({ file }) => file));
      for (const file of program.sources.entries) {
        const [, app, name] = IN_ROUTES_FOLDER.exec(file) ?? [];
        if (!app || listed.has(file) || BESIDE_ROUTES.test(name)) continue;
        // Other frameworks have such a folder too, but no root module beside it.
        if (!program.sources.paths.some((it) => it.startsWith(`${app}/root.`))) continue;
        declare(program, file, new Router(framework, "app"), text(pathOfFile(name)));
      }
    },
  };
  return framework;
}
