/**
 * The intermediate form: code of every language as one kind of plain JSON tree. Statements are
 * nodes like any other, since several languages let them stand where a value does.
 * @module
 */

/** A literal, decoded: quotes, escapes, digit separators and suffixes are gone. Symbols are text. */
export type Scalar = string | number | boolean | null;

/** Where a node is written. Nodes made by evaluation have no span. */
export interface Span {
  /** Its first line, from 1. */
  line?: number;
  /** Offsets into the file's text. */
  start?: number;
  end?: number;
}

/** An identifier. */
export interface Name extends Span {
  kind: "name";
  name: string;
  /** Set on the word for the enclosing type or its instance, however the language spells it. */
  self?: true;
  /** After folding, the outside package that it is imported from. `*` is that package itself. */
  from?: string;
}

/** `of.name`, `of::name`, `of->name` or `of["name"]`. Its `line` is that of its name. */
export interface Access extends Span {
  kind: "access";
  of: Node;
  name: string;
  /** It stands for a method or a type itself, as `A::b` and `A.class` do. */
  reflects?: true;
}

/** A call, construction, annotation or macro. A block argument is the last of `args`. */
export interface Call extends Span {
  kind: "call";
  callee: Node;
  args: Node[];
  /** Keyword arguments. */
  named?: [string, Node][];
  typeArguments?: Node[];
  /** Written with `new`. */
  constructs?: true;
  /** A macro. Its name has no `!`. */
  macro?: true;
  /** A tagged template, which is its one argument. */
  template?: true;
}

/**
 * An operator with its operands. Logic and comparison have one spelling in every language: `!`,
 * `&&`, `||`, `??`, `==`, `!=`, `<`, `<=`, `>`, `>=`, `in` and `is` (a test of type). Beside the
 * languages' own: `text` joins the parts of a template, `[]` is a subscript or a generic type, `?:`
 * a conditional, `...` a spread, `..` a range, `div` a division that truncates whole numbers, and
 * `float` marks a literal such as `2.0`. Parentheses, casts and `await` leave no node.
 * `T[]` is `[]` with one operand, and a pointer type is `*`. A binary operator has two operands,
 * except in a chain of over a hundred. Folding adds `either`, for a name that is assigned twice.
 */
export interface Operation extends Span {
  kind: "operation";
  operator: string;
  args: Node[];
  /** How the operator is written, where that says more, as `===` does. */
  written?: string;
}

/** An array, tuple or set, or a pattern that takes one apart. */
export interface List extends Span {
  kind: "list";
  items: Node[];
  /** The type that is written before it. */
  type?: Node;
}

/** An entry of a {@link Table}. Without a key, its value is spread into the table. */
export interface Entry extends Span {
  key?: Node;
  value: Node;
  /** After folding, the file that it is written in. */
  path?: string;
}

/**
 * An object, dictionary, map or struct literal, or a pattern that takes one apart. In a pattern, a
 * name with a default is a `??`.
 */
export interface Table extends Span {
  kind: "table";
  entries: Entry[];
  /** The struct or class that it initialises. */
  type?: Node;
}

/** A regular expression. */
export interface Pattern extends Span {
  kind: "pattern";
  source: string;
  flags: string;
}

/** A function, lambda or block argument. A result that the language leaves implicit is a `return`. */
export interface Func extends Span {
  kind: "function";
  parameters: Declaration[];
  returns?: Node;
  /** Those of a lambda. A named function's are on its declaration. */
  annotations?: Node[];
  body: Node[];
}

/** What a declaration makes. Structs and records are classes; traits and mixins are interfaces. */
export type DeclarationKind =
  | "value"
  | "parameter"
  | "function"
  | "class"
  | "interface"
  | "enum"
  | "type"
  | "namespace";

/** What the words round a declaration say of it. */
export type Modifier =
  /** The language forbids assigning it again, or its spelling makes it a constant. */
  | "constant"
  /** Its value cannot be changed either, as with `as const`. */
  | "frozen"
  | "exported"
  /** The module's default export. */
  | "default"
  | "static"
  | "abstract"
  /** Open to subclasses or to its own package, but not public. */
  | "restricted"
  | "optional"
  /** A parameter that takes the remaining arguments. */
  | "rest"
  /** A function that initialises its class's instances. */
  | "constructor"
  /** A function that is read as a field. */
  | "getter"
  /** A member of an enum, as against its fields and methods. */
  | "variant"
  /** A variant that is an object. Its `value` holds the arguments that it is made with. */
  | "object"
  /** A constant whose value comes from its place in a group. */
  | "counted"
  /** Neither constant nor variable: an export that is assigned, or a part of another value. */
  | "assigned";

/**
 * A named thing: a variable, field, enum member, parameter, function or type. Its `line` is that of
 * its name. Where a language declares by assigning, every plain assignment to a name is one.
 */
