import { is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import { type Closure, itemsOf, wordOf } from "../code/routes/values.ts";
import { ANY, methodNamed, methodsIn } from "./_methods.ts";
import { ATTRIBUTES, extractorsOf, isFrom, layersIn, qualifiedName } from "./_rust.ts";
import type { Framework } from "./framework.ts";

const CRATES = /^(?:actix_web|utoipa_actix_web|paperclip\.actix|apistos)/;
const TYPES = /\.(?:ServiceConfig|Scope|App)$/;

/** The name of the `web` function that a call is or does the work of, as `Scope::new` does. */
function functionOf(call: Call): string | undefined {
  const { word } = call;
  const module = qualifiedName(call).split(".").at(-2);
  if (word === "new") return module?.toLowerCase();
  return module === undefined || /web$|^scope$/.test(module) ? word : undefined;
}

/** The methods of `#[get("/")]` or `#[route("/", method = "GET", method = "PUT")]`. */
function methodsOf({ word, node }: Call): string[] {
  if (word !== "route") return [methodNamed(word) ?? []].flat();
  const named = is(node, "call") ? node.named ?? [] : [];
  return named.flatMap(([key, value]) => key === "method" ? String(value) : []);
}

/**
 * Actix Web. What `web::get()` makes is a router that waits for a path; its variety is its method.
 *
 * It follows `scope`, `resource`, `service`, `configure` and attribute macros.
 */
export function actix(): Framework {
  const handlers = new Map<Closure["func"], Router>();
  /** A resource may have several paths, so it is a group inside the router that stands for it. */
  const groups = new Map<Router, Router>();
  let hasApp = false;

  function routerOf(handler: Closure, program: Program): Router {
    const known = handlers.get(handler.func);
    if (known) return known;
    const router = new Router(framework, "part");
    handlers.set(handler.func, router);
    for (const attribute of program.calls.annotationsOf(handler)) {
      // Rocket's attributes look the same, and `#[macro_use]` imports either unseen.
      if (isFrom(attribute, CRATES) || (attribute.callee?.kind === "unknown" && hasApp)) {
        const methods = methodsOf(attribute);
        if (methods.length > 0) {
          attribute.route(router, { methods, path: attribute.args[0], handler });
        }
      }
    }
    return router;
  }

  function create(call: Call): Router | undefined {
    const name = functionOf(call);
    if (!name || !isFrom(call, CRATES)) return undefined;
    const [first] = call.args;
    const router = new Router(framework, name === "app" ? "app" : "part");
    switch (name) {
      case "app":
        hasApp = true;
        return router;
      case "scope":
      case "resource":
        groups.set(router, call.group(router, first, name));
        return router;
      case "to":
        router.waiting.push({ methods: [ANY], handler: first });
        return router;
      case "route":
      case "method":
        [router.variety] = methodsIn(first);
        return router;
      default:
        router.variety = methodNamed(name) ?? "";
        return router.variety && !first ? router : undefined;
    }
  }

  function apply(router: Router, call: Call): void {
    const [first, second] = call.args;
    switch (call.name) {
      case "service":
        for (const each of itemsOf(first)) {
          call.mount(router, each.kind === "function" ? routerOf(each, call.program) : each);
        }
        return;
      case "wrap":
      case "wrap_fn":
        call.use(router, layersIn(first));
        return;
      case "configure":
        call.invoke(first, router);
        return;
      case "route":
        call.routeWaiting(router, second ?? first, second && first);
        return;
      case "method":
        [router.variety] = methodsIn(first);
        return;
      case "guard":
        if (router.variety !== ANY) return;
        router.variety = methodNamed(wordOf(first)?.replace("()", "")) ?? ANY;
        return;
    }
    const method = methodNamed(call.name === "to" ? router.variety : call.name);
    if (call.name !== "to" && !method) return;
    const endpoint = { methods: [method ?? ANY], handler: first };
    if (router.variety === "resource") call.route(router, endpoint);
    else router.waiting.push(endpoint);
  }

  const framework: Framework = {
    joining: "slashed",
    signs: [
      ...ATTRIBUTES,
      "App.new",
      "ServiceConfig",
      "scope/1",
      "resource/1",
      "service/1",
      "configure/1",
    ],
    isWrapped: true,
    middlewareFor: ({ route }, program) =>
      route.router.framework === framework ? extractorsOf(program, route) : [],
    packages: /^actix_web$/,
    callLibrary: create,
    callUnknown: create,
    routerOfType(type) {
      if (!CRATES.test(type) || !TYPES.test(type)) return undefined;
      return new Router(framework, type.endsWith("App") ? "app" : "part");
    },
    callRouter(router, call) {
      apply(groups.get(router) ?? router, call);
      return router;
    },
    finish(program) {
      // A handler that no service was seen to take is still a route, under an unknown prefix.
      const taken = new Set(
        program.routes.map(({ handler }) => handler?.kind === "function" && handler.func),
      );
      for (const handler of program.calls.annotated) {
        if (!taken.has(handler.func)) routerOf(handler, program);
      }
    },
  };
  return framework;
}
