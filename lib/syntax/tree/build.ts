/** Copies a tree-sitter tree into a plain, normalised one, in a single walk. */
import type { Language as Grammar } from "web-tree-sitter";
import { MAX_TREE_DEPTH, SourceRefused } from "../limits.ts";
import type { ParsedFile } from "../parser.ts";
import { Syntax, token } from "./syntax.ts";
import { type Visited, type Visitor, visitTree } from "./visit.ts";

/** Gives a node's canonical form, or nothing to drop it. Its children are canonical already. */
export type Rewrite = (node: Syntax, source: string) => Syntax | undefined;

/** How one language's trees become canonical. All names are the grammar's node types. */
export interface NormalForm {
  /** Dropped wherever they stand. */
  noise: readonly string[];
  /** Taken as leaves with their whole text. */
  atoms: readonly string[];
  /** Nodes in which a `;` or a trailing `,` carries meaning. */
  punctuated: readonly string[];
  /** Keywords that stand for a value, where the grammar gives them no node. */
  values?: readonly string[];
  rewrites: Readonly<Record<string, Rewrite | undefined>>;
}

/** Tells whether to leave out a node that has children, by its extent and its parent's type. */
export type Omits = (parent: string, start: number, end: number) => boolean;

/** What to do with one type of node, worked out once. */
interface Plan {
  type: string;
  /** The text of a keyword or punctuation mark. */
  keyword: string | undefined;
  isError: boolean;
  isNoise: boolean;
  isAtom: boolean;
  isValue: boolean;
  isPunctuated: boolean;
  rewrite: Rewrite | undefined;
}

/** A node whose children are still arriving. */
interface OpenNode {
  plan: Plan;
  node: Syntax;
  /** The end of its last statement that was dropped, such as a docstring. Its lines go that far. */
  reach: number;
}

const CLOSERS = new Set([")", "]", "}", ">", "|"]);
const plansByGrammar = new WeakMap<Grammar, (Plan | undefined)[]>();
const fieldsByGrammar = new WeakMap<Grammar, string[]>();

/** The canonical tree of a file. It does not recurse, since chains of operators can be very long. */
export function buildTree(file: ParsedFile, form: NormalForm, omits?: Omits): Syntax {
  const { root } = file;
  const builder = new Builder(file.text, form, root.tree.language);
  builder.omits = omits;
  const { typeId, startIndex: start, endIndex: end } = root;
  builder.enter({ typeId, fieldId: 0, start, end, hasChildren: true });
  visitTree(root, builder);
  builder.leave();
  return builder.finished ?? new Syntax("empty", 0, 0);
}

class Builder implements Visitor {
  finished: Syntax | undefined;
  omits: Omits | undefined;
  readonly #plans: (Plan | undefined)[];
  readonly #fields: string[];
  readonly #ancestors: OpenNode[] = [];
  #open: OpenNode | undefined;
  /** Where the last node that was seen starts, if it is open, or else ends. */
  #position = 0;

  constructor(readonly source: string, readonly form: NormalForm, readonly grammar: Grammar) {
    this.#plans = plansByGrammar.get(grammar) ?? new Array(grammar.types.length).fill(undefined);
    plansByGrammar.set(grammar, this.#plans);
    this.#fields = fieldsByGrammar.get(grammar) ?? grammar.fields.map((it) => intern(it ?? ""));
    fieldsByGrammar.set(grammar, this.#fields);
  }

  enter({ typeId, fieldId, start, end, hasChildren }: Visited): boolean {
    const plan = this.#plans[typeId] ?? this.#plan(typeId);
    const open = this.#open;
    if (open?.plan.isError) this.#keepSkippedText(open.node, start);
    this.#position = end;
    if (start === end && open) return false;
    if (plan.isNoise && !(plan.type === ";" && open?.plan.isPunctuated)) return false;
    if (hasChildren && open && this.omits?.(open.plan.type, start, end)) return false;

    const node = new Syntax(plan.type, start, end);
    if (fieldId !== 0) node.field = this.#fields[fieldId];
    if (plan.isAtom || !hasChildren) {
      node.text = plan.keyword ?? this.source.slice(start, end);
      node.isKeyword = plan.keyword !== undefined && !plan.isValue;
      this.#add(node, plan);
      return false;
    }
    node.children = [];
    if (open) this.#ancestors.push(open);
    this.#open = { plan, node, reach: 0 };
    this.#position = start;
    return true;
  }

  leave(): void {
    if (!this.#open) return;
    const { plan, node, reach } = this.#open;
    if (plan.isError) this.#keepSkippedText(node, node.end);
    this.#position = node.end;
    this.#open = this.#ancestors.pop();
    const { children } = node;
    if (!plan.isPunctuated) dropTrailingComma(children);
    const added = children.length > 0 ? this.#add(node.adopt(children), plan) : undefined;
    if (added) added.end = Math.max(added.end, reach);
    if (this.#open) this.#open.reach = Math.max(this.#open.reach, added ? reach : node.end);
  }

  #add(raw: Syntax, { rewrite }: Plan): Syntax | undefined {
    const { field } = raw;
    const node = rewrite ? rewrite(raw, this.source) : raw;
    if (!node) return undefined;
    if (node.height > MAX_TREE_DEPTH) throw SourceRefused.tooDeep();
    node.field = field;
    if (this.#open) this.#open.node.children.push(node);
    else this.finished = node;
    return node;
  }

  /** Recovery can pass over text without making a node of it, and an edit there must be seen. */
  #keepSkippedText(error: Syntax, until: number): void {
    const skipped = this.source.slice(this.#position, until).replace(/\s/g, "");
    if (skipped !== "") error.children.push(token(skipped, new Syntax("", this.#position, until)));
  }

  #plan(typeId: number): Plan {
    const { form, grammar } = this;
    const type = intern(grammar.types[typeId] ?? "ERROR");
    const isKeyword = type !== "ERROR" && !grammar.nodeTypeIsNamed(typeId);
    const plan: Plan = {
      // TypeScript has a keyword `string`, which must not pass for a literal.
      type: isKeyword && type === "string" ? "keyword" : type,
      keyword: isKeyword ? type : undefined,
      isError: type === "ERROR",
      isNoise: form.noise.includes(type),
      isAtom: isKeyword || form.atoms.includes(type),
      isValue: form.values?.includes(type) ?? false,
      isPunctuated: form.punctuated.includes(type),
      rewrite: isKeyword ? undefined : form.rewrites[type],
    };
    // The id of an error lies far past the others, and would make the array sparse.
    if (typeId < this.#plans.length) this.#plans[typeId] = plan;
    return plan;
  }
}

/** Property names are kept once by the engine, so comparing them needs no look at their letters. */
function intern(text: string): string {
  return Object.keys({ [text]: true })[0];
}

function dropTrailingComma(children: Syntax[]): void {
  const last = children.length - 1;
  if (last < 1) return;
  if (children[last].type === ",") children.pop();
  else if (children[last - 1].type === "," && CLOSERS.has(children[last].type)) {
    children.splice(last - 1, 1);
  }
}
