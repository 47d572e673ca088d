/** What Axum, Actix and Rocket share: names under `use crate::*`, layers and extractors. */
import { posix } from "node:path";
import type { Node } from "../../../../lib/model/form.ts";
import { bareType, lastName, walk } from "../../../../lib/model/nodes.ts";
import { Call } from "../code/routes/call.ts";
import { namesGuard } from "../code/routes/guards.ts";
import type { Program } from "../code/routes/program.ts";
import type { Middleware, Route } from "../code/routes/router.ts";
import { isOpaque, itemsOf, makingOf, type Value } from "../code/routes/values.ts";
import { HTTP_METHODS } from "./_methods.ts";

/** The signs of attributes that declare a route. */
export const ATTRIBUTES = ["route", ...HTTP_METHODS].map((word) => `@${word.toLowerCase()}`);

const USUAL_NAME = /^(?:(?:Router|App)\.new|web\.\w+|get|post|put|patch|delete)$/;

/** A call's name with its path, whether or not an import explains that. */
export function qualifiedName({ callee, name }: Call): string {
  return callee && isOpaque(callee) && (callee.kind === "library" || callee.undeclared) &&
      callee.name || name;
}

/**
 * Whether a call's name is that of a crate's item. Under `use crate_name::*` the item's name stands
 * alone, and then the file's wildcards tell. With none, only a usual name counts.
 */
export function isFrom(call: Call, crates: RegExp): boolean {
  const name = qualifiedName(call);
  if (crates.test(name)) return true;
  const isBare = call.callee?.kind === "unknown" && call.callee.undeclared &&
    /^\w+(?:\.\w+)?$/.test(name);
  if (!isBare) return false;
  const { path, form } = call.site.scope.file;
  if (!form.imports.some(({ wildcard }) => wildcard)) return USUAL_NAME.test(name);
  return call.program.modules.wildcardLibraries(path).some((library) => crates.test(library));
}

/** The middleware in a layer: the function of a `from_fn`, or each layer of a builder. */
export function layersIn(layer: Value | undefined): Value[] {
  const making = makingOf(layer);
  if (!layer || !(making instanceof Call)) return itemsOf(layer);
  if (making.word.startsWith("from_fn")) return making.args.slice(-1);
  if (making.word !== "layer") return [layer];
  return [...layersIn(making.receiver), ...layersIn(making.args[0])];
}

/** The types of a handler's parameters, each of which may refuse the request that it is made from. */
export function extractorsOf(
  { evaluator, classes, modules }: Program,
  { handler, site }: Route,
): Middleware[] {
  if (handler?.kind !== "function") return [];
  return handler.func.parameters.flatMap(({ type: written }): Middleware[] => {
    const type = evaluator.evaluate(bareType(written ?? null), handler.scope);
    if (type.kind !== "class") return isOpaque(type) ? [{ value: type, site }] : [];
    const make = classes.member(type, "from_request_parts") ?? classes.member(type, "from_request");
    if (make?.kind !== "function") return [];
    const isAmongGuards = checksCaller(
      modules.bodyOf(make),
      posix.parse(type.scope.file.path).name,
    );
    return [{
      value: { ...make, name: type.name },
      site,
      role: isAmongGuards ? "guard" : undefined,
    }];
  });
}

/** Whether an extractor can fail, and its code or its module's name speaks of who is calling. */
function checksCaller(body: Node[], module: string): boolean {
  let [canFail, isOfCaller] = [false, namesGuard(module)];
  walk(body, (node) => {
    const name = lastName(node);
    canFail ||= node.kind === "call" && /^(?:err|fail|(?:or_)?forward)/i.test(name);
    isOfCaller ||= name !== "guard" && namesGuard(name);
  });
  return canFail && isOfCaller;
}