export interface Declaration extends Span {
  kind: "declaration";
  declares: DeclarationKind;
  /** Empty where `pattern` stands in its place, and for a type that is written in place. */
  name: string;
  /** The list or table of names that a value is taken apart into. */
  pattern?: Node;
  /** Its initial value or default, a function's {@link Func}, or what an alias stands for. */
  value?: Node;
  /** Its declared type. */
  type?: Node;
  /** Decorators, annotations, attributes and struct tags. */
  annotations?: Node[];
  modifiers?: Modifier[];
  /** What a type extends, implements, embeds or mixes in. */
  bases?: Node[];
  /** The type that it belongs to, where it is written outside that type. */
  owner?: string;
  /** The body of a type or namespace: declarations, and any statements among them. */
  members?: Node[];
}

/** An assignment to something that is declared elsewhere. */
export interface Assignment extends Span {
  kind: "assign";
  target: Node;
  value: Node;
  /** The operator of a compound assignment: `+` for `+=`. */
  operator?: string;
}

/** A branch. `unless` is a negated condition, and `else if` an `otherwise` that holds one branch. */
export interface If extends Span {
  kind: "if";
  condition: Node;
  then: Node[];
  otherwise: Node[];
}

/** One arm of a {@link Match}. The default arm has no patterns. */
export interface Case extends Span {
  patterns: Node[];
  guard?: Node;
  body: Node[];
}

/** A `switch`, `match` or `case`. */
export interface Match extends Span {
  kind: "match";
  subject?: Node;
  cases: Case[];
}

/** Any loop. A comprehension is a loop whose body gives each item, under its conditions. */
export interface Loop extends Span {
  kind: "loop";
  /** The name or pattern that takes each item of `over`. */
  target?: Node;
  /** The name that takes each index or key, where one is written beside the item. */
  key?: Node;
  over?: Node;
  condition?: Node;
  body: Node[];
}

/** One `catch`, `except` or `rescue`. */
export interface Handler extends Span {
  types: Node[];
  name?: string;
  body: Node[];
}

/** Code with handlers for what it throws. */
export interface Try extends Span {
  kind: "try";
  body: Node[];
  handlers: Handler[];
  finally?: Node[];
}

/** A statement that leaves its place. `raise` and `panic` are throws. */
export interface Jump extends Span {
  kind: "jump";
  how: "return" | "throw" | "break" | "continue" | "yield";
  value?: Node;
}

/** Statements in a scope of their own, such as a `with` or `using` and what it opens. */
export interface Block extends Span {
  kind: "block";
  body: Node[];
}

/** An element of markup written in code, as in JSX. */
export interface Markup extends Span {
  kind: "markup";
  tag: string;
  attributes: Entry[];
  children: Node[];
}

/** Whatever the form has no node for. Nothing is dropped: a change inside it still shows. */
export interface Other extends Span {
  kind: "other";
  /** In order: each token as text, and each part that does have a form as its node. */
  parts: Node[];
}

/** A length of time. Only folding makes one. */
export interface Duration extends Span {
  kind: "duration";
  amount: number;
  unit: "ns" | "us" | "ms" | "s" | "min" | "h" | "d";
}

/** A class, enum or namespace of the project. Only folding makes one. */
export interface Declared extends Span {
  kind: "declared";
  path: string;
  /** Qualified with dots. */
  name: string;
  /** The same without its namespace, where it has one. */
  short?: string;
}

/** A module of the project, as the file `importer` spells it. Only binding makes one. */
export interface ModuleReference extends Span {
  kind: "module";
  importer: string;
  specifier: string;
}

/** Every node but a literal. */
export type Compound =
  | Name
  | Access
  | Call
  | Operation
  | List
  | Table
  | Pattern
  | Func
  | Declaration
  | Assignment
  | If
  | Match
  | Loop
  | Try
  | Jump
  | Block
  | Markup
  | Other
  | Duration
  | Declared
  | ModuleReference;

/** An expression, statement or declaration. */
export type Node = Scalar | Compound;

/** One name that an import binds. */
export interface ImportedName {
  /** Its name over there: `default` for a default import, `*` for the module itself. */
  imported: string;
  /** Its name in this file, or the name it is exported under in a re-export. */
  local: string;
}

/** An import, `require`, `using` or re-export. Its specifier may name a file or a namespace. */
export interface Import {
  /** `./cart.js`, `..models`, `crate::cart`; of a class, `com.acme.Cart`. */
  specifier: string;
  names: ImportedName[];
  /** Whether it brings in, or passes on, every name without listing them. */
  wildcard: boolean;
  /** Whether it passes the names on. */
  reexport: boolean;
  line: number;
}

/** A file in the intermediate form. */
export interface Module {
  imports: Import[];
  /** Its declarations and top-level statements, in order. */
  body: Node[];
  /** The lines of text that did not parse. */
  damaged: number[];
}
