/** .NET's data annotations. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Call } from "../../../../../lib/model/form.ts";
import { inheritedMembers, lineageOf } from "../../../../../lib/model/inheritance.ts";
import { is, lastName, namedArgument } from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import {
  among,
  bound,
  check,
  type Constraint,
  defaulting,
  matching,
  REQUIRED,
  type Unit,
} from "../../code/validation/constraints.ts";
import { annotationsOf, type Library, placeOf } from "../../code/validation/library.ts";
import { CHAIN } from "./fluent_chains.ts";

type Read = (annotation: Call, unit: Unit) => Constraint[];

const range: Read = (annotation) => {
  const [min, max] = annotation.args.slice(-2);
  const isExclusive = (side: string): boolean =>
    namedArgument(annotation, `${side}IsExclusive`) === true;
  return [
    bound(isExclusive("Minimum") ? "above" : "min", min),
    bound(isExclusive("Maximum") ? "below" : "max", max),
  ].filter(({ text }) => !/\.(?:Max|Min)Value$/.test(text));
};

const stringLength: Read = (annotation) => {
  const least = namedArgument(annotation, "MinimumLength");
  return [
    ...least === undefined ? [] : [bound("min", least, { unit: "characters" })],
    bound("max", annotation.args[0] ?? null, { unit: "characters" }),
  ];
};

const named = (text: string): Read => ({ args }) => [check(text, args)];

const READERS = new Map<string, Read>([
  ["Required", () => [REQUIRED]],
  ["BindRequired", () => [REQUIRED]],
  ["Range", range],
  ["StringLength", stringLength],
  ["MinLength", ({ args }, unit) => args.map((it) => bound("min", it, { unit }))],
  ["MaxLength", ({ args }, unit) => args.map((it) => bound("max", it, { unit }))],
  ["Length", ({ args }, unit) => args.map((it, at) => bound(at ? "max" : "min", it, { unit }))],
  ["RegularExpression", ({ args }) => args.map((it) => matching(it, { entire: true }))],
  ["AllowedValues", ({ args }) => [among(args)]],
  ["Precision", named("has precision")],
  ["DeniedValues", named("none of")],
  ["Compare", ({ args }) => args.map((it) => ({ text: `same as ${it}` }))],
  ["EmailAddress", named("email")],
  ["Phone", named("phone")],
  ["Url", named("url")],
  ["CreditCard", named("credit card")],
  ["FileExtensions", (it) => [check("file extensions", [namedArgument(it, "Extensions") ?? null])]],
]);

/** The constraints on a class's properties, or on a method's parameters. */
export const dataAnnotations: Library = (found, folder) => {
  const { declares, members } = found.declaration;
  if (!members) return [];
  const isMethod = declares === "function";
  const fields = isMethod ? membersOf(found) : inheritedMembers(lineageOf(found, folder));
  return fields.filter(({ declaration: it }) => it.declares === "value" && it.type !== CHAIN).map(
    (field) => {
      const { name, value } = field.declaration;
      const constraints = constraintsOn(field, folder);
      // On a parameter, which often comes from the path, `[Required]` alone restates the signature.
      const isTelling = constraints.some((it) => !isMethod || it !== REQUIRED);
      const initial = isTelling && value !== undefined ? folder.valueOf(field) : null;
      const hasDefault = initial !== null && initial !== "" && typeof initial !== "object";
      const all = [...constraints, ...hasDefault ? [defaulting(initial, name)] : []];
      return { field: name, constraints: isTelling ? all : [], at: placeOf(field) };
    },
  );
};

function constraintsOn(field: Found, folder: Folder): Constraint[] {
  const unit = /^string\b|^\?.*string|string\?/i.test(render(field.declaration.type ?? null))
    ? "characters"
    : "items";
  return annotationsOf(field, folder).flatMap((annotation) => {
    const name = lastName(annotation).replace(/Attribute$/, "");
    const read = READERS.get(name);
    if (read) return read(annotation, unit);
    const written = { kind: "name", name: `${name}Attribute` } as const;
    const type = folder.fold(written, field);
    const own = is(type, "declared") ? folder.declarationOf(type) : undefined;
    const validates = own?.declaration.bases?.some((base) =>
      lastName(base) === "ValidationAttribute" ||
      READERS.has(lastName(base).replace(/Attribute$/, ""))
    );
    return validates ? [check(name, annotation.args)] : [];
  });
}
