/** What is kept of one file for tracing routes. */
import type { Language } from "../../../../../lib/languages/table.ts";
import { namesOf } from "../../../../../lib/model/declarations.ts";
import type { DeclarationKind, Func, Module, Node } from "../../../../../lib/model/form.ts";
import {
  bareType,
  declarationsIn,
  is,
  isScalar,
  lastName,
  walk,
} from "../../../../../lib/model/nodes.ts";
import { frameworksOf } from "../../frameworks/table.ts";
import { Signs } from "./signs.ts";

/** A function of no more nodes may be just a way to reach a value, and is always followed. */
const SHORT_FUNCTION = 60;

/** The notes on a file. */
export interface RouteNotes {
  /** The whole form of a file at which tracing starts. */
  routeEntry?: Module;
  /** The form of another file, without long functions. */
  routeOutline?: Module;
  /** The names that it imports or extends. */
  routeMentions?: string[];
}

const signsByLanguage = new Map<Language, Signs>();
const shortness = new WeakMap<Func, boolean>();

/** The signs of a language's frameworks. */
export function signsOf(language: Language): Signs {
  const signs = signsByLanguage.get(language) ?? new Signs(frameworksOf(language));
  signsByLanguage.set(language, signs);
  return signs;
}

/** Whether tracing starts at a file. */
export function isEntry(language: Language, path: string, form: Module): boolean {
  return signsOf(language).inPath(path) || signsOf(language).inFile(form);
}

/** Takes the notes on a file. */
export function scanRoutes(language: Language, path: string, form: Module): RouteNotes {
  const routeMentions = mentionsIn(form);
  if (isEntry(language, path, form)) return { routeMentions, routeEntry: form };
  const body = form.body.filter((node) => !isIdle(node, form)).map((node) =>
    outlined(node, language)
  );
  const outline = { imports: form.imports, body, damaged: [] };
  // Without positions, an outline stays the same through most edits. Only a route needs its line,
  // and a name that is imported twice.
  const locals = form.imports.flatMap(({ names }) => names.map(({ local }) => local));
  const needsLines = new Set(locals).size < locals.length ||
    signsOf(language).inCode(body, form.imports);
  return { routeMentions, routeOutline: needsLines ? outline : withoutPositions(outline) };
}

/** The functions that a file declares outside any other, in an order that its outline keeps. */
export function functionsIn(body: readonly Node[], language: Language): Func[] {
  return declarationsIn(body).flatMap(({ value, members = [], declares }) =>
    is(value, "function") ? value : functionsIn(isBare(declares, language) ? [] : members, language)
  );
}

/** The names by which a file may come to use a router or a controller of another. */
export function mentionsIn({ imports, body }: Module): string[] {
  const names = imports.flatMap(({ specifier, names }) => [
    specifier.replace(/\.[cm]?[jt]sx?$/, "").split(/[/.:]/).at(-1) ?? "",
    ...names.map(({ imported }) => imported),
  ]);
  walk(body, (node) => {
    if (node.kind !== "declaration") return false;
    for (const base of node.bases ?? []) names.push(lastName(bareType(base)));
  });
  return [...new Set(names)];
}

/** Whether a function is short enough to be followed for its result alone. */
export function isShort(func: Func): boolean {
  const answer = shortness.get(func) ?? hasAtMost(func.body, SHORT_FUNCTION);
  shortness.set(func, answer);
  return answer;
}

function hasAtMost(code: readonly Node[], limit: number): boolean {
  let count = 0;
  walk(code, () => ++count <= limit);
  return count <= limit;
}

/** Whether a statement only hands literals to something that its file knows nothing of. */
function isIdle(node: Node, { imports, body }: Module): boolean {
  if (!is(node, "call") || !is(node.callee, "access") || !is(node.callee.of, "name")) return false;
  const { name } = node.callee.of;
  return node.args.every(isScalar) &&
    !declarationsIn(body).some((it) => namesOf(it).includes(name)) &&
    !imports.some(({ names, wildcard }) => wildcard || names.some(({ local }) => local === name));
}

/** A statement without long bodies, and without what only types and validation need. */
function outlined(node: Node, language: Language): Node {
  if (!is(node, "declaration")) return node;
  const { value, members, declares } = node;
  if (is(value, "function")) {
    return isShort(value) ? node : { ...node, value: { ...value, body: [] } };
  }
  if (!members) {
    return declares === "value" && node.annotations ? { ...node, annotations: undefined } : node;
  }
  return {
    ...node,
    members: isBare(declares, language) ? [] : members.map((it) => outlined(it, language)),
  };
}

/** Whether a type's members are only signatures. In some languages they include constants and code. */
export function isBare(declares: DeclarationKind, { lookup }: Language): boolean {
  return (declares === "interface" || declares === "type") && !lookup.seesMembers &&
    !lookup.namespaced;
}

function withoutPositions<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutPositions) as Value;
  const copy = {} as Value;
  for (const key in value) {
    if (key !== "line" && key !== "start" && key !== "end") {
      copy[key] = withoutPositions(value[key]);
    }
  }
  return copy;
}
