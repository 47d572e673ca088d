/** Reads the declarations of a file into owners and their parts. */
import { languageOf } from "../../languages/table.ts";
import type { Declaration, Func, Module, Node } from "../../model/form.ts";
import { isOnlyForTests } from "../../model/declarations.ts";
import { has, is, isScalar, lastName, operandsOf, qualify, resultName } from "../../model/nodes.ts";
import { descendants, namesIn } from "../expressions.ts";
import type { Owner, Source } from "../part.ts";
import * as says from "../vocabulary.ts";
import { readCall, readInside } from "./calls.ts";
import { exchangedTypes, kindOfAnnotation, kindOfType } from "./kinds.ts";
import {
  at,
  declareLocals,
  inside,
  type Place,
  type Readers,
  record,
  withOwner,
  withSite,
} from "./place.ts";
import { asVariable, readBody, readStatement } from "./statements.ts";
import { readEntry, readValue } from "./values.ts";

/** The types whose change callers notice. Any other may only have been renamed. */
const PRIMITIVE = /^(str(ing)?|bool(ean)?|u?int(eger|\d*)|long|float\d*|double|number|decimal)$/i;
const SETTINGS_FILE =
  /(^|[/._-])(conf|config|configuration|settings|env|defaults)\.\w+$|(^|\/)config\/(?!routes)|^[^/]+\/settings\/\w+\.\w+$/i;
const UNDOES_MIGRATION = /^(down|downgrade|rollback)$/i;

const READERS: Readers = {
  declaration: readDeclaration,
  function: readFunction,
  statement: readStatement,
  value: readValue,
  entry: readEntry,
  inside: readInside,
};

/** The owners of a file, each with its parts. */
export function readFile(module: Module, source: Source): Owner[] {
  const owner: Owner = {
    name: "",
    shortName: "",
    title: "",
    source,
    isFunction: false,
    locals: new Map(),
    parts: [],
  };
  const owners = new Map([["", owner]]);
  const kind = SETTINGS_FILE.test(source.path) ? "setting" : "literal";
  readBody(module.body, {
    read: READERS,
    exchanged: exchangedTypes(module),
    owner,
    owners,
    kind,
    path: [],
    span: { start: 0, end: 0 },
  });
  return [...owners.values()];
}

/** Reads a declaration of any sort. */
function readDeclaration(node: Declaration, place: Place): void {
  if (isOnlyForTests(node, languageOf(place.owner.source.path))) return;
  place = at(place, node);
  if (node.declares === "namespace") {
    return readBody(node.members ?? [], { ...place, scope: qualify(place.scope, node.name) });
  }
  if (node.members || /^(class|interface|enum|type)$/.test(node.declares)) {
    return readType(node, place);
  }
  if (place.owner.isFunction) return readLocal(node, place);
  if (!is(node.value, "function")) return readMember(node, place);
  if (UNDOES_MIGRATION.test(node.name) && /migrat|alembic/i.test(place.owner.source.path)) return;
  const inner = withOwner(place, node.owner ? `${node.owner}.${node.name}` : node.name, true);
  readAnnotations(node, inner);
  readFunction(node.value, { ...inner, kind: place.kind === "setting" ? "setting" : "literal" });
}

/** Reads a function's defaults and body, as part of the owner of `place`. */
function readFunction(node: Func, place: Place, isPassing = false): void {
  if (!isPassing) {
    place.owner.parameters ??= node.parameters.map(({ name }) => name).filter((name) =>
      !/^(self|cls)$/.test(name)
    );
  }
  for (const parameter of node.parameters) {
    const { pattern, name, value } = parameter;
    declareLocals(pattern ?? { kind: "name", name }, place, isPassing, value);
    const inner = inside(at(place, parameter), parameter.name);
    readAnnotations(parameter, inner);
    if (value !== undefined) readValue(value, { ...inner, isVariable: true });
    if (pattern) readDefaults(pattern, inner);
  }
  readBody(node.body, { ...place, isVariable: false });
}

/** The defaults in a pattern such as `{ size = 20 }`. */
function readDefaults(pattern: Node, place: Place): void {
  for (const node of descendants([pattern])) {
    const [name, value] = operandsOf(node, "??") ?? [];
    if (value !== undefined) readValue(value, inside(at(place, node), lastName(name)));
  }
}

function readLocal(node: Declaration, place: Place): void {
  const value = is(node.value, "function") ? undefined : node.value;
  declareLocals(node.pattern ?? { kind: "name", name: node.name }, place, false, value);
  if (node.pattern) readDefaults(node.pattern, place);
  readAnnotations(node, inside(place, node.name));
  if (node.value === undefined) return;
  const name = resultName(node.pattern, value) ?? node.name;
  readValue(node.value, asVariable(name, node.value, place));
}

