import { bareType, is, lastName, operandsOf, resultOf } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { Router } from "../code/routes/router.ts";
import { asText, type Class, type Closure, text, type Value } from "../code/routes/values.ts";
import { HTTP_METHODS, nearestTo } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

/** The first annotation with one of some names, on the first of `targets` that has one. */
function annotation(
  { calls }: Program,
  targets: (Class | Closure)[],
  word: RegExp,
): Call | undefined {
  return targets.flatMap((target) => calls.annotationsOf(target)).find((it) => word.test(it.word));
}

/** The class that a sub-resource locator gives. It may be declared as `Class<T>` or `Object`. */
function locatedBy({ evaluator }: Program, { func, scope }: Closure): Value {
  const [generic, argument] = operandsOf(func.returns, "[]") ?? [];
  const result = lastName(func.returns) === "Object" ? resultOf(func) : undefined;
  const type = is(result, "call")
    ? result.callee
    : lastName(generic) === "Class"
    ? argument
    : func.returns;
  return evaluator.evaluate(bareType(type ?? null), scope);
}

/** JAX-RS ignores a slash at the end of a path. */
function pathOf(call: Call | undefined): Value {
  const { text: path, via } = asText(call?.argument(0, "value"));
  return text(path.replace(/\/\*?$/, ""), via);
}

/**
 * JAX-RS.
 *
 * It follows `@ApplicationPath`, sub-resource locators, interfaces and base classes.
 */
export function jaxRs(): Framework {
  const routers = new Map<Class, Router>();

  /** One router for each class, mounted wherever it is a resource or a sub-resource. */
  function routerOf(program: Program, resource: Class): Router {
    const known = routers.get(resource);
    if (known) return known;
    const router = new Router(framework, "part");
    routers.set(resource, router);
    for (const declarations of program.classes.inheritedMethods(resource, { overloads: true })) {
      const handler = { ...declarations[0], self: resource };
      const verb = annotation(program, declarations, VERB);
      const path = annotation(program, declarations, /^Path$/);
      if (verb) verb.route(router, { methods: [verb.word], path: pathOf(path), handler });
      else if (path) {
        const located = locatedBy(program, handler);
        if (located.kind !== "class") continue;
        path.mount(router, routerOf(program, located), { prefix: pathOf(path) });
      }
    }
    return router;
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: [...HTTP_METHODS, "Path", "ApplicationPath"].map((word) => `@${word}`),
    finish(program) {
      const { classes } = program;
      const applications = classes.all
        .flatMap((each) => annotation(program, [each], /^ApplicationPath$/) ?? []);
      const { concrete } = classes;
      const bases = new Set(concrete.flatMap((each) => classes.ownLineage(each).slice(1)));
      for (const resource of concrete) {
        const lineage = classes.ownLineage(resource);
        const path = annotation(program, lineage, /^Path$/);
        if (annotation(program, lineage, /Client$/)) continue;
        if (!path) {
          // A sub-resource, whose prefix stays unknown unless a locator returns it.
          const isLocatedByBase = lineage.slice(1).some((base) =>
            !concrete.includes(base) && annotation(program, base.methods, VERB)
          );
          if (!bases.has(resource) && !isLocatedByBase) routerOf(program, resource);
          continue;
        }
        const root = new Router(framework, "app");
        const file = resource.scope.file.path;
        const module = file.slice(0, file.indexOf("src/main/") + 1);
        const own = applications.filter(({ site }) => site.scope.file.path.startsWith(module));
        const candidates = own.length > 0 || applications.length > 1 ? own : applications;
        const application = nearestTo(file, candidates, ({ site }) => site.scope.file.path);
        const parent = application?.group(root, pathOf(application)) ?? root;
        path.mount(parent, routerOf(program, resource), { prefix: pathOf(path) });
      }
    },
  };
  return framework;
}
