import { dottedName, is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  isOpaque,
  itemsOf,
  list,
  text,
  UNKNOWN,
  type Value,
} from "../code/routes/values.ts";
import { checksIn } from "./_checks.ts";
import { below, fullNameOf, verbSigns } from "./_methods.ts";
import { blockOf, descendsFrom, ownerExtending, REFUSES, routerOf, usedBy } from "./_rack.ts";
import type { Framework } from "./framework.ts";

const BASE = /^Sinatra\.(?:Base|Application)$/;

const VERBS = /^(?:get|post|put|patch|delete|head|options|link|unlink)$/;

/** A call's paths. A regular expression is shown without its delimiters and layout. */
function pathsOf({ node, args }: Call): Value[] {
  return args.flatMap((given, index) => {
    const written = is(node, "call") ? node.args[index] : undefined;
    if (!is(written, "pattern")) {
      return /^(?:function|object)$/.test(given.kind) ? [] : itemsOf(given);
    }
    const { source, flags } = written;
    return text(flags.includes("x") ? source.replace(/\s#.*|\s/g, "") : source);
  });
}

function isUrlMap({ node }: Call): boolean {
  return is(node, "call") && /\bURLMap(?:\.new)?$/.test(dottedName(node.callee));
}

/** Sinatra, classic and modular, with `namespace` and the `map` of `config.ru`. */
export function sinatra(): Framework {
  /** By name, since a class may be opened in several files. */
  const apps = new Map<string, Router>();
  let namespace: Router | undefined;
  let mapped: Router | undefined;

  function appNamed(name: string): Router {
    return apps.get(name) ?? apps.set(name, new Router(framework, "either")).get(name)!;
  }

  /** A subclass has the filters of its parents. */
  function appOf(type: Class, { program }: Call): Router {
    const app = type.instance = appNamed(fullNameOf(type));
    const parent = routerOf(program.classes.ownLineage(type).slice(1).find(routerOf));
    if (app.middleware.length === 0) app.middleware.push(...parent?.middleware ?? []);
    return app;
  }

  function routerFor(call: Call): Router | undefined {
    const { receiver, site: { scope: { frame } } } = call;
    // An extension is given the application in `self.registered(app)` or `self.included(base)`.
    if (receiver?.kind === "class") {
      return descendsFrom(call.program, receiver, BASE) ? appOf(receiver, call) : undefined;
    }
    if (receiver) {
      const name = isOpaque(receiver) ? receiver.name ?? "" : "";
      const isApp = BASE.test(name) || (frame.closure && /(?:^|\.)app$/.test(name)) ||
        (frame.closure?.name === "included" && name === frame.closure.func.parameters[0]?.name);
      return isApp ? appNamed("") : undefined;
    }
    if (namespace) return namespace;
    const owner = ownerExtending(call, BASE);
    if (owner) return appOf(owner, call);
    // A class that is opened again need not name its parent again, and an extension has none.
    const isReopened = frame.owner && !frame.closure && call.name !== "use" &&
      (frame.owner.declaration.bases ?? []).every((it) => dottedName(it).startsWith("Sinatra."));
    if (isReopened && asText(call.args[0]).text.startsWith("/")) return appOf(frame.owner!, call);
    // Rails draws its routes in a block, and gives them no block of their own.
    return frame.owner || frame.closure?.name ? undefined : appNamed("");
  }

  /** The router of a class or its instance. One that is not traced yet is known by its name. */
  function served(app: Value | undefined): Router | undefined {
    if (app?.kind === "unknown" && app.name) {
      return appNamed(app.name.replace(BASE, "").replace(/(?:\.new)?(?:\(\))?$/, ""));
    }
    return routerOf(app?.kind === "object" ? app.of : app);
  }

  function rackUp(call: Call): void {
    const [outer, app] = [mapped, call.args[0]];
    const parent = outer ?? new Router(framework, "app");
    if (call.name === "run") {
      call.mount(parent, served(app));
      return;
    }
    if (isUrlMap(call)) {
      for (const [prefix, given] of [...call.named, ...app?.kind === "object" ? app.fields : []]) {
        call.mount(parent, served(given), {
          prefix: text(prefix),
        });
      }
      return;
    }
    mapped = call.group(parent, app);
    call.invoke(blockOf(call));
    mapped = outer;
  }

  function follow(call: Call): Value | undefined {
    const [{ name }, block, given] = [call, blockOf(call), pathsOf(call)];
    const isRack = isUrlMap(call) || (!call.receiver && /^(?:map|run)$/.test(name));
    if (isRack && call.path.endsWith(".ru")) return rackUp(call), UNKNOWN;
    // `route :get, :post, "/a"` and `send(verb, "/a")` name their methods before their paths.
    const words = /^(?:route|send)$/.test(name) ? given.map((it) => asText(it).text) : [name];
    const methods = words.filter((it) => VERBS.test(it.toLowerCase())).map((it) =>
      it.toUpperCase()
    );
    const paths = VERBS.test(name) ? given : given.slice(methods.length);
    const [[path], [method]] = [paths, methods];
    const isOwn = name === "use" || (block && (method || /^(?:before|namespace)$/.test(name)));
    const router = isOwn && routerFor(call);
    if (!router) return undefined;
    if (method && block) {
      const isPath = path ? path.kind === "text" && /^[/*^\\]|^$/.test(path.text) : namespace;
      const middleware = checksIn(call.program, block, REFUSES);
      return isPath
        ? call.route(router, { methods, path: path && list(paths), middleware })
        : undefined;
    }
    if (name === "use") return call.use(router, [usedBy(call)]);
    if (name === "before") {
      return call.use(router, [block], path && { paths: [below(path, { exact: true })] });
    }
    // Rake has namespaces too, which are no paths.
    if (path?.kind === "text" && !path.text.startsWith("/")) return undefined;
    const outer = namespace;
    namespace = call.group(router, path);
    call.invoke(block);
    namespace = outer;
    return UNKNOWN;
  }

  const framework: Framework = {
    joining: "literal",
    signs: ["Sinatra", ...verbSigns((method) => method.toLowerCase())],
    files: /(?:^|\/)config\.ru$/,
    callUnknown: follow,
  };
  return framework;
}
