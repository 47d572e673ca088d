/** What is kept of one file for tracing routes. */
import type { Language } from "../../../../../lib/languages/table.ts";
import type { Func, Module, Node } from "../../../../../lib/model/form.ts";
import { bareType, is, lastName, walk } from "../../../../../lib/model/nodes.ts";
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
  return { routeMentions, routeOutline: { ...form, body: form.body.map(outlined) } };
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

/** A statement without long bodies, and without the fields that say nothing but their name. */
function outlined(node: Node): Node {
  if (!is(node, "declaration")) return node;
  const { value, members, declares } = node;
  if (is(value, "function")) {
    return isShort(value) ? node : { ...node, value: { ...value, body: [] } };
  }
  if (!members) return node;
  const kept = declares === "class" ? members : members.filter(isMoreThanField);
  return {
    ...node,
    members: kept.map((it) => outlined(isField(it) ? withoutAnnotations(it) : it)),
  };
}

function isField(node: Node): boolean {
  return is(node, "declaration") && node.declares === "value";
}

function isMoreThanField(node: Node): boolean {
  return !is(node, "declaration") || node.value !== undefined || node.members !== undefined;
}

function withoutAnnotations(node: Node): Node {
  return is(node, "declaration") && node.annotations ? { ...node, annotations: undefined } : node;
}
