import { dottedName } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, overriding, type Route, Router } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  fieldOf,
  itemsOf,
  joined,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { ANY, methodNamed, methodsIn } from "./_methods.ts";
import { attributeOf, settingsValues, viewClassOf } from "./_views.ts";
import { allowedMethods, withoutAnchors } from "./django.ts";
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

const POLICIES = ["permission_classes", "throttle_classes"];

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
    const own = classes.member(viewSet, name);
    if (own || bases.some((base) => inheritedFrom.test(base ?? ""))) {
      call.route(router, {
        methods: allowedMethods(program, viewSet, [method]),
        path: pathOf(detail),
        handler: viewSet,
        middleware: own?.kind === "function" ? calls.middlewareOn(own) : [],
      });
    }
  }
  const methods = classes.inheritedMethods(viewSet).map(([it]) => ({ ...it, self: viewSet }));
  for (const handler of methods) {
    for (const action of calls.annotationsOf(handler)) {
      if (!/^(?:action|detail_route|list_route)$/.test(action.word)) continue;
      const detail = action.word === "detail_route" ||
        stringOf(action.argument(1, "detail")) === "true";
      const last = asText(action.named.get("url_path") ?? text(handler.name));
      const path = joined([pathOf(detail, last), text("", [call.path])]);
      const middleware = POLICIES.flatMap((policy) =>
        replacing(action, policy, action.named.get(policy))
      );
      const listed = methodsIn(action.argument(0, "methods"), "GET");
      action.route(router, { methods: listed, path, handler, middleware });
      // `@name.mapping.delete` serves one more method at the action's path.
      for (const other of methods) {
        for (const mapping of calls.annotationsOf(other)) {
          const [target, word] = dottedName(mapping.node).split(".mapping.");
          const method = target === handler.name && methodNamed(word);
          if (method) {
            mapping.route(router, { methods: [method], path, handler: other, middleware });
          }
        }
      }
    }
  }
}

/** The classes of one policy, which take the place of any that are inherited. */
function replacing(
  { site }: Pick<Route, "site">,
  policy: string,
  listed: Value | undefined,
): Middleware[] {
  // `A & B` is a list in the list.
  const named = itemsOf(listed).flatMap(itemsOf).map((it) =>
    it.kind === "text" ? text(it.text.replace(/.*\./, "")) : it
  );
  return listed ? overriding(policy, named, site) : [];
}

/** The permissions and throttles of a view: those of the settings, and then of its class. */
function policiesOf(program: Program, route: Route): Middleware[] {
  const { handler } = route;
  const isMethod = handler?.kind === "function";
  const type = isMethod ? program.classes.ownerOf(handler) : viewClassOf(handler);
  const isApi = type
    ? program.classes.lineage(type).some((it) =>
      it.kind === "library" && /^rest_framework/.test(it.name)
    )
    : isMethod && program.calls.annotationsOf(handler).some(({ word }) => word === "api_view");
  return !isApi ? [] : POLICIES.flatMap((policy) => [
    ...settingsValues(program, "REST_FRAMEWORK").slice(0, 1).flatMap(({ value, scope }) =>
      replacing(
        { site: { scope, line: 1 } },
        policy,
        fieldOf(value, `DEFAULT_${policy.toUpperCase()}`),
      )
    ),
    ...replacing(route, policy, attributeOf(program, isMethod ? type : handler, policy)),
  ]);
}

/** The routers of Django REST framework. */
export function djangoRest(): Framework {
  const framework: Framework = {
    joining: "literal",
    packages: /^rest_framework\b/,
    signs: [
      "REST_FRAMEWORK",
      "@action",
      "@detail_route",
      "@list_route",
      "DefaultRouter",
      "SimpleRouter",
      ".register/2",
    ],
    property: (router, name) => name === "urls" ? router : undefined,
    middlewareFor: ({ route }, program) => policiesOf(program, route),
    listedIn: (it) => POLICIES.includes(it.word) ? replacing(it, it.word, it.args[0]) : undefined,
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
