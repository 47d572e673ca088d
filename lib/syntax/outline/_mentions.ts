import { type Binding, NEVER, type Scoping } from "../../languages/dialect.ts";
import { type Syntax, token } from "../tree/syntax.ts";

/** A name that no local binding hides, with the members taken from it: `a`, `b`, `c` in `a.b.c`. */
export type Mention = Syntax[];

interface LexicalScope {
  isFunction: boolean;
  /** How many mentions there were when it opened. */
  firstMention: number;
  /** Each bound name, and the offset from which it holds. */
  bound: Map<string, number> | undefined;
}

/** All that `Scoping` says of one type of node, for the price of one look-up. */
interface Role {
  isFunction: boolean;
  isBlock: boolean;
  binder: Scoping["binders"][string];
}

const rolesByScoping = new Map<Scoping, Map<string, Role>>();
/** Longer chains are calls on values, not names. */
const MAX_WORDS = 6;
const WORD = /^[\p{ID_Start}_$#]/u;

/** Every mention in these statements that may refer to a symbol or an import, in order of position. */
export function findMentions(statements: Syntax[], scoping: Scoping): Mention[] {
  const finder = new MentionFinder(scoping);
  for (const statement of statements) finder.visit(statement);
  return finder.mentions.sort((a, b) => a[0].start - b[0].start);
}

function rolesOf({ functions, blocks, binders }: Scoping): Map<string, Role> {
  return new Map([...functions, ...blocks, ...Object.keys(binders)].map((type) => [
    type,
    { isFunction: functions.has(type), isBlock: blocks.has(type), binder: binders[type] },
  ]));
}

class MentionFinder {
  readonly mentions: Mention[] = [];
  readonly #scopes: LexicalScope[] = [];
  readonly #roles: Map<string, Role>;
  #open: Mention | undefined;
  #afterAccessor = false;

  constructor(readonly scoping: Scoping) {
    this.#roles = rolesByScoping.get(scoping) ?? rolesOf(scoping);
    rolesByScoping.set(scoping, this.#roles);
  }

  visit(node: Syntax): void {
    const scopes = this.#scopes;
    const role = this.#roles.get(node.type);
    const isFunction = role !== undefined && role.isFunction;
    // Outside functions a block belongs to a namespace, whose names are symbols.
    const opens = isFunction || (scopes.length > 0 && role !== undefined && role.isBlock);
    if (opens) {
      const firstMention = this.mentions.length;
      scopes.push({ isFunction, firstMention, bound: undefined });
    }
    if (role?.binder && scopes.length > 0) {
      for (const binding of role.binder(node)) this.#bind(binding);
    }
    for (const child of node.children) {
      if (child.children.length > 0) this.visit(child);
      else this.#leaf(child, node);
    }
    if (opens) this.#close();
  }

  #bind({ name, from = 0, scope: which }: Binding): void {
    const scope = this.#scopeFor(which);
    if (!scope) return;
    name.declares = true;
    scope.bound ??= new Map();
    const earlier = scope.bound.get(name.text);
    if (earlier !== NEVER) scope.bound.set(name.text, Math.min(from, earlier ?? from));
  }

  #scopeFor(which: Binding["scope"]): LexicalScope | undefined {
    if (which === "function") return this.#scopes.findLast((scope) => scope.isFunction);
    return this.#scopes.at(which === "outer" ? -2 : -1);
  }

  /** Bindings may be hoisted, so only now is it known which mentions they hide. */
  #close(): void {
    const scope = this.#scopes.pop();
    if (!scope?.bound) return;
    const { mentions } = this;
    let kept = scope.firstMention;
    for (let index = kept; index < mentions.length; index++) {
      const name = mentions[index][0];
      if (name.start < (scope.bound.get(name.text) ?? NEVER)) mentions[kept++] = mentions[index];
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
      if (this.#open && this.#open.length < MAX_WORDS && WORD.test(leaf.text)) {
        this.#open.push(leaf);
      } else this.#open = undefined;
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
