/** Applies a language's lowering rules to the canonical tree of one file. */
import type {
  Case,
  Compound,
  Declaration,
  DeclarationKind,
  Entry,
  Handler,
  Import,
  Modifier,
  Node,
} from "../model/form.ts";
import { is, UNREAD } from "../model/nodes.ts";
import type { Syntax } from "../syntax/tree/syntax.ts";
import { lineFinder } from "../text/lines.ts";
import type { Dialect, ImportReader } from "./dialect.ts";

/** Gives a node's form: one node, several in its place, or none. Spans are added afterwards. */
export type Rule = (node: Syntax, to: Lowerer) => Node | Node[] | undefined;

/** A language's rules by node type. Without one, a leaf is a name and any other node an `other`. */
export type Lowering = Readonly<Record<string, Rule>>;

/** The syntax that a declaration was made from. */
export interface Origin {
  node: Syntax;
  nameNode?: Syntax;
}

/** What {@link Lowerer.declare} takes. Empty lists and `false` modifiers are left out. */
export interface DeclarationParts
  extends Omit<Declaration, "kind" | "declares" | "name" | "modifiers"> {
  /** The leaf that names it, or a name that is not written. */
  name: Syntax | string | undefined;
  modifiers?: (Modifier | false | undefined)[];
}

const rulesByDialect = new WeakMap<Dialect, Map<string, Rule>>();

/** What rules lower their parts with. */
export class Lowerer {
  readonly imports: Import[] = [];
  readonly text: string;
  readonly #rules: Map<string, Rule>;
  readonly #selves: ReadonlySet<string>;
  readonly #lineAt: (offset: number) => number;
  readonly #origins: Map<Declaration, Origin> | undefined;
  #meaning: { name: string; node: Node } | undefined;
  #importedUntil = 0;

  constructor(
    { dialect, text }: { dialect: Dialect; text: string },
    origins?: Map<Declaration, Origin>,
  ) {
    this.text = text;
    this.#rules = rulesByDialect.get(dialect) ?? rulesOf(dialect);
    this.#selves = dialect.scoping.selves;
    this.#lineAt = lineFinder(text);
    this.#origins = origins;
  }

  /** Whether only declarations are wanted, so that a rule may leave a function's body out. */
  get isOutlining(): boolean {
    return this.#origins !== undefined;
  }

  /** The form of a node, as one node. */
  node(syntax: Syntax | undefined): Node {
    const lowered = syntax && this.#lower(syntax);
    if (!Array.isArray(lowered)) return lowered === undefined ? UNREAD : lowered;
    return lowered.length === 1 ? lowered[0] : this.at(syntax!, { kind: "block", body: lowered });
  }

  /** The form of a node that may be missing. */
  optional(syntax: Syntax | undefined): Node | undefined {
    return syntax && this.node(syntax);
  }

  /** The forms of some nodes, without the keywords and punctuation among them. */
  all(nodes: readonly Syntax[] = []): Node[] {
    const all: Node[] = [];
    for (const syntax of nodes) {
      const lowered = syntax.isKeyword ? undefined : this.#lower(syntax);
      if (Array.isArray(lowered)) { for (const node of lowered) all.push(node); }
      else if (lowered !== undefined) all.push(lowered);
    }
    return all;
  }

  /** The forms of a node's children. */
  inside(syntax: Syntax | undefined): Node[] {
    return this.all(syntax?.children);
  }

  /** The statements of a block, or the one statement that stands in its place. */
  body(syntax: Syntax | undefined): Node[] {
    const nodes = syntax ? this.all([syntax]) : [];
    return nodes.length === 1 && is(nodes[0], "block") ? nodes[0].body : nodes;
  }

  /** A leaf as a name. */
  name(syntax: Syntax, name: string = syntax.text): Node {
    if (name === this.#meaning?.name) {
      const { node } = this.#meaning;
      return is(node, "name") ? this.at(syntax, { ...node }) : node;
    }
    const { start, end } = syntax;
    const line = this.#lineAt(start);
    return this.#selves.has(name)
      ? { kind: "name", name, line, start, end, self: true }
      : { kind: "name", name, line, start, end };
  }

  /** `of.name`, written as `syntax`. It stands on the line of its name, as a link of a chain does. */
  access(syntax: Syntax, of: Node, name: Syntax): Node {
    const { start, end } = syntax;
    const line = this.#lineAt(name.start);
    return { kind: "access", of, name: name.text || name.spelling, line, start, end };
  }

