import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import { Router } from "../code/routes/program/router.ts";
import {
  asText,
  isOpaque,
  itemsOf,
  list,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/program/values.ts";
import { methodsOfView } from "./_django_views.ts";
import { namesFrom } from "./_methods.ts";
import { settingNamed } from "./_python_settings.ts";
import { viewClassOf } from "./_python_views.ts";
import type { Framework } from "./framework.ts";

const SETTINGS = "django.conf.settings.";

/** The view behind a decorator that is applied by hand, as in `login_required(View.as_view())`. */
function decoratedView({ args: [view] }: Call): Value | undefined {
  return view?.kind === "object" && viewClassOf(view) ? view : undefined;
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

/** Django. Each pattern is a router of its own, which holds a view or what it includes. */
export function django(): Framework {
  function pattern(call: Call): Router {
    const router = new Router(framework, "part");
    const route = asText(call.argument(0, "route", "regex"));
    router.prefix = call.word === "path" ? route : withoutAnchors(route);
    const view = call.argument(1, "view");
    if (view?.kind === "list" || view?.kind === "router") {
      return call.mount(router, list(included(call.program, call.site.scope.file.path, view)));
    }
    // The patterns of a library, as in `admin.site.urls`.
    if (view && isOpaque(view) && wordOf(view) === "urls") return router;
    return call.route(router, { methods: methodsOfView(call.program, view), handler: view });
  }

  const framework: Framework = {
    joining: "literal",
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
      return list(included(call.program, call.site.scope.file.path, first));
    },
    finish(program) {
      const { modules, evaluator } = program;
      const valuesOf = (name: string): [string, Value | undefined][] =>
        modules.paths.flatMap((path) => {
          const scope = modules.scopeOf(path);
          return scope?.slots.has(name) ? [[path, evaluator.own(scope, name)]] : [];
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
