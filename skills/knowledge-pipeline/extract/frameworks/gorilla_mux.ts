import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { list, type Value } from "../code/routes/values.ts";
import { ANY, methodsIn } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const PACKAGE = "github.com/gorilla/mux.";
const STARTS_ROUTE =
  /^(?:Handle(?:Func)?|Path(?:Prefix)?|Methods|Host|Schemes|Headers|Queries|MatcherFunc|Name|NewRoute)$/;

/**
 * gorilla/mux. A route is built by a chain, in which its methods may follow its handler.
 *
 * It follows `PathPrefix`, `Subrouter` and `Methods`.
 */
export function gorillaMux(): Framework {
  /** The methods of each route or subrouter. Routes share the list, and so see later changes. */
  const methods = new Map<Router, string[]>();

  function link(outer: Router, call: Call, path?: Value): Router {
    const route = call.group(outer, path, "route");
    const inherited = methods.get(outer) ?? [ANY];
    methods.set(route, outer.variety === "route" ? inherited : [...inherited]);
    return route;
  }

  function serve(route: Router, call: Call, handler: Value | undefined): Router {
    const inner = call.program.routerIn(handler);
    if (!inner) return call.route(route, { methods: methods.get(route) ?? [ANY], handler });
    // The inner router sees the whole path, unless it is a subrouter or `StripPrefix` stands between.
    let root = route;
    while (root.mounts[0]?.parent.framework === framework) root = root.mounts[0].parent;
    if (inner.mounts.length === 0) call.mount(root, inner);
    return route;
  }

  const framework: Framework = {
    joining: "literal",
    signs: ["PathPrefix/1", "Subrouter/0", "Methods/1"],
    packages: /^github\.com\/gorilla\/mux$/,
    isWrapped: true,
    callLibrary: ({ name }) =>
      name === `${PACKAGE}NewRouter` ? new Router(framework, "either") : undefined,
    literal: (type) => framework.routerOfType?.(type),
    routerOfType: (type) =>
      type === `${PACKAGE}Router` ? new Router(framework, "either") : undefined,
    callRouter(router, call) {
      const { name, args: [first, second] } = call;
      if (name === "Use") return call.use(router, call.args);
      if (router.variety !== "route" && !STARTS_ROUTE.test(name)) return undefined;
      const takesPath = /^(?:Handle(?:Func)?|Path(?:Prefix)?)$/.test(name);
      const route = takesPath || router.variety !== "route"
        ? link(router, call, takesPath ? first : undefined)
        : router;
      if (name === "Methods") {
        methods.get(route)?.splice(0, Infinity, ...methodsIn(list(call.args)));
      }
      if (/^Handler?(?:Func)?$/.test(name)) return serve(route, call, second ?? first);
      if (name !== "Subrouter") return route;
      const subrouter = call.group(route);
      methods.set(subrouter, methods.get(route) ?? [ANY]);
      return subrouter;
    },
  };
  return framework;
}
