/** Decides whether a declared value is a constant, a setting or neither, and names it. */
import { habitsAt, lookupAt } from "../../../../../lib/languages/table.ts";
import { conceal } from "../../../../../lib/model/conceal.ts";
import type { Found } from "../../../../../lib/model/declarations.ts";
import { settingValue } from "../../../../../lib/model/fold/settings.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Node } from "../../../../../lib/model/form.ts";
import { lineageOf } from "../../../../../lib/model/inheritance.ts";
import {
  called,
  has,
  is,
  lastName,
  namedArgument,
  qualify,
} from "../../../../../lib/model/nodes.ts";
import { holdsConstants, isComponentFile } from "../../../../../lib/source/file_kinds.ts";
import {
  isAmount,
  isPlumbing,
  isPresentation,
  isSettings,
  isShouted,
} from "../../../../../lib/text/name_meaning.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";
import { annotatedDefault } from "./annotated_defaults.ts";
import { enumCall, literalField, literalUnion } from "./enums.ts";
import { termsOf } from "./shapes/terms.ts";
import type { Term } from "./term.ts";

/** A library's trait asks such things of a type, as Diesel's `HAS_STATIC_QUERY_ID` does. */
const DESCRIBES_TYPE =
  /^(HAS|IS)_(\w+_)?(STATIC|QUERY|SIZED?|ZST|NULLABLE|AGGREGATE|COPY|POD)(_|$)/;

const KEEPS_ITEMS = wordSet("sort sorted order uniq unique distinct dedupe reverse reversed copy");

/** The facts for a default that a setting is given where it is read. */
export function settingTerms(
  { key, value }: { key: string; value: Node },
  { path }: Found,
  folder: Folder,
): Term[] {
  return termsOf(
    conceal(key, settingValue(value)),
    { name: key, key, deliberate: true, path },
    folder,
  );
}

/** The facts for a declaration of the kind `value`. `owner` is the declaration around it. */
export function valueTerms(found: Found, owner: Found | undefined, folder: Folder): Term[] {
  const { path, scope, declaration } = found;
  const inClass = owner !== undefined && owner.declaration.declares !== "function";
  const name = nameOf(found, inClass);
  const annotated = annotatedDefault(found, folder);
  if (annotated) {
    return settingTerms({ key: annotated.key ?? name, value: annotated.value }, found, folder);
  }

  const standing = standingOf(found, inClass ? owner : undefined, folder);
  if (!standing || declaration.value === undefined) {
    const union = inClass ? literalField(found, owner, folder) : undefined;
    return union ? [{ name, ...union }] : [];
  }
  if (isAlias(declaration.value, declaration.name)) return [];
  const value = listIn(defaultIn(withoutAliases(folder.valueOf(found), declaration.value)));
  const listed = enumCall(value, folder) ??
    (lookupAt(path).declaresByAssigning && is(value, "operation")
      ? literalUnion(value)
      : undefined);
  if (listed) return [{ name, ...listed }];
  if (standing === "amount" && typeof value !== "number" && !is(value, "duration")) return [];
  const key = declaration.name === "default" ? scope ?? "" : declaration.name;
  const deliberate = standing === "deliberate";
  return termsOf(value, { name, key, deliberate, path }, folder);
}

/** The leaves of a default export go by their keys, since a file's name may change. */
function nameOf({ scope, declaration }: Found, inClass: boolean): string {
  if (declaration.name === "default") return scope ?? "";
  return inClass && !isShouted(declaration.name)
    ? qualify(scope, declaration.name)
    : declaration.name;
}

/** How much says that a value is meant to stay: its form, only its place, or only a number would. */
type Standing = "deliberate" | "incidental" | "amount" | undefined;

