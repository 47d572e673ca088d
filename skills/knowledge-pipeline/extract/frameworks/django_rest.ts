import type { Call } from "../code/routes/program/call.ts";
import { Router } from "../code/routes/program/router.ts";
import {
  asText,
  type Class,
  joined,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  wordOf,
} from "../code/routes/program/values.ts";
import { allowedMethods } from "./_django_views.ts";
import { ANY, methodsIn } from "./_methods.ts";
import { withoutAnchors } from "./django.ts";
import type { Framework } from "./framework.ts";

/** Each standard action: its method, whether it is of one object, and the bases that bring it. */
const ACTIONS: [name: string, method: string, detail: boolean, bases: RegExp][] = [
  ["list", "GET", false, /^List\w*Mixin$|ModelViewSet$/],
  ["create", "POST", false, /^Create\w*Mixin$|^ModelViewSet$/],
  ["retrieve", "GET", true, /^Retrieve\w*Mixin$|ModelViewSet$/],
  ["update", "PUT", true, /^Update\w*Mixin$|^ModelViewSet$/],
  ["partial_update", "PATCH", true, /^Update\w*Mixin$|^ModelViewSet$/],
  ["destroy", "DELETE", true, /^Destroy\w*Mixin$|^ModelViewSet$/],
];

function register(router: Router, call: Call, viewSet: Class): void {
  const { program } = call;
  const { classes, calls } = program;
  const lookup = classes.member(viewSet, "lookup_url_kwarg") ??
    classes.member(viewSet, "lookup_field");
  const collection = withoutAnchors(asText(call.argument(0, "prefix")));
  const pathOf = (detail: boolean, ...rest: Text[]): Text => {
    const parts = [collection, ...detail ? [text(`<${stringOf(lookup) ?? "pk"}>`)] : [], ...rest];
    const path = joined(parts.filter((part) => part.text !== ""), "/");
    return path.text === "" || router.variety === "no slash" ? path : joined([path, text("/")]);
  };

  const bases = classes.lineage(viewSet).filter((base) => base.kind !== "class").map(wordOf);
  for (const [name, method, detail, inheritedFrom] of ACTIONS) {
    if (classes.member(viewSet, name) || bases.some((base) => inheritedFrom.test(base ?? ""))) {
      call.route(router, {
        methods: allowedMethods(program, viewSet, [method]),
        path: pathOf(detail),
      });
    }
  }
  const methods = classes.ownLineage(viewSet).flatMap((each) => each.methods);
  for (const [handler] of Map.groupBy(methods, ({ step }) => step.name).values()) {
    for (const action of calls.annotationsOf(handler)) {
      if (!/^(?:action|detail_route|list_route)$/.test(action.word)) continue;
      const detail = action.word === "detail_route" ||
        stringOf(action.argument(1, "detail")) === "true";
      const last = asText(action.named.get("url_path") ?? text(handler.step.name ?? ""));
      const path = joined([pathOf(detail, last), text("", [call.site.scope.file.path])]);
      action.route(router, {
        methods: methodsIn(action.argument(0, "methods"), "GET"),
        path,
        handler,
      });
    }
  }
}

/** The routers of Django REST framework. */
export function djangoRest(): Framework {
  const framework: Framework = {
    joining: "literal",
    packages: /^rest_framework\b/,
    aliases: ["urls"],
    callLibrary(call) {
      if (!/^rest_framework\w*\.routers\.(?:Nested)?(?:Default|Simple)Router$/.test(call.name)) {
        return undefined;
      }
      const router = new Router(framework, "part");
      const [parent, collection] = call.args;
      if (parent?.kind === "router") {
        const lookup = joined([text("/<"), call.named.get("lookup") ?? UNKNOWN, text("_pk>/")]);
        router.prefix = joined([parent.prefix, collection ?? UNKNOWN, lookup]);
        router.variety = parent.variety;
      }
      if (stringOf(call.argument(0, "trailing_slash")) === "false") router.variety = "no slash";
      return router;
    },
    callRouter(router, call) {
      if (call.name !== "register") return undefined;
      const viewSet = call.argument(1, "viewset");
      if (viewSet?.kind === "class") register(router, call, viewSet);
      else {
        const prefix = withoutAnchors(asText(call.argument(0, "prefix")));
        const path = router.variety === "no slash" ? prefix : joined([prefix, text("/")]);
        call.route(router, { methods: [ANY], path });
      }
      return UNKNOWN;
    },
  };
  return framework;
}
