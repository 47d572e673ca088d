/** Rewrites that several languages share. */
import type { Rewrite } from "./build.ts";
import { group, type Syntax } from "./syntax.ts";

/** The same rewrite for several node types. */
export function each(types: readonly string[], rewrite: Rewrite): Record<string, Rewrite> {
  return Object.fromEntries(types.map((type) => [type, rewrite]));
}

/** `(a)` is `a`: what the parentheses did lives on in the shape of the tree. */
export function unwrap(node: Syntax): Syntax {
  const { children } = node;
  return children.length === 3 && children[0].type === "(" ? children[1] : node;
}

/** `(a + b) + c` becomes one node, which keeps a chain of thousands of terms shallow. */
export function chainLeft(node: Syntax): Syntax {
  const [left, operator, right] = node.children;
  if (node.children.length !== 3 || !isChain(left, node.type, operator.text)) return node;
  left.children.push(operator, right);
  left.end = right.end;
  left.height = Math.max(left.height, right.height + 1);
  return left;
}

/** For operators with which `a && (b && c)` means `a && b && c`. */
export function chainBoth(node: Syntax): Syntax {
  const [, operator, right] = node.children;
  if (node.children.length !== 3 || !isChain(right, node.type, operator.text)) {
    return chainLeft(node);
  }
  const chain = chainLeft(node);
  chain.children.pop();
  for (const child of right.children) chain.children.push(child);
  return chain;
}

function isChain(node: Syntax, type: string, operator: string): boolean {
  return node.type === type && node.children[1]?.text === operator;
}

/** `if (a) { b }` is `if (a) b`. */
export function unbraceBodies(node: Syntax, blockType: string): Syntax {
  return node.adopt(node.children.map((child) => {
    if (child.type !== blockType || child.children.length !== 3) return child;
    return Object.assign(group("body", [child.children[1]]), { field: child.field });
  }));
}

/** Moves decorators or attributes that stand beside what they describe into it. */
export function attachPrefixes(node: Syntax, prefixType: string): Syntax {
  if (!node.find(prefixType)) return node;
  const children: Syntax[] = [];
  let prefixes: Syntax[] = [];
  for (const child of node.children) {
    if (child.type === prefixType) prefixes.push(child);
    else if (prefixes.length > 0 && child.children.length > 0) {
      children.push(child.adopt([...prefixes, ...child.children]));
      prefixes = [];
    } else {
      children.push(...prefixes.splice(0), child);
    }
  }
  return node.adopt([...children, ...prefixes]);
}

/** How far a declaration may move among its siblings without a change of meaning. */
export interface Mobility {
  /** Declarations with the same key keep their order among themselves. */
  key?: string;
  /** Whether it runs code, and so stays between the same two statements. */
  runs?: boolean;
}

/** Makes the order of declarations not matter. `mobilityOf` gives nothing for a statement. */
export function freeOrder(
  node: Syntax,
  mobilityOf: (child: Syntax) => Mobility | undefined,
): Syntax {
  const seen = new Map<string, number>();
  let statements = 0;
  for (const child of node.children) {
    const mobility = mobilityOf(child);
    if (!mobility) {
      statements++;
      continue;
    }
    const { key, runs } = mobility;
    const repeats = key === undefined ? 0 : seen.get(key) ?? 0;
    if (key !== undefined) seen.set(key, repeats + 1);
    child.rank = 1 + repeats + (runs ? statements << 16 : 0);
  }
  return node;
}

/** Whether evaluating `node` meets one of `effects`, leaving aside what lies in `deferred` nodes. */
export function reaches(
  node: Syntax,
  effects: ReadonlySet<string>,
  deferred: ReadonlySet<string>,
): boolean {
  if (effects.has(node.type)) return true;
  return !deferred.has(node.type) && node.children.some((it) => reaches(it, effects, deferred));
}

/** Gives a node a role in its parent. */
export function inRole(field: string, node: Syntax): Syntax {
  node.field = field;
  return node;
}

/** `int a = 1, b = 2` as two declarations, which share the words before the first name. */
export function splitDeclarators(node: Syntax, ...declaratorTypes: string[]): Syntax[] {
  const declarators = node.filter(...declaratorTypes);
  if (declarators.length < 2) return [node];
  const shared = node.children.slice(0, node.children.indexOf(declarators[0]));
  return declarators.map((declarator, index) => {
    const single = group(node.type, [...shared, declarator]);
    if (index > 0) single.start = declarator.start;
    return single;
  });
}

/** `namespace A;` holds what follows it, up to the next one, as `namespace A { }` does. */
export function nestNamespaces(statements: readonly Syntax[], types: readonly string[]): Syntax[] {
  const nested: Syntax[] = [];
  let open: Syntax | undefined;
  for (const node of statements) {
    if (!types.includes(node.type)) {
      (open?.children ?? nested).push(node);
      continue;
    }
    const body = node.get("body");
    const header = node.children.filter((child) => child !== body);
    const namespace = group("namespace", [...header, ...body?.children.slice(1, -1) ?? []]);
    namespace.end = node.end;
    nested.push(namespace);
    open = body ? undefined : namespace;
  }
  return nested.map((node) => node.type === "namespace" ? node.adopt(node.children) : node);
}
