/** What Flask, Django and FastAPI share: decorators, views that are classes, and settings modules. */
import type { Call } from "../code/routes/call.ts";
import type { Endpoint } from "../code/routes/endpoints.ts";
import type { Program } from "../code/routes/program.ts";
import type { Middleware } from "../code/routes/router.ts";
import type { Scope } from "../code/routes/scope.ts";
import { type Class, fieldOf, object, oneOf, type Value, wordOf } from "../code/routes/values.ts";
import { HTTP_METHODS } from "./_methods.ts";

/** The signs of decorators that declare a route. */
export const DECORATORS = ["route", ...HTTP_METHODS].map((word) => `@${word.toLowerCase()}`);

/** The field in which the class behind `View.as_view()` is kept. */
const VIEW = "view class";

/** Reads `View.as_view(...)`. Its keyword arguments override the attributes of the class. */
export function asView({ name, receiver, args, named }: Call): Value | undefined {
  if (name !== "as_view" || receiver?.kind !== "class") return undefined;
  return object([[VIEW, receiver], ["actions", args[0] ?? object([])], ...named]);
}

/** The class behind a view. */
export function viewClassOf(view: Value | undefined): Class | undefined {
  const found = fieldOf(view, VIEW) ?? view;
  return found?.kind === "class" ? found : undefined;
}

/** An attribute of a view or of its class. */
export function attributeOf(
  { classes }: Program,
  view: Value | undefined,
  name: string,
): Value | undefined {
  const type = viewClassOf(view);
  return fieldOf(view, name) ?? (type && classes.member(type, name));
}

/** The HTTP methods for which a class, or a base of it in the project, has a method. */
export function ownMethods(program: Program, view: Class): string[] {
  return HTTP_METHODS.filter((method) => program.classes.member(view, method.toLowerCase()));
}

/** What stands before one method of a view that is a class: decorators, and mixins. */
export function middlewareOfView(program: Program, { method, route }: Endpoint): Middleware[] {
  const { classes, calls } = program;
  const type = viewClassOf(route.handler);
  if (!type) return [];
  const attribute = (name: string): Value | undefined => attributeOf(program, route.handler, name);
  const permission = attribute("permission_required");
  const mixins = classes.lineage(type).flatMap((base): Value[] => {
    const name = wordOf(base) ?? "";
    const args = permission && name.includes("Permission") ? [permission] : [];
    return name.endsWith("Mixin") ? [{ kind: "library", name, madeBy: { name, args } }] : [];
  });
  const listed = ["decorators", "method_decorators"].map(attribute)
    .flatMap((it) => it?.kind === "list" ? it.items : []);
  const methods = ["dispatch", method.toLowerCase()].map(attribute).filter((it) =>
    it?.kind === "function"
  );
  return [
    ...[...mixins, ...listed].map((value) => ({ value, site: route.site })),
    ...[...classes.ownLineage(type), ...methods].flatMap((it) => calls.middlewareOn(it)),
  ];
}

/** Whether a decorator on something unknown names a path. */
export function decoratesPath({ decorated, receiver, args: [path] }: Call): boolean {
  return decorated !== undefined && receiver?.kind === "unknown" && path?.kind === "text" &&
    path.text.startsWith("/");
}

const settingsScopes = new WeakMap<Program, Scope[]>();

/** What each module or class of settings says under a name. */
export function settingsValues(program: Program, name: string): { value: Value; scope: Scope }[] {
  const { sources, modules, evaluator, classes } = program;
  const scopes = settingsScopes.get(program) ??
    sources.paths.filter((path) => /settings|config/.test(path)).flatMap((path) => {
      const file = modules.start(path);
      return file
        ? [file, ...classes.all.map((it) => it.scope).filter((it) => it.parent === file)]
        : [];
    });
  settingsScopes.set(program, scopes);
  return scopes.flatMap((scope) => {
    const value = evaluator.variables.own(scope, name);
    return value ? { value, scope } : [];
  });
}

/**
 * The text of a setting that a framework hands out by name, as Django's `settings.X` and Flask's
 * `config["X"]` do. Deployment picks the module or class it comes from, so all must agree.
 */
export function settingNamed(program: Program, name: string): Value | undefined {
  if (!/^[A-Z][A-Z\d_]+$/.test(name)) return undefined;
  const values = settingsValues(program, name).map(({ value }) => value);
  return values.some(({ kind }) => kind === "text") ? oneOf(values) : undefined;
}
