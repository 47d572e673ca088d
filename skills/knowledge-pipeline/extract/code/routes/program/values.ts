/** What steps evaluate to. */
import type { ClassStep, FunctionStep } from "../notes.ts";
import { MAX_ITEMS } from "./limits.ts";
import type { Router } from "./router.ts";
import type { Run, Scope } from "./scope.ts";

export type Value = Text | Unknown | Library | List | Instance | Closure | Class | Module | Router;

/** A string, of which parts may be {@link UNRESOLVED}. */
export interface Text {
  kind: "text";
  text: string;
  /** The files whose literals went into it. */
  via: readonly string[];
}

/** Something of the project's own that could not be followed. */
export interface Unknown {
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
export interface Library {
  kind: "library";
  name: string;
}

export interface List {
  kind: "list";
  items: Value[];
}

/** An object, dictionary or struct. */
export interface Instance {
  kind: "object";
  fields: Map<string, Value>;
  of?: Class;
}

export interface Closure {
  kind: "function";
  step: FunctionStep;
  scope: Scope;
  /** The receiver, once a method has been taken from one. */
  self?: Value;
  /** Shared by every binding of one method. */
  use: { called: boolean; run?: Run };
}

export interface Class {
  kind: "class";
  step: ClassStep;
  /** Holds its members. */
  scope: Scope;
  /** In the order written, overloads included. */
  methods: Closure[];
  /** The latest one made, which stands in wherever only the type is known. */
  instance?: Value;
}

/** A file, or all the files of a Go package. */
export interface Module {
  kind: "module";
  files: string[];
}

/** Stands in a path for a part whose text is not known. */
export const UNRESOLVED = "<unresolved>";

/** Stands in the names of an unknown value for an item of a list that is not known. */
export const ANY_ITEM = "[]";

export const UNKNOWN: Unknown = { kind: "unknown" };

/** Doubling a string in a loop must not fill the memory. */
const LONGEST_TEXT = 2000;

export function text(text: string, via: readonly string[] = []): Text {
  return { kind: "text", text, via };
}

export function list(items: Value[]): List {
  return {
    kind: "list",
    items: items.length > MAX_ITEMS ? items.slice(0, MAX_ITEMS) : items,
  };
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

/** Joins values as text. */
export function joined(parts: readonly Value[], separator = ""): Text {
  const texts = parts.map(asText);
  const whole = texts.map((part) => part.text).join(separator);
  if (whole.length > LONGEST_TEXT) return text(UNRESOLVED);
  return text(whole, [...new Set(texts.flatMap((part) => part.via))]);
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

/** The name of a variable that nothing declares or imports, as in a fragment of a program. */
export function undeclaredName(value: Value | undefined): string | undefined {
  const isVariable = value?.kind === "unknown" && value.undeclared && !value.name?.includes(".");
  return isVariable ? value.name : undefined;
}

/** Whether nothing is known of a value but, at most, its name. */
export function isOpaque(value: Value): value is Unknown | Library {
  return value.kind === "unknown" || value.kind === "library";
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
      return value.step.name;
    default:
      return undefined;
  }
}
