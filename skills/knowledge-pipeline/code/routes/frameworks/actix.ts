import type { Call } from "../program/call.ts";
import { Router } from "../program/router.ts";
import { type Closure, itemsOf, type Value, wordOf } from "../program/values.ts";
import { ANY, methodNamed, methodsIn } from "./_methods.ts";
import { isFrom } from "./_rust.ts";
import type { Framework } from "./framework.ts";

const CRATES = /^(?:actix_web|utoipa_actix_web|paperclip\.actix|apistos)/;

/** Actix Web. What `web::get()` makes is a router with no path, whose variety is its method. */
export function actix(): Framework {
  const handlers = new Map<Closure["step"], Router>();

  /** The router of a function that is annotated as in `#[get("/path")]`. */
  function routerOf(handler: Closure, program: Call["program"]): Router {
    const known = handlers.get(handler.step);
    if (known) return known;
    const router = new Router(framework, "part");
    handlers.set(handler.step, router);
    for (const attribute of program.calls.annotationsOf(handler)) {
      const method = methodNamed(attribute.word);
      if ((!method && attribute.word !== "route") || !isActix(attribute)) continue;
      const listed = handler.step.annotations?.find(({ line }) => line === attribute.site.line)
        ?.named;
      const methods = method
        ? [method]
        : (listed ?? []).flatMap(([key, value]) => key === "method" ? String(value) : []);
      attribute.route(router, { methods, path: attribute.args[0], handler });
    }
    return router;
  }

  /** Rocket's attributes look the same, and `#[macro_use]` imports either unseen. */
  function isActix(attribute: Call): boolean {
    return isFrom(attribute, CRATES) || (attribute.receiver?.kind === "unknown" && isUsed);
  }
  let isUsed = false;

  function create(call: Call): Value | undefined {
    if (!isFrom(call, CRATES)) return undefined;
    const name = call.name.replace(/^.*?((?:\w+\.)?\w+)$/, "$1");
    const isFunction = /^(?:\w*web|scope)\./.test(name) || !name.includes(".");
    const router = new Router(framework, name === "App.new" ? "app" : "part");
    if (name === "App.new") isUsed = true;
    else if (
      /^(?:Scope|Resource)\.new$/.test(name) ||
      (isFunction && /^(?:scope|resource)$/.test(call.word))
    ) {
      const variety = /resource/i.test(name) ? "resource" : "";
      // A resource may have several paths, so it is a group inside the router that is returned.
      inner.set(router, call.group(router, call.args[0], variety));
    } else if (name === "Route.new" || (isFunction && /^(?:route|to|method)$/.test(call.word))) {
      router.variety = call.word === "method" ? methodsIn(call.args[0])[0] : ANY;
      if (call.word === "to") router.endpoints.push({ methods: [ANY], handler: call.args[0] });
    } else {
      const method = isFunction && call.args.length === 0 ? methodNamed(call.word) : undefined;
      if (!method) return undefined;
      router.variety = method;
    }
    return router;
  }
  const inner = new Map<Router, Router>();

  const framework: Framework = {
    joining: "slashed",
    packages: /^actix_web$/,
    callLibrary: create,
    callUnknown: create,
    routerOfType: (type) =>
      CRATES.test(type) && /\.(?:ServiceConfig|Scope|App)$/.test(type)
        ? new Router(framework, type.endsWith("App") ? "app" : "part")
        : undefined,
    callRouter(outer, call) {
      const router = inner.get(outer) ?? outer;
      const [first, second] = call.args;
      const method = methodNamed(call.name);
      if (call.name === "service") {
        for (const each of itemsOf(first)) {
          call.mount(router, each.kind === "function" ? routerOf(each, call.program) : each);
        }
      } else if (call.name === "configure") call.invoke(first, router);
      else if (call.name === "route") call.routeEndpoints(router, second ?? first, second && first);
      else if (call.name === "method") router.variety = methodsIn(first)[0];
      else if (call.name === "guard" && router.variety === ANY) {
        router.variety = methodNamed(wordOf(first)?.replace("()", "")) ?? ANY;
      } else if (call.name === "to" || (method && router.variety === "resource")) {
        const methods = [method ?? methodNamed(router.variety) ?? ANY];
        if (router.variety === "resource") call.route(router, { methods, handler: first });
        else router.endpoints.push({ methods, handler: first });
      }
      return outer;
    },
    finish(program) {
      // A handler that no service was seen to take is still a route, under an unknown prefix.
      for (const handler of program.calls.annotated) routerOf(handler, program);
    },
  };
  return framework;
}
