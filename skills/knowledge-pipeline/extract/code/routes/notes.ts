/**
 * What is kept of a file: the part of its code that can build routes, as steps that are the same
 * for every language. No framework is known at this stage.
 */

/** A string is a literal's text; `null` is anything that routes do not depend on. */
export type Step =
  | string
  | null
  | NameStep
  | MemberStep
  | CallStep
  | FunctionStep
  | ClassStep
  | BindStep
  | ObjectStep
  | BlockStep
  | EachStep
  | { kind: "import"; from: string; name?: string }
  | { kind: "list"; items: Step[] }
  | { kind: "spread"; of: Step }
  | { kind: "concat"; parts: Step[] }
  /** A value with fallbacks (`a || b`), or with `branches`, one of several (`c ? a : b`). */
  | { kind: "either"; options: Step[]; branches?: true }
  | { kind: "assign"; target: Step; value: Step }
  | { kind: "return"; value: Step };

/** A variable. `module` marks the start of a Rust path, which never means a function. */
export interface NameStep {
  kind: "name";
  name: string;
  module?: true;
}

/** A property, an element, or a segment of a path. */
export interface MemberStep {
  kind: "member";
  of: Step;
  name: Step;
  module?: true;
}

/** A call, a construction, a decorator or an annotation. */
export interface CallStep {
  kind: "call";
  callee: Step;
  args: Step[];
  named?: [string, Step][];
  line: number;
}

/** A parameter or a field. */
export interface Variable {
  name: string;
  type?: Step;
  value?: Step;
  /** Takes all remaining arguments. */
  rest?: true;
}

/** A function. It has a body only where the text suggests that it touches a router. */
export interface FunctionStep {
  kind: "function";
  name?: string;
  line: number;
  params?: Variable[];
  body?: Step[];
  /** What the body calls its receiver. */
  self?: string;
  /** The receiver's type, for a method declared outside its class. */
  owner?: string;
  returns?: Step;
  /** Set on a JavaScript function that answers no request, and ends by calling `next()`. */
  endsInNext?: true;
  annotations?: CallStep[];
}

/** A class, struct, interface, enum or inline module. */
export interface ClassStep {
  kind: "class";
  name: string;
  line: number;
  abstract?: true;
  bases?: Step[];
  /** Methods and what all instances share. */
  members?: Step[];
  /** What each instance has of its own. */
  fields?: Variable[];
  annotations?: CallStep[];
}

/** A declaration. JavaScript's exports are declarations named by {@link exportName}. */
export interface BindStep {
  kind: "bind";
  name: string;
  value: Step;
  type?: Step;
  /** Set on exports, which are the routes of some frameworks. */
  line?: number;
}

/** An object, dictionary or struct literal. An entry whose value is a spread has no key. */
export interface ObjectStep {
  kind: "object";
  entries: [Step, Step][];
  type?: Step;
}

/** Steps in order, worth the last one. Every branch of the source is taken, in turn. */
export interface BlockStep {
  kind: "block";
  steps: Step[];
  scoped?: true;
  conditional?: true;
}

/** A loop over a list or an object. */
export interface EachStep {
  kind: "each";
  of: Step;
  item: string;
  key?: string;
  body: Step;
}

/** One file's notes. */
export interface Notes {
  steps: Step[];
  /** Set on a file that only offers values, and so is traced only if another asks for one. */
  onlyOffersValues?: true;
  /** Set on a file that may wire routes, and of which a part was nested too deeply to be read. */
  tooDeep?: true;
  /** Modules whose every name this file imports or, in JavaScript, exports. */
  wildcards?: string[];
}

/** The declaration that stands for an export. No identifier can clash with it. */
export function exportName(name: string): string {
  return `export ${name}`;
}

/** The declaration that stands for `module.exports` as a whole. */
export const WHOLE_EXPORT = exportName("=");

/** The function that the result of a Spring `@Bean` method is passed to. It is no identifier. */
export const SERVED_AS_BEAN = "@Bean";

/** The import name that stands for `require(...)`. */
export const REQUIRED = "=";
