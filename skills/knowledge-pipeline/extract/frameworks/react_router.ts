import { posix } from "node:path";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import {
  itemsOf,
  list,
  makingOf,
  object,
  stringOf,
  text,
  type Value,
} from "../code/routes/values.ts";
import { exportsAt } from "./_files.ts";
import type { Framework } from "./framework.ts";

const HELPERS = /^@(?:react-router\/dev\/routes|remix-run\/route-config)\./;
const CONFIG = /(?:^|\/)app\/routes\.[jt]s$/;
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

/** Declares a module's page or `loader`, and its `action`, behind its `middleware`. */
function declare(program: Program, file: string, router: Router, hasPath: boolean): void {
  const exported = exportsAt(program, file);
  const middleware = exported.get("middleware") ?? exported.get("unstable_middleware");
  middleware?.call.use(router, [middleware.value]);
  const loader = exported.get("loader");
  // A layout has no address of its own, and its loader runs for the routes inside it.
  if (!hasPath) {
    const alias = posix.basename(file).replace(/\.\w+$/, "");
    if (loader?.value.kind === "function") loader.call.use(router, [{ ...loader.value, alias }]);
    return;
  }
  (loader ?? exported.get("default"))?.call
    .route(router, { methods: ["GET"], handler: loader?.value });
  const action = exported.get("action");
  action?.call.route(router, { methods: ["POST"], handler: action.value });
}

/** What `route(path, file, children)`, `layout(file, children)`, `index(file)` or `prefix` gives. */
function entryOf({ word, args, receiver, callee }: Call): Value {
  const hasPath = word === "route" || word === "prefix";
  const [file, ...rest] = args.slice(hasPath ? 1 : 0);
  const [folder] = (makingOf(receiver) ?? makingOf(callee))?.args ?? [];
  const within = stringOf(folder)?.replace(/^(?:.*\/)?app(?:\/|$)/, "") ?? "";
  const entry = object([["children", list([file, ...rest].flatMap(itemsOf))]]);
  if (hasPath && args[0].kind === "text") entry.fields.set("path", args[0]);
  if (word === "index") entry.fields.set("index", text("true"));
  if (file?.kind === "text") entry.fields.set("file", text(posix.join(within, file.text)));
  return word === "prefix" ? list([entry]) : entry;
}

/** The route modules of React Router and Remix, from `routes.ts` or else from their files' names. */
export function reactRouter(): Framework {
  /** Each entry that a helper made, since the list that holds it may be lost to tracing. */
  const made = new Map<Value, Call>();

  /** Declares the entries of `routes.ts`, and gives the files that they name. */
  function declareListed(program: Program): Set<string> {
    const [files, seen] = [new Set<string>(), new Set<Value>()];
    function visit(entry: Value, parent: Router, call: Call): void {
      if (entry.kind !== "object" || seen.has(entry)) return;
      seen.add(entry);
      const [path, file] = [entry.fields.get("path"), stringOf(entry.fields.get("file"))];
      const router = call.group(parent, path);
      if (file !== undefined) {
        const app = /^(?:.*\/)?app(?=\/)/.exec(call.path)?.[0] ?? posix.dirname(call.path);
        files.add(posix.join(app, file));
        declare(program, posix.join(app, file), router, !!path || entry.fields.has("index"));
      }
      for (const child of itemsOf(entry.fields.get("children"))) visit(child, router, call);
    }
    const exported = program.sources.entries.filter((it) => CONFIG.test(it))
      .flatMap((it) => exportsAt(program, it).get("default") ?? [])
      .map(({ value, call }): [Value, Call] => [value, call]);
    // An entry is made after those inside it.
    for (const [value, call] of [...exported, ...[...made].reverse()]) {
      for (const entry of itemsOf(value)) visit(entry, new Router(framework, "app"), call);
    }
    return files;
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: ["RouteConfig", "layout/2"],
    files: /(?:^|\/)app\/routes(?:\/|\.[jt]s$)/,
    callLibrary(call) {
      const isHelper = HELPERS.test(call.name) && /^(?:route|index|layout|prefix)$/.test(call.word);
      if (!isHelper || call.args.length === 0) return undefined;
      const entry = entryOf(call);
      made.set(entry, call);
      return entry;
    },
    finish(program) {
      const listed = declareListed(program);
      const modules = program.sources.entries.flatMap((file) => {
        const [, app, name] = IN_ROUTES_FOLDER.exec(file) ?? [];
        return app && !listed.has(file) && !BESIDE_ROUTES.test(name) ? { file, app, name } : [];
      });
      for (const [app, own] of Map.groupBy(modules, ({ app }) => app)) {
        // Other frameworks have such a folder too, but no loaders and no root module beside it.
        const isOurs = own.some(({ file }) => exportsAt(program, file).has("loader")) ||
          program.sources.paths.some((it) => it.startsWith(`${app}/root.`));
        // Where all routes are listed, what else lies there is a component.
        const isByName = /[fF]latRoutes|autoRoutes/.test(
          ["ts", "js"].map((it) => program.sources.readText(`${app}/routes.${it}`)).join(),
        ) || ![...listed].some((it) => it.startsWith(`${app}/`));
        for (const { file, name } of isOurs && isByName ? own : []) {
          // What lies in the folder of a `route` module is its components.
          const home = `${name.split("/")[0]}/route`;
          if (name !== home && name.includes("/") && own.some((it) => it.name === home)) continue;
          const router = Object.assign(new Router(framework, "app"), {
            prefix: text(pathOfFile(name)),
          });
          declare(program, file, router, !/(?:^|[./])_(?!index\b)[^./]*(?:\/route)?$/.test(name));
        }
      }
    },
  };
  return framework;
}
