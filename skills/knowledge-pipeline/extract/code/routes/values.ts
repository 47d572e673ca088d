/** What code evaluates to while routes are traced. */
import type { Declaration, Func, ModuleReference, Node } from "../../../../../lib/model/form.ts";
import { MAX_ITEMS } from "./limits.ts";
import type { Router } from "./router.ts";
import type { Run, Scope } from "./scope.ts";

export type Value = Text | Unknown | Library | List | Instance | Closure | Class | Module | Router;

/** The call that gave a value. */
export interface Making {
  /** A method's name, or the whole name of a library function. */
  name: string;
  args: Value[];
  named?: ReadonlyMap<string, Value>;
  callee?: Value;
  /** How it is written, unless a framework makes it. */
  node?: Node;
}

/** Where a value comes from, which is how a guard is named. */
export interface Origin {
  /** The first variable or key that held it. */
  alias?: string;
  madeBy?: Making;
}

/** A string, of which parts may be {@link UNRESOLVED}, or another literal spelled as one. */
export interface Text extends Origin {
  kind: "text";
  text: string;
  /** The files whose literals went into it. */
  via: readonly string[];
  literal?: number | boolean;
}

/** Something of the project's own that could not be followed. */
export interface Unknown extends Origin {
  kind: "unknown";
  /** The names that it has gone by, as in `config.api.base`. */
  name?: string;
  /** Set on what a caller would have supplied, had one been found. */
  parameter?: true;
  /** Set on what comes from a name that nothing declares or imports. */
  undeclared?: true;
  /** The path that it was made from, as in `scoped("/users")`. */
  from?: Text;
}

/** Something from outside the project, named as in `express.Router` or `axios.create().get`. */
export interface Library extends Origin {
  kind: "library";
  name: string;
  /** The router whose method it is, as after `attach := group.Handle`. */
  methodOf?: Router;
}

export interface List {
  kind: "list";
  items: Value[];
}

/** An object, dictionary or struct. */
export interface Instance extends Origin {
  kind: "object";
  fields: Map<string, Value>;
  of?: Class;
}

export interface Closure extends Origin {
  kind: "function";
  /** Empty for a lambda. */
  name: string;
  func: Func;
  declaration?: Declaration;
  scope: Scope;
  /** The receiver, once a method has been taken from one. */
  self?: Value;
  /** Shared by every binding of one method. */
  use: { called: boolean; run?: Run; result?: Value };
}

/** A class, struct, interface, enum or namespace. */
export interface Class {
  kind: "class";
  name: string;
  declaration: Declaration;
  /** Holds its members. */
  scope: Scope;
  /** In the order written, overloads included. */
  methods: Closure[];
  /** The latest one made, which stands in wherever only the type is known. */
  instance?: Value;
}

/** A file or a package of the project. */
export interface Module {
  kind: "module";
  files: readonly string[];
  /** How it was imported, if it was. */
  reference?: ModuleReference;
}

/** Stands in a path for a part whose text is not known. */
export const UNRESOLVED = "<unresolved>";

/** Stands in the names of an unknown value for an item of a list that is not known. */
export const ANY_ITEM = "[]";

export const UNKNOWN: Unknown = { kind: "unknown" };

/** Doubling a string in a loop must not fill the memory. */
const LONGEST_TEXT = 2000;

export function text(text: string, via: readonly string[] = []): Text {
  return { kind: "text", text: text.length > LONGEST_TEXT ? UNRESOLVED : text, via };
}

export function literal(value: string | number | boolean, via: readonly string[]): Text {
  return typeof value === "string"
    ? text(value, via)
    : { ...text(`${value}`, via), literal: value };
}

export function list(items: Value[]): List {
  return { kind: "list", items: items.length > MAX_ITEMS ? items.slice(0, MAX_ITEMS) : items };
}

export function object(fields: Iterable<readonly [string, Value]>): Instance {
  return { kind: "object", fields: new Map(fields) };
}

/** The value as text, marked if it is anything else. Nothing at all is the empty text. */
export function asText(value: Value | undefined): Text {
  if (value === undefined) return text("");
  return value.kind === "text" ? value : text(UNRESOLVED);
}