  /** Runs `work`, during which the name `name` is lowered to `node`. */
  meaning<T>(name: string, node: Node, work: () => T): T {
    const outer = this.#meaning;
    this.#meaning = { name, node };
    const result = work();
    this.#meaning = outer;
    return result;
  }

  /** A declaration that spans `syntax`. */
  declare(syntax: Syntax, declares: DeclarationKind, parts: DeclarationParts): Declaration {
    const nameNode = typeof parts.name === "string" ? undefined : parts.name;
    const made: Declaration = {
      kind: "declaration",
      declares,
      name: nameNode ? nameNode.text || nameNode.spelling : `${parts.name ?? ""}`,
      line: this.#lineAt((nameNode ?? syntax).start),
      start: syntax.start,
      end: syntax.end,
    };
    const modifiers = parts.modifiers?.filter((it): it is Modifier => typeof it === "string");
    if (modifiers?.length) made.modifiers = modifiers;
    if (parts.annotations?.length) made.annotations = parts.annotations;
    if (parts.bases?.length) made.bases = parts.bases;
    if (parts.pattern !== undefined) made.pattern = parts.pattern;
    if (parts.type !== undefined) made.type = parts.type;
    if (parts.value !== undefined) made.value = parts.value;
    if (parts.owner) made.owner = parts.owner;
    if (parts.members) made.members = parts.members;
    this.#origins?.set(made, { node: syntax, nameNode });
    return made;
  }

  /** An entry of a table, written at `syntax`. Without a key it is a spread. */
  entry(syntax: Syntax, key: Node | undefined, value: Node): Entry {
    return this.at<Entry>(syntax, key === undefined ? { value } : { key, value });
  }

  /** Gives `made` the span of `syntax`. */
  at<Made extends Compound | Entry | Case | Handler>(syntax: Syntax, made: Made): Made {
    made.line = this.#lineAt(syntax.start);
    made.start = syntax.start;
    made.end = syntax.end;
    return made;
  }

  /** A node's first line. */
  lineOf({ start }: Syntax): number {
    return this.#lineAt(start);
  }

  /** A node as it is written. */
  source({ start, end }: Syntax): string {
    return this.text.slice(start, end);
  }

  /** The fallback: a node as its tokens and the forms of its parts. */
  other(syntax: Syntax): Node {
    if (syntax.children.length === 0) return this.name(syntax);
    const parts = syntax.children.map((child) => child.isKeyword ? child.text : this.node(child));
    return this.at(syntax, { kind: "other", parts });
  }

  /** Records what a node imports, and says whether it does. One inside another counts once. */
  recordImports(syntax: Syntax, read: ImportReader, isStatement = false): boolean {
    if (!isStatement && syntax.start < this.#importedUntil) return false;
    const clauses = read(syntax);
    for (const { specifier, names, wildcard = false, reexport = false } of clauses) {
      this.imports.push({ specifier, names, wildcard, reexport, line: this.#lineAt(syntax.start) });
      this.#importedUntil = syntax.end;
    }
    return clauses.length > 0;
  }

  #lower(syntax: Syntax): Node | Node[] | undefined {
    const rule = syntax.isKeyword ? undefined : this.#rules.get(syntax.type);
    if (!rule) return this.other(syntax);
    const lowered = rule(syntax, this);
    if (Array.isArray(lowered)) { for (const node of lowered) this.#place(syntax, node); }
    else this.#place(syntax, lowered);
    return lowered;
  }

  #place(syntax: Syntax, node: Node | undefined): void {
    if (typeof node === "object" && node && node.line === undefined && node !== UNREAD) {
      this.at(syntax, node);
    }
  }
}

/** An import statement leaves no node. An expression that imports is lowered as well. */
function rulesOf(dialect: Dialect): Map<string, Rule> {
  const { lowering, importStatements, importExpressions = {} } = dialect;
  const passOn: Rule = (node, to) => to.inside(node);
  const rules = new Map(
    Object.entries({ empty: passOn, ERROR: passOn, body: passOn, ...lowering }),
  );
  for (const [type, read] of Object.entries({ ...importExpressions, ...importStatements })) {
    const rule = rules.get(type) ?? ((node, to) => to.other(node));
    const isStatement = type in importStatements;
    rules.set(
      type,
      (node, to) =>
        read && to.recordImports(node, read, isStatement) && isStatement ? [] : rule(node, to),
    );
  }
  rulesByDialect.set(dialect, rules);
  return rules;
}