function standingOf(
  found: Found,
  owner: Found | undefined,
  folder: Folder,
): Standing {
  const { path, declaration } = found;
  const { name, type, value } = declaration;
  if (isPresentation(name) || isPlumbing(name)) return undefined;
  if (owner && DESCRIBES_TYPE.test(name) && lastName(type) === "bool") return undefined;
  if (isShouted(name) || has(declaration, "frozen")) return "deliberate";
  const { staticTopLevel } = habitsAt(path);
  // The top of a script is its body, and the variables there are its locals.
  if (/(^|\/)(scripts|bin)\//.test(path) && !staticTopLevel) return undefined;
  if (owner) return standingOfField(found, owner, folder);
  // So is the top of a component's script, which runs for each instance.
  if (isComponentFile(path)) return isAmount(name) && value !== 0 ? "amount" : undefined;
  const constant = has(declaration, "constant");
  if (staticTopLevel) return constant || /^[dD]efault/.test(name) ? "deliberate" : "incidental";
  const isFixed = constant || name === "default" || lookupAt(path).declaresByAssigning;
  if (holdsConstants(path) && isFixed) return "deliberate";
  const isExport = has(declaration, "assigned") && !lookupAt(path).declaresByAssigning;
  if (constant || isExport || /^\p{Lu}|choices$/u.test(name)) return "incidental";
  return isAmount(name) && value !== 0 ? "amount" : undefined;
}

function standingOfField({ path, declaration }: Found, owner: Found, folder: Folder): Standing {
  const { name, type, value, annotations } = declaration;
  if (isSettingsClass(owner, folder)) return name === "model_config" ? undefined : "deliberate";
  if (name === "default" || name.startsWith("default_")) return "amount";
  const { constantsAreFields } = habitsAt(path);
  if (constantsAreFields && has(declaration, "constant")) return "incidental";
  const isFixed = has(declaration, "constant") ||
    (!constantsAreFields && has(declaration, "static"));
  // The defaults of a model's fields belong to its validation rules.
  const mayBeModel = lookupAt(path).declaresByAssigning && type && owner.declaration.bases?.length;
  const isSet = value !== 0 && !annotations;
  return isSet && (isFixed || (!mayBeModel && isAmount(name))) ? "amount" : undefined;
}

function isSettingsClass(owner: Found, folder: Folder): boolean {
  const { name, annotations = [] } = owner.declaration;
  if (annotations.some((it) => lastName(it) === "ConfigurationProperties")) return true;
  const bases = lineageOf(owner, folder).outside.map(lastName);
  if (bases.includes("BaseSettings")) return true;
  // Pydantic's inner `Config` and Django's `AppConfig` set up the library, and a model's
  // defaults belong to its validation rules.
  const belongsToLibrary = (owner.scope !== undefined && /^(Config|Meta)$/.test(name)) ||
    bases.some((base) => /(AppConfig|Model)$/.test(base));
  return (isSettings(name) || name.endsWith("Options")) && !belongsToLibrary;
}

/** `const { MAX } = limits` and `const max = limits.MAX` only pass a constant on. */
function isAlias(written: Node, name: string): boolean {
  if (!is(written, "name") && !is(written, "access")) return false;
  return written.name === name || name === "default" || /^[a-z]/.test(name);
}

/** So do the shorthand properties of `module.exports = { MAX }`. */
function withoutAliases(value: Node, written: Node): Node {
  if (!is(value, "table") || !is(written, "table")) return value;
  const passedOn = new Set(
    written.entries.filter((it) => is(it.value, "name") && it.value.name === it.key)
      .map(({ key }) => key),
  );
  return { ...value, entries: value.entries.filter(({ key }) => !passedOn.has(key)) };
}

/** The default inside `Field(30, ...)`, or the table that a settings function returns. */
function defaultIn(value: Node): Node {
  if (is(value, "function")) return is(called(value), "table") ? called(value) : null;
  if (!is(value, "call") || !/^[Ff]ield$/.test(lastName(value))) return value;
  const factory = namedArgument(value, "default_factory");
  if (is(factory, "function")) return called(factory);
  return namedArgument(value, "default") ?? value.args[0] ?? null;
}

/** The list that a call only sorts or copies, as in `orderBy(["en", "de"])` or `[...].sort()`. */
function listIn(value: Node): Node {
  if (!is(value, "call") || !splitIdentifier(lastName(value)).some((it) => KEEPS_ITEMS.has(it))) {
    return value;
  }
  const given = [is(value.callee, "access") ? value.callee.of : null, value.args[0] ?? null];
  return given.map(listIn).find((it) => is(it, "list")) ?? value;
}