/** The string, if the value is text. */
export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "text" ? value.text : undefined;
}

/** The files whose literals went into some values. */
export function viaOf(values: readonly Value[]): string[] {
  return [...new Set(values.flatMap((value) => value.kind === "text" ? value.via : []))];
}

/** Joins values as text. */
export function joined(parts: readonly Value[], separator = ""): Text {
  return text(parts.map((part) => asText(part).text).join(separator), viaOf(parts));
}

/** The items of a list, or the value alone. */
export function itemsOf(value: Value | undefined): Value[] {
  if (value === undefined) return [];
  return value.kind === "list" ? value.items : [value];
}

/** An entry of a literal object. */
export function fieldOf(value: Value | undefined, name: string): Value | undefined {
  return value?.kind === "object" ? value.fields.get(name) : undefined;
}

/** The same value under one more name, if it is unknown. */
export function renamed(value: Value, name: string): Value {
  if (value.kind !== "unknown" || value.name === name) return value;
  return { ...value, name: value.name ? `${value.name.slice(-80)}.${name}` : name };
}

/** The value as the variable or key `name` holds it. */
export function heldAs(value: Value, name: string): Value {
  if (value.kind === "router") value.name ||= name;
  if (value.kind === "function" ? value.name && !value.madeBy : !makingOf(value)) return value;
  return "alias" in value || name === "default" ? value : { ...value, alias: name } as Value;
}

/** The call that gave a value, if one did. */
export function makingOf(value: Value | undefined): Making | undefined {
  return value && "madeBy" in value ? value.madeBy : undefined;
}

/** The name of a variable that nothing declares or imports, as in a fragment of a program. */
export function undeclaredName(value: Value | undefined): string | undefined {
  const isVariable = value?.kind === "unknown" && value.undeclared && !value.name?.includes(".");
  return isVariable ? value.name : undefined;
}

/** Whether nothing is known of a value but, at most, its name. */
export function isOpaque(value: Value): value is Unknown | Library {
  return value.kind === "unknown" || value.kind === "library";
}

/** Whether a value is a class or a constant that is known by name, or is combined from such. */
export function isNamed(value: Value): boolean {
  if (value.kind === "list") return value.items.length > 0 && value.items.every(isNamed);
  const making = makingOf(value);
  if (making) return making.callee === undefined && making.args.every(isNamed);
  return value.kind === "class" || (isOpaque(value) && /^\p{Lu}/u.test(wordOf(value) ?? ""));
}

/** The last word of what a value is called: `GET` for `RequestMethod.GET` and for `"GET"`. */
export function wordOf(value: Value | undefined): string | undefined {
  switch (value?.kind) {
    case "text":
      return value.text;
    case "unknown":
    case "library":
      return value.name?.slice(value.name.lastIndexOf(".") + 1);
    case "function":
    case "class":
      return value.name;
    default:
      return undefined;
  }
}

/** Whether a value is a router, or has one among its items or fields. */
export function holdsRouter(value: Value | undefined, depth = 2): boolean {
  if (value?.kind === "router" || (value?.kind === "library" && value.methodOf)) return true;
  const parts = value?.kind === "object" ? value.fields : value?.kind === "list" && value.items;
  return depth > 0 && parts && parts.values().some((part) => holdsRouter(part, depth - 1));
}

/** The value of several branches. Texts must agree, since choosing one would be a guess. */
export function oneOf(options: Value[]): Value {
  const lists = options.filter((option) => option.kind === "list");
  if (lists.length > 1) return list([...new Set(lists.flatMap(({ items }) => items))]);
  const known = options.find((option) => option.kind === "router") ??
    options.find((option) => !isOpaque(option)) ?? options[0] ?? UNKNOWN;
  if (known.kind !== "text") return known;
  if (options.every((option) => stringOf(option) === known.text)) return known;
  const texts = options.map((option) => stringOf(option) ?? "");
  const end = texts.find((each) => each.startsWith("/") && texts.every((t) => t.endsWith(each)));
  return text(UNRESOLVED + (end ?? ""), known.via);
}
