import { posix } from "node:path";
import type { Call } from "../code/routes/call.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import {
  fieldOf,
  joined,
  object,
  stringOf,
  text,
  undeclaredName,
  UNKNOWN,
  UNRESOLVED,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { methodNamed, methodsIn, roleOfUntraced } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const AUTOLOAD = /^(?:@fastify\/autoload|fastify-autoload)/;
/** The field in which a plugin wrapped by `fastify-plugin` is kept. */
const SHARED = "shared plugin";

const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

function hooksIn(call: Call, options: Value | undefined): Middleware[] {
  return call.middleware(HOOKS.map((hook) => fieldOf(options, hook)));
}

function register(router: Router, call: Call, [plugin, options]: (Value | undefined)[]): void {
  if (plugin?.kind === "library" && AUTOLOAD.test(plugin.name)) return autoload(router, call);
  const target = plugin?.kind === "module" ? call.program.modules.defaultOf(plugin) : plugin;
  const shared = fieldOf(target, SHARED);
  // Fastify ignores the prefix of a plugin that shares its parent's context.
  const instance = shared ? router : call.group(router, fieldOf(options, "prefix"));
  call.invoke(shared ?? target, instance, options ?? object([]));
}

/** Every file under `dir` is a plugin, and its folders are its prefix. */
function autoload(router: Router, call: Call): void {
  const { modules, sources } = call.program;
  const options = call.args[1];
  const dir = stringOf(fieldOf(options, "dir"))?.replace(UNRESOLVED, ".");
  if (dir === undefined) return;
  // The file that loads the others is the one that fastify-cli serves.
  if (router.mounts.length === 0) router.role = "app";
  const root = posix.join(posix.dirname(call.site.scope.file.path), dir, "/");
  const base = call.group(router, fieldOf(fieldOf(options, "options"), "prefix"));
  const files = sources.paths.filter((path) => path.startsWith(root));
  const isIndex = (path: string): boolean => /^index\.\w+$/.test(posix.basename(path));
  const indexed = new Set(files.filter(isIndex).map((path) => posix.dirname(path)));
  const byFolder = stringOf(fieldOf(options, "dirNameRoutePrefix")) !== "false";
  const hasParameters = stringOf(fieldOf(options, "routeParams")) === "true";
  for (const path of files.filter((each) => isIndex(each) || !indexed.has(posix.dirname(each)))) {
    const module: Value = { kind: "module", files: [path] };
    const exported = modules.exportsOf(module);
    const folders = byFolder ? posix.dirname(`/${path.slice(root.length)}`) : "";
    const own = text(hasParameters ? folders.replace(/\/_/g, "/:") : folders);
    const prefix = exported.get("prefixOverride") ??
      joined([own, exported.get("autoPrefix") ?? text("")], "/");
    const clean = text(stringOf(prefix)?.replace(/\/+/g, "/").replace(/\/$/, "") ?? UNRESOLVED);
    register(base, call, [module, object([["prefix", clean]])]);
  }
}

/**
 * Fastify.
 *
 * It follows `register` with `prefix`, `route({})`, `fastify-plugin` and `@fastify/autoload`.
 */
export function fastify(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    signs: [
      "fastify",
      "Fastify",
      "FastifyInstance",
      "autoload",
      "fastify-autoload",
      ".register/1",
      "addHook/2",
    ],
    packages: /^fastify$/,
    usualNames: { Fastify: "fastify" },
    callLibrary({ name, args }) {
      if (/^fastify(?:\.[fF]astify)?$/.test(name)) return new Router(framework, "app");
      return /^fastify-plugin/.test(name) && args[0] ? object([[SHARED, args[0]]]) : undefined;
    },
    routerOfType: (type) =>
      /^@?fastify.*\.Fastify(?:Instance|Plugin\w*)$/.test(type) && !type.endsWith("Options")
        ? new Router(framework, "part")
        : undefined,
    callRouter(router, call) {
      const [first, second] = call.args;
      if (call.name === "auth") return call.itself;
      if (call.name === "addHook" && HOOKS.includes(stringOf(first) ?? "")) {
        call.use(router, [second]);
      } else if (call.name === "register") register(router, call, call.args);
      else if (call.name === "after" || call.name === "ready") call.invoke(first);
      else if (call.name === "route" && first?.kind === "object") {
        call.route(router, {
          methods: methodsIn(first.fields.get("method")),
          path: first.fields.get("url") ?? first.fields.get("path") ?? text(UNRESOLVED),
          handler: first.fields.get("handler"),
          middleware: hooksIn(call, first),
        });
      }
      const method = methodNamed(call.name);
      if (!method || !second) return method ? UNKNOWN : router;
      const [handler, middleware] = [call.args.at(-1), hooksIn(call, second)];
      return call.route(router, { methods: [method], path: first, handler, middleware });
    },
    callUnknown(call) {
      const { receiver, name, args } = call;
      if (receiver?.kind !== "unknown") return undefined;
      if (!receiver.parameter && !undeclaredName(receiver)) return undefined;
      const isAutoload = name === "register" && args[0]?.kind === "library" &&
        AUTOLOAD.test(args[0].name);
      const isRoute = name === "route" && fieldOf(args[0], "url") && fieldOf(args[0], "method");
      const isNamed = wordOf(receiver) === "fastify" && (name === "register" || methodNamed(name));
      if (!isAutoload && !isRoute && !isNamed) return undefined;
      return framework.callRouter?.(new Router(framework, roleOfUntraced(call)), call);
    },
  };
  return framework;
}
