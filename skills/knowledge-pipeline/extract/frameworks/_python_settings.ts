import { oneOf } from "../code/routes/program/choices.ts";
import type { Program } from "../code/routes/program/program.ts";
import type { Value } from "../code/routes/program/values.ts";

/**
 * The text of a setting that a framework hands out by name, as Django's `settings.X` and Flask's
 * `config["X"]` do. Deployment picks the module or class it comes from, so all must agree.
 */
export function settingNamed(
  { modules, evaluator, classes }: Program,
  name: string,
): Value | undefined {
  if (!/^[A-Z][A-Z\d_]+$/.test(name)) return undefined;
  const files = modules.paths.filter((path) => /settings|config/.test(path))
    .flatMap((path) => modules.load(path) ?? []);
  const inClasses = classes.all.map(({ scope }) => scope)
    .filter(({ parent }) => parent && files.includes(parent));
  const values = [...files, ...inClasses].flatMap((scope) => evaluator.own(scope, name) ?? []);
  return values.some(({ kind }) => kind === "text") ? oneOf(values) : undefined;
}
