import type { Binding, Scoping } from "../dialects/dialect.ts";
import { type Syntax, token } from "../tree/syntax.ts";

/** A name that no local binding hides, with the members taken from it: `a`, `b`, `c` in `a.b.c`. */
export type Mention = Syntax[];

interface Scope {
  isFunction: boolean;
  /** How many mentions there were when it opened. */
  firstMention: number;
  /** Each bound name, and the offset from which it holds. */
  bound: Map<string, number> | undefined;
  globals: Syntax[] | undefined;
}

const WORD = /^[\p{ID_Start}_$#]/u;

/** Every mention in a tree that may refer to a symbol or an import, in order of position. */
export function findMentions(root: Syntax, scoping: Scoping): Mention[] {
  const finder = new MentionFinder(scoping);
  finder.visit(root);
  return finder.mentions.sort(([a], [b]) => a.start - b.start);
}

class MentionFinder {
  readonly mentions: Mention[] = [];
  readonly #scopes: Scope[] = [];
  readonly #binders: Map<string, Scoping["binders"][string]>;
  #open: Mention | undefined;
  #afterAccessor = false;

  constructor(readonly scoping: Scoping) {
    this.#binders = new Map(Object.entries(scoping.binders));
  }

  visit(node: Syntax): void {
    const scopes = this.#scopes;
    const isFunction = this.scoping.functions.has(node.type);
    // Outside functions a block belongs to a namespace, whose names are symbols.
    const opens = isFunction || (scopes.length > 0 && this.scoping.blocks.has(node.type));
    if (opens) {
      const firstMention = this.mentions.length;
      scopes.push({ isFunction, firstMention, bound: undefined, globals: undefined });
    }
    if (scopes.length > 0) this.#bindFrom(node);
    for (const child of node.children) {
      if (child.children.length > 0) this.visit(child);
      else this.#leaf(child, node);
    }
    if (opens) this.#close();
  }

  #bindFrom(node: Syntax): void {
    const bindings = this.#binders.get(node.type)?.(node);
    if (bindings) { for (const binding of bindings) this.#bind(binding); }
    const globals = this.scoping.globalsIn?.(node);
    const scope = globals?.length ? this.#scopeFor("function") : undefined;
    if (scope) scope.globals = [...scope.globals ?? [], ...globals ?? []];
  }

  #bind({ name, from = 0, scope: which }: Binding): void {
    const scope = this.#scopeFor(which);
    if (!scope) return;
    name.declares = true;
    scope.bound ??= new Map();
    scope.bound.set(name.text, Math.min(from, scope.bound.get(name.text) ?? Infinity));
  }

  #scopeFor(which: Binding["scope"]): Scope | undefined {
    if (which === "function") return this.#scopes.findLast((scope) => scope.isFunction);
    return this.#scopes.at(which === "outer" ? -2 : -1);
  }

  /** Bindings may be hoisted, so only now is it known which mentions they hide. */
  #close(): void {
    const scope = this.#scopes.pop();
    if (!scope?.bound) return;
    for (const { text } of scope.globals ?? []) scope.bound.delete(text);
    const { mentions } = this;
    let kept = scope.firstMention;
    for (let index = kept; index < mentions.length; index++) {
      const [name] = mentions[index];
      if (name.start < (scope.bound.get(name.text) ?? Infinity)) mentions[kept++] = mentions[index];
    }
    mentions.length = kept;
  }

  #leaf(leaf: Syntax, parent: Syntax): void {
    const { type } = leaf;
    const { scoping } = this;
    if (type === "." || type === "::" || type === "?.") {
      this.#afterAccessor = true;
      return;
    }
    if (this.#afterAccessor) {
      this.#afterAccessor = false;
      if (this.#open && WORD.test(leaf.text)) this.#open.push(leaf);
      else this.#open = undefined;
      return;
    }
    this.#open = undefined;
    if (scoping.names.has(type) && !leaf.declares && !scoping.isLabel?.(leaf, parent)) {
      this.mentions.push(this.#open = [leaf]);
    } else if (type === "string" && scoping.namesInString) {
      for (const name of scoping.namesInString(leaf, parent)) {
        this.mentions.push([token(name, leaf)]);
      }
    }
  }
}
