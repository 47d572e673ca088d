import { is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { type Class, text, UNKNOWN, type Value, wordOf } from "../code/routes/values.ts";
import { checksIn } from "./_checks.ts";
import { below, methodNamed, verbSigns } from "./_methods.ts";
import { blockOf, ownerExtending, REFUSES, routerOf, usedBy } from "./_rack.ts";
import type { Framework } from "./framework.ts";

const BASE = /^Sinatra\.(?:Base|Application)$/;

/** A call's path. A regular expression is shown without its delimiters and layout. */
function pathOf({ node, args: [first] }: Call): Value | undefined {
  const [written] = is(node, "call") ? node.args : [];
  if (!is(written, "pattern")) return first?.kind === "function" ? undefined : first;
  const { source, flags } = written;
  return text(flags.includes("x") ? source.replace(/\s#.*|\s/g, "") : source);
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
    const app = type.instance = appNamed(`${type.scope.parent?.frame.owner?.name}.${type.name}`);
    const parent = routerOf(program.classes.ownLineage(type).slice(1).find(routerOf));
    if (app.middleware.length === 0) app.middleware.push(...parent?.middleware ?? []);
    return app;
  }

  function routerFor(call: Call): Router | undefined {
    const { receiver, site: { scope: { frame } } } = call;
    // An extension is given the application in `self.registered(app)`.
    if (receiver) return frame.closure && wordOf(receiver) === "app" ? appNamed("") : undefined;
    if (namespace) return namespace;
    const owner = ownerExtending(call, BASE);
    if (owner) return appOf(owner, call);
    // Rails draws its routes in a block, and gives them no block of their own.
    return frame.owner || frame.closure?.name ? undefined : appNamed("");
  }

  function rackUp(call: Call): void {
    const [outer, app] = [mapped, call.args[0]];
    const parent = outer ?? new Router(framework, "app");
    if (call.name === "run") {
      call.mount(parent, routerOf(app?.kind === "object" ? app.of : app));
      return;
    }
    mapped = call.group(parent, app);
    call.invoke(blockOf(call));
    mapped = outer;
  }

  function follow(call: Call): Value | undefined {
    const [{ name }, block, path] = [call, blockOf(call), pathOf(call)];
    if (call.path.endsWith(".ru") && !call.receiver && (name === "map" || name === "run")) {
      return rackUp(call), UNKNOWN;
    }
    const method = /^(?:all|any|del)$/.test(name) ? undefined : methodNamed(name);
    const isOwn = name === "use" || (block && (method || /^(?:before|namespace)$/.test(name)));
    const router = isOwn && routerFor(call);
    if (!router) return undefined;
    if (method && block) {
      const isPath = path ? path.kind === "text" && /^[/*^\\]|^$/.test(path.text) : namespace;
      const middleware = checksIn(call.program, block, REFUSES);
      return isPath ? call.route(router, { methods: [method], path, middleware }) : undefined;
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
