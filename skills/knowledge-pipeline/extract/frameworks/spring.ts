import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import { Router } from "../code/routes/program/router.ts";
import {
  asText,
  type Class,
  itemsOf,
  list,
  text,
  type Value,
} from "../code/routes/program/values.ts";
import { annotation, inheritedMethods } from "./_java.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import { withProperties } from "./_spring_properties.ts";
import type { Framework } from "./framework.ts";

const CONTROLLER = /^(?:Rest|RepositoryRest|BasePathAware)?Controller$/;
const MAPPING =
  /^(?:Request|Get|Post|Put|Patch|Delete)Mapping$|^(?:Http|Get|Post|Put|Patch|Delete)Exchange$/;

/** An annotation and, if it is one of the project's own, the one that it is composed of. */
function composed(program: Program, calls: Call[], word: RegExp): [Call, Call] | undefined {
  for (const call of calls) {
    const inner = call.receiver?.kind === "class"
      ? annotation(program, [call.receiver], word)
      : undefined;
    if (inner || word.test(call.word)) return [call, inner ?? call];
  }
  return undefined;
}

function pathsOf(calls: [Call, Call]): Value {
  const [{ program, site }] = calls;
  const written = calls.map((call) => call.argument(0, "value", "path", "url")).find(Boolean);
  const paths = itemsOf(written).map((path) =>
    withProperties(asText(path), site.scope.file.path, program)
  );
  return paths.length > 0 ? list(paths) : text("");
}

function declare(program: Program, controller: Class, app: Router): void {
  const { classes, calls } = program;
  const onClass = classes.ownLineage(controller).flatMap((each) => calls.annotationsOf(each));
  if (!composed(program, onClass, CONTROLLER)) return;
  const shared = composed(program, onClass, MAPPING);
  const router = shared ? shared[0].group(app, pathsOf(shared)) : app;
  for (const declarations of inheritedMethods(program, controller)) {
    const mapping = composed(
      program,
      declarations.flatMap((each) => calls.annotationsOf(each)),
      MAPPING,
    );
    if (!mapping) continue;
    const [written, meant] = mapping;
    const named = methodNamed(meant.word.replace(/Mapping|Exchange/, ""));
    const listed = [written, meant, ...shared ?? []].map((call) => call.named.get("method")).find(
      Boolean,
    );
    written.route(router, {
      methods: named ? [named] : methodsIn(listed),
      path: pathsOf(mapping),
      handler: declarations.find(({ scope }) => scope === written.site.scope),
    });
  }
}

/** Spring MVC and WebFlux controllers. A Feign client is no controller, so it is never read. */
export function spring(): Framework {
  const framework: Framework = {
    joining: "slashed",
    finish(program) {
      const app = new Router(framework, "app");
      for (const each of program.classes.all) if (!each.step.abstract) declare(program, each, app);
    },
  };
  return framework;
}
