/** What Ruby's web frameworks have in common. */
import { dottedName, is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Router } from "../code/routes/router.ts";
import { type Class, type Closure, isOpaque, text, type Value } from "../code/routes/values.ts";

/** The calls in a handler that refuse a caller: `authenticate!`, `require_admin!`. */
export const REFUSES = /^(?:authenticate|authori[sz]e|protected|require|ensure)\w*!$/;

/** The block that a call is given. */
export function blockOf({ args }: Call): Closure | undefined {
  const last = args.at(-1);
  return last?.kind === "function" ? last : undefined;
}

/** What `use` is given. A library's middleware says what it does in its whole name. */
export function usedBy({ args: [first] }: Call): Value | undefined {
  return first && isOpaque(first) ? text(first.name?.replaceAll(".", "::") ?? "") : first;
}

/** The class in whose body a call stands, if it descends from a library's class of such a name. */
export function ownerExtending({ site, program }: Call, base: RegExp): Class | undefined {
  const { owner } = site.scope.frame;
  const lineage = owner ? program.classes.lineage(owner) : [];
  return lineage.some((it) => isOpaque(it) && base.test(it.name ?? "")) ? owner : undefined;
}

/** The router of a Sinatra or Grape class, which is kept as that class's instance. */
export function routerOf(app: Value | undefined): Router | undefined {
  const value = app?.kind === "class" ? app.instance : app;
  return value?.kind === "router" ? value : undefined;
}

/** What `mount App, at: "/a"` or `mount App => "/a"` mounts, with its name as written. */
export function mountedBy(call: Call): { app: Value; name: string; path?: Value } {
  const { node, site: { scope }, program: { evaluator } } = call;
  const [first] = is(node, "call") ? node.args : [];
  const [pair] = is(first, "table") ? first.entries : [];
  const written = pair?.key ?? first;
  return {
    app: evaluator.evaluate(written, scope),
    name: dottedName(written),
    path: pair ? evaluator.evaluate(pair.value, scope) : call.named.get("at"),
  };
}
