/** Copies a tree-sitter tree into a plain, normalised one, in a single cursor walk. */
import type { Language as Grammar, TreeCursor } from "web-tree-sitter";
import type { ParsedFile } from "../parser.ts";
import { Syntax, token } from "./syntax.ts";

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
  rewrites: Readonly<Record<string, Rewrite | undefined>>;
}

/** What to do with one type of node, worked out once: calls into WebAssembly are the cost here. */
interface Plan {
  type: string;
  isKeyword: boolean;
  isNoise: boolean;
  isAtom: boolean;
  isPunctuated: boolean;
  rewrite: Rewrite | undefined;
}

interface OpenNode {
  plan: Plan;
  field: string | undefined;
  children: Syntax[];
}

const CLOSERS = new Set([")", "]", "}", ">", "|"]);
const plansByGrammar = new WeakMap<Grammar, Map<number, Plan>>();

/** The canonical tree of a file. It does not recurse, since chains of operators can be very long. */
export function buildTree(file: ParsedFile, form: NormalForm): Syntax {
  const cursor = file.root.walk();
  try {
    return new Builder(file, form, cursor).build() ?? new Syntax("empty", 0, 0);
  } finally {
    cursor.delete();
  }
}

class Builder {
  readonly #source: string;
  readonly #hasErrors: boolean;
  readonly #plans: Map<number, Plan>;

  constructor(file: ParsedFile, readonly form: NormalForm, readonly cursor: TreeCursor) {
    const grammar = file.root.tree.language;
    this.#source = file.text;
    this.#hasErrors = file.hasErrors;
    this.#plans = plansByGrammar.get(grammar) ?? new Map();
    plansByGrammar.set(grammar, this.#plans);
  }

  build(): Syntax | undefined {
    const { cursor } = this;
    const open: OpenNode[] = [];
    for (;;) {
      const plan = this.#plan();
      let node: Syntax | undefined;
      if (!plan.isNoise || (plan.type === ";" && open.at(-1)?.plan.isPunctuated)) {
        const field = plan.isKeyword ? undefined : cursor.currentFieldName ?? undefined;
        if (!plan.isKeyword && !plan.isAtom && cursor.gotoFirstChild()) {
          open.push({ plan, field, children: [] });
          continue;
        }
        node = open.length === 0 ? undefined : this.#finish(this.#leaf(plan), plan, field);
      }
      for (;;) {
        const parent = open.at(-1);
        if (!parent) return node;
        if (node) parent.children.push(node);
        if (cursor.gotoNextSibling()) break;
        cursor.gotoParent();
        open.pop();
        node = this.#finish(this.#inner(parent), parent.plan, parent.field);
      }
    }
  }

  #plan(): Plan {
    const id = this.cursor.nodeTypeId;
    let plan = this.#plans.get(id);
    if (!plan) {
      const { nodeType: type, nodeIsNamed } = this.cursor;
      plan = {
        type,
        isKeyword: !nodeIsNamed,
        isNoise: this.form.noise.includes(type),
        isAtom: this.form.atoms.includes(type),
        isPunctuated: this.form.punctuated.includes(type),
        rewrite: nodeIsNamed ? this.form.rewrites[type] : undefined,
      };
      this.#plans.set(id, plan);
    }
    return plan;
  }

  #leaf({ type, isKeyword }: Plan): Syntax | undefined {
    const start = this.cursor.startIndex;
    const end = isKeyword && !this.#hasErrors ? start + type.length : this.cursor.endIndex;
    if (end === start) return undefined;
    // TypeScript has a keyword `string`, which must not pass for a literal.
    const leaf = new Syntax(isKeyword && type === "string" ? "keyword" : type, start, end);
    leaf.text = isKeyword ? type : this.#source.slice(start, end);
    return leaf;
  }

  #inner({ plan, children }: OpenNode): Syntax | undefined {
    if (plan.type === "ERROR") children = this.#withSkippedText(children);
    if (children.length === 0) return undefined;
    if (!plan.isPunctuated) dropTrailingComma(children);
    return new Syntax(plan.type, 0, 0).adopt(children);
  }

  /** Recovery can pass over text without making a node of it, and an edit there must be seen. */
  #withSkippedText(children: Syntax[]): Syntax[] {
    const error = this.cursor.currentNode;
    const extent = new Syntax("ERROR", error.startIndex, error.endIndex);
    let skipped = "";
    let position = extent.start;
    for (const child of error.children) {
      skipped += this.#source.slice(position, child.startIndex);
      position = child.endIndex;
    }
    skipped = (skipped + this.#source.slice(position, extent.end)).replace(/\s/g, "");
    return skipped === "" ? children : [...children, token(skipped, extent)];
  }

  #finish(raw: Syntax | undefined, plan: Plan, field: string | undefined): Syntax | undefined {
    const node = raw && plan.rewrite ? plan.rewrite(raw, this.#source) : raw;
    if (node) node.field = field;
    return node;
  }
}

function dropTrailingComma(children: Syntax[]): void {
  const last = children.length - 1;
  if (last < 1) return;
  if (children[last].type === ",") children.pop();
  else if (children[last - 1].type === "," && CLOSERS.has(children[last].type)) {
    children.splice(last - 1, 1);
  }
}
