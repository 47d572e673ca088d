import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import {
  asText,
  isOpaque,
  joined,
  type Text,
  text,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { ANY, HTTP_METHODS, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const FACTORY = /RouterFunctions$|RouteBuilder$/;
const IGNORES_PATH = /^(?:accept|contentType|headers|queryParam|param|all|version)$/;

/** One of the alternatives that a `RequestPredicate` allows. */
interface Match {
  method?: string;
  path: Text;
}

/**
 * Spring's `RouterFunction`. Only a bean is served, so any other has an unknown prefix.
 *
 * It follows the builder, `route`, `nest`, `path`, `and`, `add` and request predicates, in MVC and
 * WebFlux. Negated predicates are not understood.
 */
export function springFunctional(): Framework {
  const predicates = new WeakMap<Value, Match[]>();
  /** The methods that `nest` has narrowed a group to. */
  const narrowed = new WeakMap<Router, string>();

  function predicate(matches: Match[]): Router {
    const value = new Router(framework, "part");
    predicates.set(value, matches);
    return value;
  }

  function matchesOf(value: Value): Match[] {
    if (value.kind === "function" || /\.\p{Ll}\w*$/u.test(isOpaque(value) && value.name || "")) {
      return [{ path: text("") }];
    }
    return predicates.get(value) ?? [{ path: asText(value) }];
  }

  function combine(own: Match[], { name, args: [other] }: Call): Router {
    if (!other) return predicate([{ path: text("") }]);
    if (name === "or") return predicate([...own, ...matchesOf(other)].slice(0, 64));
    // A project's own predicate beside a path is a further condition.
    const added = predicates.get(other) ?? [{ path: text("") }];
    const both = own.flatMap((a) =>
      added.map((b) => ({ method: a.method ?? b.method, path: joined([a.path, b.path]) }))
    );
    return predicate(both.slice(0, 64));
  }

  function route(router: Router, call: Call, named?: string): Router {
    const matches = call.args.length > 1 ? matchesOf(call.args[0]) : [{ path: text("") }];
    for (const { method, path } of matches) {
      call.route(router, { methods: [named ?? method ?? narrowed.get(router) ?? ANY], path });
    }
    return router;
  }

  function nest(router: Router, call: Call): Router {
    const [condition, inside] = call.args;
    for (const { method = narrowed.get(router), path } of inside ? matchesOf(condition) : []) {
      const group = call.group(router, path);
      if (method) narrowed.set(group, method);
      call.mount(group, inside.kind === "function" ? call.invoke(inside, group) : inside);
    }
    return router;
  }

  function callStatic(call: Call): Value | undefined {
    const { word, args: [first], receiver } = call;
    const owner = wordOf(receiver) ?? "";
    if (/^(?:route|nest)$/.test(word) && (!receiver || FACTORY.test(owner))) {
      const router = new Router(framework, "part");
      if (call.args.length < 2) return router;
      return word === "nest" ? nest(router, call) : route(router, call);
    }
    if (receiver && !owner.endsWith("RequestPredicates")) return undefined;
    if (HTTP_METHODS.includes(word)) return predicate([{ method: word, path: asText(first) }]);
    if (word === "path") return predicate([{ path: asText(first) }]);
    if (/^methods?$/.test(word)) {
      const methods = call.args.flatMap((each) => methodsIn(each));
      return predicate(methods.map((method) => ({ method, path: text("") })));
    }
    return IGNORES_PATH.test(word) ? predicate([{ path: text("") }]) : undefined;
  }

  const framework: Framework = {
    joining: "slashed",
    signs: ["RouterFunction", "RouterFunctions"],
    finish({ calls }) {
      for (const method of calls.annotated) {
        const { result } = method.use;
        const isRouter = result?.kind === "router" && result.framework === framework;
        if (isRouter && calls.annotationsOf(method).some(({ word }) => word === "Bean")) {
          result.role = "app";
        }
      }
    },
    callLibrary: callStatic,
    callUnknown: callStatic,
    callRouter(router, call) {
      const matches = predicates.get(router);
      if (matches) return combine(matches, call);
      if (call.name === "filter" || call.name === "before") return call.use(router, call.args);
      if (HTTP_METHODS.includes(call.name)) return route(router, call, call.name);
      if (/^(?:route|andRoute)$/.test(call.name)) return route(router, call);
      if (/^(?:path|nest|andNest)$/.test(call.name)) return nest(router, call);
      return /^(?:add|and|andOther)$/.test(call.name) ? call.mount(router, call.args[0]) : router;
    },
  };
  return framework;
}
