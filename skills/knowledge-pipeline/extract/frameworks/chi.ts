import { Router } from "../code/routes/router.ts";
import { capitalised, methodNamed, methodsIn, verbSigns } from "./_methods.ts";
import type { Framework } from "./framework.ts";
import { handle } from "./net_http.ts";

const MEMBER = /^github\.com\/(?:go-chi|pressly)\/chi\.(\w+)$/;

/**
 * Chi.
 *
 * It follows `Route`, `Group`, `With`, `Mount` and `Method`.
 */
export function chi(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    packages: /^github\.com\/go-chi\/chi\b/,
    signs: [
      ...verbSigns((method) => `.${capitalised(method)}`),
      "chi.Router",
      "chi.Mux",
      "NewRouter",
      "NewMux",
      "Route/2",
      "Mount/2",
      "Method/3",
      "MethodFunc/3",
    ],
    isWrapped: true,
    usualNames: { chi: "github.com/go-chi/chi" },
    callLibrary({ name }) {
      const word = MEMBER.exec(name)?.[1];
      return word === "NewRouter" || word === "NewMux"
        ? new Router(framework, "either")
        : undefined;
    },
    routerOfType(type) {
      const word = MEMBER.exec(type)?.[1];
      if (word === "Mux") return new Router(framework, "either");
      return word === "Router" ? new Router(framework, "part") : undefined;
    },
    callRouter(router, call) {
      const [first, second, third] = call.args;
      switch (call.name) {
        case "Use":
          return call.use(router, call.args);
        case "With":
          return call.use(call.group(router), call.args);
        case "Route":
        case "Group": {
          const group = call.group(router, call.name === "Route" ? first : undefined);
          call.invoke(call.args.at(-1), group);
          return group;
        }
        case "Mount":
          return call.mountRouter(router, second, first);
        case "Handle":
        case "HandleFunc":
          return handle(router, call);
        case "Method":
        case "MethodFunc":
          return call.route(router, { methods: methodsIn(first), path: second, handler: third });
      }
      const method = methodNamed(call.name);
      if (!method || !second) return undefined;
      return call.route(router, { methods: [method], path: first, handler: second });
    },
  };
  return framework;
}
