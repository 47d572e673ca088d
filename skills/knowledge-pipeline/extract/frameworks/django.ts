import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import {
  asText,
  fieldOf,
  isOpaque,
  itemsOf,
  list,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { ANY, methodsIn, namesFrom } from "./_methods.ts";
import {
  attributeOf,
  middlewareOfView,
  ownMethods,
  settingNamed,
  settingsValues,
  viewClassOf,
} from "./_views.ts";
import type { Framework } from "./framework.ts";

const SETTINGS = "django.conf.settings.";
const MAX_WRAPPERS = 8;

/** What the words in the name of a REST framework class, such as `ListCreateAPIView`, serve. */
const REST_WORDS: [RegExp, string[]][] = [
  [/List|Retrieve/, ["GET"]],
  [/Create/, ["POST"]],
  [/Update/, ["PUT", "PATCH"]],
  [/Destroy/, ["DELETE"]],
];
const DECORATORS: Record<string, string[] | undefined> = {
  require_GET: ["GET"],
  require_safe: ["GET"],
  require_POST: ["POST"],
};

/** The methods that a library's view class serves, if they are known. */
function inheritedMethods(base: Value): string[] | undefined {
  const word = wordOf(base) ?? "";
  if (/^(?:View|(?:Generic)?APIView|object|\w*Mixin)$/.test(word)) return [];
  if (word.endsWith("APIView")) {
    return REST_WORDS.flatMap(([pattern, methods]) => pattern.test(word) ? methods : []);
  }
  if (/^(?:Template|List|Detail)View$/.test(word)) return ["GET"];
  return /^(?:Form|Create|Update|Delete)View$/.test(word) ? ["GET", "POST"] : undefined;
}

/** Leaves out what a view's `http_method_names` does not list. */
export function allowedMethods(program: Program, view: Value, methods: string[]): string[] {
  const names = attributeOf(program, view, "http_method_names");
  if (names?.kind !== "list") return methods;
  return methods.filter((method) => methodsIn(names).includes(method));
}

/** The methods that a Django view serves. URL patterns do not say, and often neither do views. */
function methodsOfView(program: Program, view: Value | undefined, depth = 0): string[] {
  if (view?.kind === "function") {
    return program.calls.annotationsOf(view).map((call) => {
      // A project's own decorator serves what the view inside it does.
      if (call.word === "wraps" && depth < MAX_WRAPPERS) {
        return methodsOfView(program, call.args[0], depth + 1);
      }
      const lists = call.word === "api_view" || call.word === "require_http_methods";
      return lists
        ? methodsIn(call.argument(0, "http_method_names"), "GET")
        : DECORATORS[call.word];
    }).find(Array.isArray) ?? [ANY];
  }
  const actions = fieldOf(view, "actions");
  if (actions?.kind === "object" && actions.fields.size > 0) {
    return [...actions.fields.keys()].map((method) => method.toUpperCase());
  }
  const type = viewClassOf(view);
  if (!view || !type) return [ANY];
  const inherited = program.classes.lineage(type).filter((base) => base.kind !== "class").map(
    inheritedMethods,
  );
  const methods = [
    ...new Set([...ownMethods(program, type), ...inherited.flatMap((m) => m ?? [])]),
  ];
  const isKnown = methods.length > 0 && !inherited.includes(undefined);
  return isKnown ? allowedMethods(program, view, methods) : [ANY];
}

/** The view behind a decorator that is applied by hand, as in `login_required(View.as_view())`. */
function decoratedView(call: Call): Value | undefined {
  const [view] = call.args;
  return view?.kind === "object" && viewClassOf(view) ? { ...view, madeBy: call } : undefined;
}

/** A regular expression without its anchors, its optional last slash and the escapes of plain text. */
export function withoutAnchors({ text: pattern, via }: Text): Text {
  return text(pattern.replace(/\\([./-])/g, "$1").replace(/^\^|(?:\/\?)?(?:\$|\\Z)$/g, ""), via);
}

/** The patterns that an argument of `include` stands for. */
function included(program: Program, from: string, target: Value | undefined): Value[] {
  switch (target?.kind) {
    case "text":
      return included(program, from, program.modules.import(from, target.text));
    case "module":
      return itemsOf(program.modules.member(target, "urlpatterns"));
    case "list":
      // Either patterns, or a pair of patterns and an application's name.
      return target.items.length > 1 && target.items[1].kind === "text"
        ? included(program, from, target.items[0])
        : target.items;
    default:
      return itemsOf(target);
  }
}

/**
 * Django. Each pattern is a router of its own, which holds a view or what it includes.
 *
 * It follows `path`, `re_path`, `url`, `include`, `settings.X`, REST framework routers and actions,
 * nested routers. Methods come from the view's class or decorators.
 */
export function django(): Framework {
  function pattern(call: Call): Router {
    const router = new Router(framework, "part");
    const route = asText(call.argument(0, "route", "regex"));
    router.prefix = call.word === "path" ? route : withoutAnchors(route);
    const view = call.argument(1, "view");
    if (view?.kind === "list" || view?.kind === "router") {
      return call.mount(router, list(included(call.program, call.path, view)));
    }
    // The patterns of a library, as in `admin.site.urls`.
    if (view && isOpaque(view) && wordOf(view) === "urls") return router;
    const formerly = fieldOf(view, "http_method_names") &&
      methodsOfView(call.program, viewClassOf(view));
    return call.route(router, {
      methods: methodsOfView(call.program, view),
      handler: view,
      formerly,
    });
  }

  const framework: Framework = {
    joining: "literal",
    signs: ["urlpatterns", "ROOT_URLCONF", "MIDDLEWARE", "path/2", "re_path/2", "url/2"],
    listedIn: (annotation) =>
      annotation.word === "method_decorator"
        ? annotation.middleware([annotation.args[0]])
        : undefined,
    middlewareFor(endpoint, program) {
      if (endpoint.route.router.framework.joining !== "literal") return [];
      // Django's other middleware only finds out who is calling.
      const global = settingsValues(program, "MIDDLEWARE").flatMap(({ value, scope }) =>
        itemsOf(value).filter((it) => /LoginRequired/.test(stringOf(it) ?? "")).map((it) => (
          { value: text(asText(it).text.replace(/.*\./, "")), site: { scope, line: 1 } }
        ))
      );
      return [...global, ...middlewareOfView(program, endpoint)];
    },
    packages: /^django\./,
    usualNames: namesFrom("django.urls", ["path", "re_path", "include"]),
    read: (name, program) =>
      name.startsWith(SETTINGS) ? settingNamed(program, name.slice(SETTINGS.length)) : undefined,
    callUnknown: decoratedView,
    callLibrary(call) {
      const [first] = call.args;
      if (call.word === "format_suffix_patterns") return first;
      if (!/^django\.(?:conf\.)?urls\./.test(call.name)) return decoratedView(call);
      if (/^(?:path|re_path|url)$/.test(call.word)) return pattern(call);
      if (call.word === "i18n_patterns") return list(call.args);
      if (call.word !== "include") return UNKNOWN;
      return list(included(call.program, call.path, first));
    },
    finish(program) {
      const { modules, evaluator, sources } = program;
      const valuesOf = (name: string): [string, Value | undefined][] =>
        sources.entries.flatMap((path) => {
          const scope = modules.load(path);
          return scope?.slots.has(name) ? [[path, evaluator.variables.own(scope, name)]] : [];
        });
      const named = valuesOf("ROOT_URLCONF").filter(([, value]) => stringOf(value))
        .flatMap(([path, value]) => included(program, path, value));
      // With no settings to say which, the root is whatever nothing includes.
      const roots = named.length > 0
        ? named
        : valuesOf("urlpatterns").flatMap(([, v]) => itemsOf(v));
      for (const root of roots) if (root.kind === "router") root.role = "app";
    },
  };
  return framework;
}
