import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import { Router } from "../code/routes/program/router.ts";
import { asText, type Class, text, type Value } from "../code/routes/program/values.ts";
import { annotation, inheritedMethods } from "./_java.ts";
import { nearestTo } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

/** JAX-RS ignores a slash at the end of a path. */
function pathOf(call: Call | undefined): Value {
  const { text: path, via } = asText(call?.argument(0, "value"));
  return text(path.replace(/\/\*?$/, ""), via);
}

/** JAX-RS. */
export function jaxRs(): Framework {
  const routers = new Map<Class, Router>();

  /** One router for each class, mounted wherever it is a resource or a sub-resource. */
  function routerOf(program: Program, resource: Class): Router {
    const known = routers.get(resource);
    if (known) return known;
    const router = new Router(framework, "part");
    routers.set(resource, router);
    for (const declarations of inheritedMethods(program, resource)) {
      const [handler] = declarations;
      const verb = annotation(program, declarations, VERB);
      const path = annotation(program, declarations, /^Path$/);
      if (verb) verb.route(router, { methods: [verb.word], path: pathOf(path), handler });
      else if (path) {
        const located = program.evaluator.evaluate(handler.step.returns, handler.scope);
        if (located.kind !== "class") continue;
        path.mount(router, routerOf(program, located), { prefix: pathOf(path) });
      }
    }
    return router;
  }

  const framework: Framework = {
    joining: "trimmed",
    finish(program) {
      const { classes } = program;
      const applications = classes.all
        .flatMap((each) => annotation(program, [each], /^ApplicationPath$/) ?? []);
      const concrete = classes.all.filter((each) => !each.step.abstract);
      const bases = new Set(concrete.flatMap((each) => classes.ownLineage(each).slice(1)));
      for (const resource of concrete) {
        const lineage = classes.ownLineage(resource);
        const path = annotation(program, lineage, /^Path$/);
        if (annotation(program, lineage, /Client$/)) continue;
        if (!path) {
          // A sub-resource, whose prefix stays unknown unless a locator returns it.
          const isLocatedByBase = lineage.slice(1).some((base) =>
            base.step.abstract && base.methods.length > 0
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
