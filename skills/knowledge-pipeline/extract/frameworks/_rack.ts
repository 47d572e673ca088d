/** What Ruby's web frameworks have in common. */
import { dottedName, is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { fullNameOf } from "./_methods.ts";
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

/** A class as it is written, looked for among those traced if no file is named after it. */
export function classOf({ classes }: Program, value: Value, written: string): Class | undefined {
  if (value.kind === "class") return value;
  const own = written.split(".").at(-1);
  const found = classes.all.filter((it) =>
    it.name === own && `.${fullNameOf(it)}`.endsWith(`.${written}`)
  );
  return new Set(found.map(fullNameOf)).size === 1 ? found[0] : undefined;
}

/** A class and its parents, as far as they are the project's. */
export function ancestryOf(program: Program, type: Class): Class[] {
  const found = new Set([type]);
  for (const each of found) {
    for (const [index, base] of program.classes.basesOf(each).entries()) {
      const parent = classOf(program, base, dottedName(each.declaration.bases?.[index]));
      if (parent) found.add(parent);
    }
  }
  return [...found];
}

/** Whether a class descends from a library's class of such a name, whose module may be reopened. */
export function descendsFrom(program: Program, type: Class, base: RegExp): boolean {
  return ancestryOf(program, type).some(({ declaration }) =>
    declaration.bases?.some((written) => base.test(dottedName(written)))
  );
}

/** The class in whose body a call stands, if it descends from a library's class of such a name. */
export function ownerExtending({ site, program }: Call, base: RegExp): Class | undefined {
  const { owner } = site.scope.frame;
  return owner && descendsFrom(program, owner, base) ? owner : undefined;
}

/** The router of a Sinatra or Grape class, which is kept as that class's instance. */
export function routerOf(app: Value | undefined): Router | undefined {
  const value = app?.kind === "class" ? app.instance : app;
  return value?.kind === "router" ? value : undefined;
}

/** What `mount App, at: "/a"` or `mount App => "/a"` mounts, each with its name as written. */
export function mountedBy(call: Call): { app: Value; name: string; path?: Value }[] {
  const { node, site: { scope }, program: { evaluator } } = call;
  const [first] = is(node, "call") ? node.args : [];
  return (is(first, "table") ? first.entries : [{ key: first, value: undefined }])
    .filter(({ key }) => typeof key !== "string")
    .map(({ key, value }) => {
      const [app, name] = [evaluator.evaluate(key, scope), dottedName(key)];
      const path = value === undefined ? call.named.get("at") : evaluator.evaluate(value, scope);
      return { app, name, path };
    });
}
