import { posix } from "node:path";
import { ancestors } from "../../../../lib/languages/paths.ts";
import { entryOf, is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import {
  asText,
  isOpaque,
  itemsOf,
  joined,
  list,
  object,
  text,
  UNKNOWN,
  UNRESOLVED,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { LaravelMiddleware } from "./_laravel_middleware.ts";
import { Chain, declareRoutes, REGISTERS } from "./_laravel_routes.ts";
import type { Framework } from "./framework.ts";

const FACADE = /^(?:Illuminate\.Support\.Facades\.)?Route\.(\w+)$/;
const ROUTER_TYPES = /^Illuminate\.(?:Routing\.Router|Contracts\.Routing\.Registrar)$/;
const INCLUDES = /^(?:(?:require|include)(?:_once)?|loadRoutesFrom)$/;
const MAX_INCLUDE_DEPTH = 16;

/** The file that a path means, which starts at the folder of the caller or at one above it. */
function fileAt({ path: from, program }: Call, written: Value): string | undefined {
  const path = asText(written).text.replace(UNRESOLVED, "");
  if (!path.endsWith(".php") || path.includes(UNRESOLVED)) return undefined;
  return ancestors(from).map((folder) => posix.join(folder || ".", path))
    .find((it) => program.sources.outline(it));
}

/** The files that `glob("routes/*.php")` lists. */
function globbed({ path: from, program, args }: Call): Value | undefined {
  const [, folder] = /^([^*]*\/)\*\.php$/.exec(asText(args[0]).text.replace(UNRESOLVED, "")) ?? [];
  const names = folder && ancestors(from)
    .map((it) => program.sources.readText(posix.join(it || ".", folder))).find(Boolean);
  return names ? list(names.split("\n").map((name) => text(folder + name))) : undefined;
}

/** What `config("a.b")` reads from `config/a.php`. */
function configured(call: Call): Value | undefined {
  const [name, ...keys] = asText(call.args[0]).text.split(".");
  const file = fileAt(call, text(`config/${name}.php`));
  const scope = file === undefined ? undefined : call.program.modules.load(file);
  const returned = scope?.file.form.body.find((it) => is(it, "jump"))?.value;
  const written = keys.reduce(entryOf, returned);
  return scope && written !== undefined
    ? call.program.evaluator.evaluate(written, scope)
    : undefined;
}

/**
 * Laravel's route files, with the groups that providers and `bootstrap/app.php` put round them.
 *
 * It follows groups, resources, and prefixes set in providers and in `bootstrap/app.php`. Its
 * guards are middleware with its groups and aliases, also in controllers, and `can` and
 * `authorize`.
 */
export function laravel(): Framework {
  const chains = new Map<Router, Chain>();
  const included = new Set<string>();
  const macros = new Map<string, Value | undefined>();
  const middleware = new LaravelMiddleware();
  /** Stands for the facade, and for every `$router`. */
  const facade = (): Router => new Router(framework, "app");
  let group: Chain | undefined;
  let depth = 0;

  function start(call: Call): Router {
    const router = new Router(framework, "part");
    chains.set(router, new Chain(call, group));
    return router;
  }

  /** Runs a closure, or some files, as the body of a group. */
  function runIn(chain: Chain, call: Call, body: Value | undefined): void {
    const outer = group;
    group = chain;
    for (const each of depth++ < MAX_INCLUDE_DEPTH ? itemsOf(body) : []) {
      const file = each.kind === "text" ? fileAt(call, each) : undefined;
      if (file === undefined) call.invoke(each, facade());
      else {
        included.add(file);
        call.program.modules.runAfresh(file);
      }
    }
    depth--;
    group = outer;
  }

  function extend(router: Router, name: string, call: Call): Router {
    const chain = chains.get(router);
    if (!chain) return extend(start(call), name, call);
    if (name === "macro") macros.set(asText(call.args[0]).text, call.args[1]);
    else if (name === "group") {
      if (call.args.length > 1) chain.setAll(call.args[0], call);
      runIn(chain, call, call.args.at(-1));
    } else chain.add(name, call);
    return router;
  }

  function withRouting(call: Call): void {
    const prefix = call.named.get("apiPrefix") ?? text("api");
    for (const name of ["using", "api", "web", "then"]) {
      const chain = new Chain(call, undefined, { isRoot: true });
      if (name === "api") chain.setAll(object([["prefix", prefix]]), call);
      if (name === "api" || name === "web") {
        chain.setAll(object([["middleware", text(name)]]), call);
      }
      runIn(chain, call, call.named.get(name));
    }
    const health = call.named.has("using") ? undefined : call.named.get("health");
    if (health) call.route(facade(), { methods: ["GET"], path: health });
  }

  function follow(call: Call): Value | undefined {
    const { callee, word, args } = call;
    const [, method] = FACADE.exec(callee && isOpaque(callee) && callee.name || "") ?? [];
    // Lumen gives its route files a variable.
    if (wordOf(call.receiver) === "$router" && isRouteFile(call)) {
      return extend(facade(), word, call);
    }
    if (method) return extend(facade(), method, call);
    if (callee && isOpaque(callee) && callee.name?.endsWith("Volt.route")) {
      return extend(facade(), "livewire", call);
    }
    if (word === "app" && wordOf(args[0]) === "router") return facade();
    if (word === "glob" && !call.receiver) return globbed(call);
    if (word === "withRouting") withRouting(call);
    else if (word === "withMiddleware") call.invoke(args[0], middleware.configurator(framework));
    else if (word === "routes" && call.receiver?.kind === "object") call.invoke(args[0]);
    else if (INCLUDES.test(word) && (group || word === "loadRoutesFrom" || isRouteFile(call))) {
      runIn(new Chain(call, group), call, args[0]);
    } else if (/^(?:base|module)_path$/.test(word)) return args.at(-1);
    else if (word === "app_path") return joined([text("app/"), ...args]);
    else if (word === "realpath" || word === "collect") return args[0];
    else if (word === "env" && !call.receiver) return args[1];
    else if (word === "config" && !call.receiver) return configured(call) ?? args[1];
    else return undefined;
    return UNKNOWN;
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: [
      ...[
        ...REGISTERS,
        "group",
        "prefix",
        "middleware",
        "name",
        "controller",
        "domain",
        "namespace",
      ]
        .map((name) => `Route.${name}`),
      "withRouting",
      "withMiddleware/1",
      "loadRoutesFrom",
      "Route.macro",
      "middlewareGroups",
    ],
    files: /(?:^|\/)(?:routes\/.*|config\/[\w-]+)\.php$/,
    callLibrary: follow,
    callUnknown: follow,
    callRouter: (router, call) =>
      middleware.configure(router, call) ?? extend(router, call.name, call),
    routerOfType: (type) => ROUTER_TYPES.test(type) ? facade() : undefined,
    finish(program) {
      middleware.readKernels(program);
      // A provider may be traced after the routes that use its macros.
      for (const chain of [...chains.values()]) {
        for (const { name, args, call } of chain.own(...macros.keys())) {
          group = chain;
          call.invoke(macros.get(name), ...args);
        }
      }
      group = undefined;
      // A file that is included has also been traced by itself, without the groups round it.
      const served = [...chains.values()].filter((chain) => chain.isServed(included));
      for (const chain of served) {
        program.evaluator.resetStepCount();
        declareRoutes(chain, facade(), middleware);
      }
    },
  };
  return framework;
}

function isRouteFile({ path }: Call): boolean {
  return /(?:^|\/)routes[/.]/i.test(path);
}