/** A constant, a field or a variable outside any function. */
function readMember(node: Declaration, place: Place): void {
  (place.owner.fields ??= []).push(node.name);
  // Such names are the language's own, but for the one that holds a table's constraints.
  if (
    /^__(?!table_args)\w+__$/.test(node.name) ||
    (says.isCaption(node.name) && is(node.value, "table"))
  ) return;
  const isInModel = place.kind === "schema" || place.owner.shortName === "Meta";
  if (isInModel && (says.tunesModel(node.name) || node.annotations?.some(isInverseSide))) return;
  const isField = place.kind === "payload" || place.kind === "schema";
  const isShared = has(node, "static") || /^[A-Z_\d]+$/.test(node.name);
  const inner = withSite({ ...inside(place, node.name), site: undefined }, node);
  // A service that happens to be called a resource keeps its collaborators in fields.
  const isOwn = says.isCollaborator(node.name) || /^_(?!id$)/.test(node.name);
  if (isField && !isShared && node.type !== undefined && !isOwn) {
    record(inner, shapeOf(node), { sort: "field" });
  }
  readAnnotations(node, inner);
  if (node.value === undefined) return;
  const isList = is(node.value, "list") && node.name !== "__table_args__";
  if (isField && !isShared && !isList) return readValue(node.value, inner);
  const listsFields = says.listsFields(node.name) && place.owner.name !== "";
  const listsGuards = /(permission|authentication|throttle)_classes$/i.test(node.name);
  const kind = listsFields
    ? "payload"
    : listsGuards
    ? "guard"
    : place.kind === "setting"
    ? "setting"
    : "constant";
  readValue(node.value, { ...inner, kind, site: undefined, isVariable: true });
}

/** Whether a relation only mirrors one that another model owns, and so stores nothing. */
function isInverseSide(annotation: Node): boolean {
  const options = is(annotation, "call") ? (annotation.named ?? []).map(([key]) => key) : [];
  return options.includes("mappedBy") && options.every((it) => /^(mappedBy|fetch)$/.test(it));
}

/** What a field's type means to a caller. */
function shapeOf({ type, modifiers, value }: Declaration): Node {
  const names = type === undefined ? [] : namesIn(type);
  const isOptional = modifiers?.includes("optional") || value !== undefined ||
    names.some((name) => /^(Optional|Option|None|undefined)$/.test(name)) ||
    (is(type, "operation") && (/[?*]/.test(type.operator) || type.args.includes(null)));
  const primitive = names.find((name) => PRIMITIVE.test(name))?.toLowerCase() ?? "";
  return `${isOptional ? "optional" : "required"} ${primitive}`.trim();
}

function readType(node: Declaration, place: Place): void {
  const scope = qualify(place.scope, node.name);
  const inner = {
    ...withOwner({ ...place, scope }, node.name, false),
    kind: kindOfType(node, place),
  };
  readAnnotations(node, inner);
  if (node.declares === "enum") return readEnum(node, inner);
  for (const base of node.bases ?? []) {
    const name = lastName(base);
    if (/mixin/i.test(name) && (says.speaksOfAccess(name) || /private/i.test(name))) {
      record({ ...at(inner, base), kind: "guard" }, base);
    }
    // A base that is made for the type, as by `PickType(User, ["name"])`, may choose its fields.
    const made = is(base, "call") ? descendants([base]) : [];
    for (const list of made.filter((it) => is(it, "list"))) readValue(list, inner);
  }
  if (node.members) readBody(node.members, inner);
  else if (is(node.value, "operation") && node.value.args.every(isScalar)) {
    readValue({ ...node.value, kind: "list", items: node.value.args }, inner);
  }
}

function readEnum(node: Declaration, place: Place): void {
  const list = withSite(place, node, "constant");
  for (const member of node.members ?? []) {
    if (!is(member, "declaration")) continue;
    if (!has(member, "variant")) readDeclaration(member, place);
    else {
      record(at(list, member), { kind: "name", name: member.name }, {
        sort: "member",
        isDeclared: true,
      });
      if (member.value !== undefined) readValue(member.value, inside(list, member.name, member));
      if (member.members) readBody(member.members, withOwner(place, member.name, false));
    }
  }
}

/** Annotations that constrain, guard, store or schedule. The rest are wiring. */
function readAnnotations({ annotations = [] }: Declaration, place: Place): void {
  for (const annotation of annotations) {
    const kind = kindOfAnnotation(annotation);
    if (kind === undefined) continue;
    const call: Node = is(annotation, "call")
      ? annotation
      : { ...at(place, annotation).span, kind: "call", callee: annotation, args: [] };
    readCall(call, { ...at(place, annotation), site: undefined }, kind);
  }
}
