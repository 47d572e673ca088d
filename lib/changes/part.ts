/** Code cut into the small parts that carry its meaning. Two versions are compared part by part. */
import type { Node, Span } from "../model/form.ts";
import type { ChangeKind } from "./change.ts";
import type { Surroundings } from "./surroundings.ts";
import { isHook, isPolicyName } from "./vocabulary.ts";

/** One version of a file. */
export interface Source {
  path: string;
  /** The same for both versions of a file, even if it moved. */
  id: string;
  text: string;
  surroundings: Surroundings;
  /** The names that the changed files of its side declare outside functions. */
  declared: ReadonlySet<string>;
  /** `node` with the project's constants put in, as they are known in `owner`. */
  fold(node: Node, owner: Owner): Node;
}

/** A parameter or variable. */
export interface Local {
  /** Its value, if it is given one just once, or a parameter's default. */
  value?: Node;
  /** A lambda's parameter or a loop's variable, whose name is reused freely. */
  isPassing?: boolean;
}

/** A function, a type, a top-level value or the file itself. */
export interface Owner {
  /** Its qualified name, which is empty for the file. */
  name: string;
  /** The last word of its name, by which other code refers to it. */
  shortName: string;
  /** What a reader would call it: its name without the calls and hooks on the way to it. */
  title: string;
  /** The namespaces and types round it, as the binder names them. */
  scope?: string;
  source: Source;
  parent?: Owner;
  isFunction: boolean;
  /** The names of its parameters, in order. */
  parameters?: string[];
  locals: Map<string, Local>;
  /** The names of its fields, with a value or without. */
  fields?: string[];
  parts: Part[];
}

/** What a condition decides, from the most telling to the least. */
export const DECISIONS = [
  "refuses",
  "fails",
  "acts",
  "checks",
  "answers",
  "selects",
  "exits",
  "branches",
  "repeats",
] as const;
/** One of the {@link DECISIONS}. */
export type Decision = typeof DECISIONS[number];

/** Logic over the tests of one condition, which are given by their index. */
export type Formula =
  | { test: number }
  | { not: Formula }
  | { all: Formula[] }
  | { any: Formula[] };

/** How the tests of a site combine, and what follows from them. */
export interface Condition {
  formula: Formula;
  decides: Decision;
  /** The calls, jumps and values on each side, by which a negation is told from an inverted `if`. */
  whenTrue: () => ReadonlySet<string>;
  whenFalse: () => ReadonlySet<string>;
  /** Whether it is the false side that refuses or leaves. */
  leavesWhenFalse: boolean;
  /** Whether it is one more `else if` before an `else` that refuses, and so lets more through. */
  isAlternative: boolean;
  /** Whether it is negated by a word outside its span, as by `unless` or `assert`. */
  isUnless: boolean;
  /** The expression alone, where the site also covers what follows from it. */
  span: Span;
  /** How to quote it, where it is not written in one piece. */
  text?: string;
}

/** What is reported as one: a condition, a query, a list, a field with its constraints, a call. */
export interface Site {
  kind: ChangeKind;
  owner: Owner;
  span: Span;
  /** The variables, keys and calls that lead to it from its owner. */
  path: readonly string[];
  /** Those of `path` that are calls. */
  calls?: readonly string[];
  condition?: Condition;
  inMarkup?: boolean;
  parts: Part[];
}

/** What a part is. */
export type Sort =
  /** The smallest predicate of a condition, without its negation. */
  | "test"
  /** A filter, ordering or limit of a query. */
  | "clause"
  /** A constraint or option of a validated field or a column. */
  | "facet"
  /** What a variable, key, argument or result is given. */
  | "value"
  /** Arithmetic that is not constant. */
  | "formula"
  /** An item of a list, or a member of an enum. */
  | "member"
  /** A field of a request, a response or a stored record. */
  | "field"
  /** A call that is made for its effect. */
  | "step";

/** The smallest thing that can be added, removed or altered. */
export interface Part {
  sort: Sort;
  site: Site;
  node: Node;
  span: Span;
  /** What it belongs to, outermost first, such as `["rateLimit", "window"]`. */
  path: readonly string[];
  /** The entries of tables that hold it in its site, outermost first. */
  entries?: readonly Span[];
  /** Set where the last of `path` is a variable or a result, whose name is the author's choice. */
  isVariable?: boolean;
  /** Which argument it is, or under which `case` it stands. */
  place?: string;
  /** How many arguments its call has, if it is one of them. */
  arity?: number;
  /** Set where the arguments of its calls belong to it, and are no parts of their own. */
  isWhole?: boolean;
  /** Set on the name of a member of an enum, which refers to nothing. */
  isDeclared?: boolean;
  /** How to quote it, where it is a piece of a string. */
  text?: string;
}

/** The local that `name` refers to in `owner`, if it refers to one. */
export function localOf(owner: Owner, name: string): Local | undefined {
  return owner.locals.get(name) ?? (owner.parent && localOf(owner.parent, name));
}

/** What a reader would call the thing that `path` leads to in `owner`. */
export function titleOf(
  { title, source }: Owner,
  path: readonly string[],
  calls: readonly string[] = [],
): string {
  const all = [...title.split("."), ...path.filter((name) => !calls.includes(name))]
    // A default export has no name of its own.
    .map((name, index) => name === "default" && index === 1 && !title ? stemOf(source) : name)
    .filter(Boolean);
  const isSaid = (name: string, index: number): boolean =>
    index === 0 || (name !== all[index - 1] && !isHook(name));
  return all.filter(isSaid).join(".") || path.join(".");
}

/** `folders/move` or `POST chats/messages`, for a function whose own name any file might have. */
export function titleByFile(name: string, { path }: Source): string {
  const place = path.replace(/\.\w+$/, "").split("/")
    .filter((it) => !/^[[(]|^(index|route|\+server|src|app|pages|routes)$/.test(it)).slice(-2).join(
      "/",
    );
  return /^([A-Z]+|loader|action)$/.test(name) ? `${name} ${place}`.trim() : place || name;
}

/** The name of a file, without its folder and extension. */
export function stemOf({ path }: Source): string {
  return path.replace(/^.*\/|\.\w+$/g, "");
}

/** The same for both versions of an owner. */
export function idOf(owner: Owner): string {
  return `${owner.source.id}#${owner.name}`;
}

/** Whether `site` is a condition that refuses its caller or fails. */
export function refusesOrFails({ condition }: Site): boolean {
  return condition?.decides === "refuses" || condition?.decides === "fails";
}

/** Whether `owner` is in a class, file or folder that says who may do what. */
export function isInPolicy({ parent, source }: Owner): boolean {
  const [file, folder = ""] = source.path.replace(/\.\w+$/, "").split("/").reverse();
  return isPolicyName(parent?.name || file) || /^(policies|voters?)$/i.test(folder);
}
