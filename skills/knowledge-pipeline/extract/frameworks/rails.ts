import { dottedName, is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { list, literal, object, UNKNOWN, type Value } from "../code/routes/values.ts";
import { Controllers } from "./_rails_controllers.ts";
import { Mapper } from "./_rails_mapper.ts";
import type { Framework } from "./framework.ts";

const DRAWS = /^(?:(.*)\.)?routes\.(?:draw|append|prepend)$/;

/** Whose routes a call draws: `Rails.application`, or an engine. */
function drawnBy({ node }: Call): string | undefined {
  const [found, owner = ""] = is(node, "call") && DRAWS.exec(dottedName(node.callee)) || [];
  return found && owner;
}

/** What routes files do with their options, lists and names. */
function coreCall(call: Call): Value | undefined {
  const { name, receiver, args, named } = call;
  if (name === "merge" && receiver?.kind === "object") {
    const given = args.flatMap((it) => it.kind === "object" ? [...it.fields] : []);
    return object([...receiver.fields, ...given, ...named]);
  }
  if (name !== "each_with_index" || receiver?.kind !== "list") return undefined;
  return list(receiver.items.map((it, index) => call.invoke(args[0], it, literal(index, []))));
}

/**
 * Rails: its routes files, and the filters of the controllers that they name.
 *
 * It follows `resources` and its options, `namespace`, `scope`, `concern`, `draw`, `mount`. Its
 * guards are filters with `only`, `except`, skips and concerns, and Pundit and CanCanCan.
 */
export function rails(): Framework {
  const engines = new Map<string, Router>();
  const mappers: Mapper[] = [];
  let drawing: Mapper | undefined;

  function engineNamed(name: string): Router {
    return engines.get(name) ?? engines.set(name, new Router(framework, "either")).get(name)!;
  }

  const framework: Framework = {
    joining: "trimmed",
    signs: ["routes.draw", "routes.append", "routes.prepend"],
    // No code names these files: routes find them by convention.
    files: /(?:^|\/)(?:config\/(?:routes\/.*|application)|app\/controllers\/.*)\.rb$/,
    callUnknown(call) {
      const owner = drawnBy(call);
      if (owner === undefined) return drawing && (drawing.follow(call) ? UNKNOWN : coreCall(call));
      // A drawn file may open the application's routes again, and is traced by itself if it does.
      if (drawing) return UNKNOWN;
      const isEngine = owner.endsWith(".Engine");
      const router = isEngine ? engineNamed(owner) : new Router(framework, "app");
      drawing = new Mapper(call, { router, engine: isEngine ? owner : undefined, engineNamed });
      mappers.push(drawing);
      call.invoke(call.args.at(-1));
      drawing = undefined;
      return UNKNOWN;
    },
    finish(program) {
      const controllers = new Controllers(program);
      for (const { call, router, target, ...route } of mappers.flatMap((it) => it.drawn)) {
        program.evaluator.resetStepCount();
        call.route(router, { ...route, ...target && controllers.serving(target, call.path) });
      }
    },
  };
  return framework;
}
