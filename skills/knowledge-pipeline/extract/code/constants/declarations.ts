/** Decides whether a declared value is a constant, a setting or neither, and names it. */
import { lineageOf } from "../values/classes.ts";
import type { Evaluator } from "../values/evaluate.ts";
import { type Expression, is, lastName, namedArgument } from "../values/expression.ts";
import { type Found, qualify } from "../values/notes.ts";
import { conceal } from "../values/secrets.ts";
import { familyAt } from "../values/symbols.ts";
import { enumCall, literalField, literalUnion } from "./enums.ts";
import { markedDefault } from "./marked_defaults.ts";
import { holdsConstants } from "../../../../../lib/source/file_kinds.ts";
import {
  isAmount,
  isPlumbing,
  isPresentation,
  isSettings,
  isShouted,
} from "../../../../../lib/text/name_meaning.ts";
import { termsOf } from "./shapes/terms.ts";
import type { Term } from "./term.ts";

/** A library's trait asks such things of a type, as Diesel's `HAS_STATIC_QUERY_ID` does. */
const DESCRIBES_TYPE =
  /^(HAS|IS)_(\w+_)?(STATIC|QUERY|SIZED?|ZST|NULLABLE|AGGREGATE|COPY|POD)(_|$)/;

/** The facts for a default that a setting is given where it is read. */
export function settingTerms(
  { key, value }: { key: string; value: Expression },
  { path }: Found,
  evaluator: Evaluator,
): Term[] {
  const literal =
    typeof value === "string" && /^(true|false|-?(0|[1-9]\d{0,14})(\.\d+)?)$/.test(value)
      ? JSON.parse(value) as number | boolean
      : value;
  return termsOf(conceal(key, literal), { name: key, key, deliberate: true, path }, evaluator);
}

/** The facts for a declaration of the kind `value`. `owner` is the declaration around it. */
export function valueTerms(found: Found, owner: Found | undefined, evaluator: Evaluator): Term[] {
  const { path, scope, declaration } = found;
  const inClass = owner !== undefined && owner.declaration.kind !== "function";
  const name = nameOf(found, inClass);
  const marked = markedDefault(found, evaluator);
  if (marked) {
    return settingTerms({ key: marked.key ?? name, value: marked.value }, found, evaluator);
  }

  const standing = standingOf(found, inClass ? owner : undefined, evaluator);
  if (!standing || declaration.value === undefined) {
    const union = inClass ? literalField(found, owner, evaluator) : undefined;
    return union ? [{ name, ...union }] : [];
  }
  if (isAlias(declaration.value, declaration.name)) return [];
  const value = defaultIn(withoutAliases(evaluator.bindings.valueOf(found), declaration.value));
  const listed = enumCall(value, evaluator) ??
    (familyAt(path) === "python" && is(value, "operation") ? literalUnion(value) : undefined);
  if (listed) return [{ name, ...listed }];
  if (standing === "amount" && typeof value !== "number" && !is(value, "duration")) return [];
  const key = declaration.name === "default" ? scope ?? "" : declaration.name;
  const deliberate = standing === "deliberate";
  return termsOf(value, { name, key, deliberate, path }, evaluator);
}

/** The leaves of a default export go by their keys, since a file's name may change. */
function nameOf({ scope, declaration }: Found, inClass: boolean): string {
  if (declaration.name === "default") return scope ?? "";
  return inClass && !isShouted(declaration.name)
    ? qualify(scope, declaration.name)
    : declaration.name;
}

/** How much says that a value is meant to stay: its form, only its place, or only a number would. */
function standingOf(
  found: Found,
  owner: Found | undefined,
  evaluator: Evaluator,
): "deliberate" | "incidental" | "amount" | undefined {
  const { name, constant, frozen } = found.declaration;
  const family = familyAt(found.path);
  if (isPresentation(name) || isPlumbing(name)) return undefined;
  if (owner && family === "rust" && DESCRIBES_TYPE.test(name) && isFlag(found)) return undefined;
  if (isShouted(name) || frozen) return "deliberate";
  // The top of a script is its body, and the variables there are its locals.
  if (/(^|\/)(scripts|bin)\//.test(found.path) && family !== "go") return undefined;
  if (owner) {
    if (isSettingsClass(owner, evaluator)) {
      return name === "model_config" ? undefined : "deliberate";
    }
    if (name === "default" || name.startsWith("default_")) return "amount";
    // The defaults of a model's fields belong to its validation rules.
    const mayBeModel = found.declaration.annotation && owner.declaration.bases?.length;
    if (constant && family === "java") return "incidental";
    const isSet = found.declaration.value !== 0 && !found.declaration.marks;
    return isSet && (constant || (!mayBeModel && isAmount(name))) ? "amount" : undefined;
  }
  if (family === "go" || family === "rust") {
    return constant || family === "rust" || /^[dD]efault/.test(name) ? "deliberate" : "incidental";
  }
  if (holdsConstants(found.path) && (constant || name === "default" || family === "python")) {
    return "deliberate";
  }
  if (constant || /^\p{Lu}/u.test(name) || /choices$/.test(name)) return "incidental";
  if (family === "javascript" && constant === undefined) return "incidental";
  return isAmount(name) && found.declaration.value !== 0 ? "amount" : undefined;
}

function isFlag({ declaration }: Found): boolean {
  return declaration.type === "bool";
}

function isSettingsClass(owner: Found, evaluator: Evaluator): boolean {
  const { name, marks = [] } = owner.declaration;
  if (marks.some((mark) => lastName(mark) === "ConfigurationProperties")) return true;
  const bases = lineageOf(owner, evaluator).outside.map(lastName);
  if (bases.includes("BaseSettings")) return true;
  // Pydantic's inner `Config` and Django's `AppConfig` set up the library, and a model's
  // defaults belong to its validation rules.
  const belongsToLibrary = (owner.scope !== undefined && /^(Config|Meta)$/.test(name)) ||
    bases.some((base) => /(AppConfig|Model)$/.test(base));
  return (isSettings(name) || name.endsWith("Options")) && !belongsToLibrary;
}

/** `const { MAX } = limits` and `const max = limits.MAX` only pass a constant on. */
function isAlias(written: Expression, name: string): boolean {
  if (!is(written, "name") && !is(written, "access")) return false;
  return written.name === name || name === "default" || /^[a-z]/.test(name);
}

/** So do the shorthand properties of `module.exports = { MAX }`. */
function withoutAliases(value: Expression, written: Expression): Expression {
  if (!is(value, "table") || !is(written, "table")) return value;
  const passedOn = new Set(
    written.entries.filter((it) => is(it.value, "name") && it.value.name === it.key)
      .map(({ key }) => key),
  );
  return { ...value, entries: value.entries.filter(({ key }) => !passedOn.has(key)) };
}

/** The default inside `Field(30, ...)`, or the table that a settings function returns. */
function defaultIn(value: Expression): Expression {
  if (is(value, "lambda")) return is(value.body, "table") ? value.body : null;
  if (!is(value, "call") || !/^[Ff]ield$/.test(lastName(value))) return value;
  const factory = namedArgument(value, "default_factory");
  if (is(factory, "lambda")) return factory.body;
  return namedArgument(value, "default") ?? value.args[0] ?? null;
}
