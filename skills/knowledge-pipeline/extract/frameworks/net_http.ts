import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { asText, fieldOf, text, UNKNOWN, type Value } from "../code/routes/values.ts";
import { ANY, looksLikeRoute, methodNamed } from "./_methods.ts";
import type { Framework } from "./framework.ts";

/** Declares `Handle(pattern, handler)`, where the pattern is `[METHOD ][host]/path`. */
export function handle(router: Router, call: Call): Value {
  const [pattern, handler] = call.args;
  // The inner router sees the whole path, unless `StripPrefix` stands between.
  if (call.program.routerIn(handler)) return call.mount(router, handler);
  if (pattern?.kind !== "text") {
    return call.route(router, { methods: [ANY], path: pattern, handler });
  }
  const [, method = ANY, path] = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?([^]*)/.exec(pattern.text) ??
    [];
  return call.route(router, { methods: [method], path: text(path, pattern.via), handler });
}

/**
 * Go's standard library.
 *
 * It follows patterns with a method, the default mux and `StripPrefix`.
 */
export function netHttp(): Framework {
  const framework: Framework = {
    joining: "slashed",
    signs: ["NewServeMux", "ServeMux", "StripPrefix", "ListenAndServe", "Handle/2", "HandleFunc/2"],
    isWrapped: true,
    usualNames: { http: "net/http" },
    callLibrary(call) {
      switch (call.name) {
        case "net/http.NewServeMux":
          return new Router(framework, "either");
        case "net/http.Handle":
        case "net/http.HandleFunc":
        case "net/http.DefaultServeMux.Handle":
        case "net/http.DefaultServeMux.HandleFunc":
          return handle(new Router(framework, "app"), call);
        case "net/http.StripPrefix": {
          const [prefix, inner] = call.args;
          if (!call.program.routerIn(inner)) return UNKNOWN;
          const stripping = new Router(framework, "either");
          stripping.prefix = asText(prefix);
          return call.mount(stripping, inner);
        }
      }
    },
    read(name) {
      const method = name.startsWith("net/http.Method") && methodNamed(name.split("Method")[1]);
      return method ? text(method) : undefined;
    },
    literal(type, fields) {
      const served = type === "net/http.Server" ? fieldOf(fields, "Handler") : undefined;
      if (served?.kind === "router" && served.role === "either") served.role = "app";
      return type === "net/http.ServeMux" ? new Router(framework, "either") : undefined;
    },
    routerOfType: (type) =>
      type === "net/http.ServeMux" ? new Router(framework, "either") : undefined,
    callRouter: (router, call) =>
      /^Handle(?:Func)?$/.test(call.name) ? handle(router, call) : UNKNOWN,
    callUnknown: (call) =>
      call.name === "HandleFunc" && looksLikeRoute(call, /./)
        ? handle(new Router(framework, "part"), call)
        : undefined,
  };
  return framework;
}
