/** Questions about nodes that reading and comparing share. */
import type { Call, Node, Span } from "../model/form.ts";
import { childrenOf, is, lastName } from "../model/nodes.ts";

/** Where `node` is written, or else `fallback`. */
export function spanOf(node: Node | undefined, fallback: Span): Span {
  return typeof node === "object" && node?.start !== undefined ? node : fallback;
}

/** The names along a chain of members and calls, from its root. */
export function chainNames(node: Node | undefined): string[] {
  const names: string[] = [];
  while (is(node, "access") || is(node, "call")) {
    if (is(node, "access")) names.push(node.name);
    node = is(node, "access") ? node.of : node.callee;
  }
  if (is(node, "name") && !node.self) names.push(node.name);
  return names.reverse();
}

/** One link of a chain such as `a.b(1).c`. */
export interface Link {
  name: string;
  /** Missing where the member is only read. */
  call?: Call;
  /** From the name to the end of its arguments. */
  span: Span;
}

/** The links of a chain, and what it starts from if that is no name. */
export function chainOf(node: Node): { start?: Node; links: Link[] } {
  const links: Link[] = [];
  for (let rest: Node = node;;) {
    const call: Call | undefined = is(rest, "call") ? rest : undefined;
    const target: Node = call ? call.callee : rest;
    const end = spanOf(rest, {}).end;
    if (is(target, "access")) {
      const start = target.end === undefined ? undefined : target.end - target.name.length;
      links.push({ name: target.name, call, span: { start, end } });
      rest = target.of;
    } else if (is(target, "name")) {
      if (call || !target.self) links.push({ name: target.name, call, span: spanOf(rest, {}) });
      return { links: links.reverse() };
    } else if (call) {
      links.push({ name: "", call, span: call });
      rest = target;
    } else return { start: rest, links: links.reverse() };
  }
}

/** The arguments of a call, keyword arguments last. */
export function argumentsOf(call: Call): Node[] {
  return [...call.args, ...(call.named ?? []).map(([, value]) => value)];
}

/** `nodes` and all below them, in order, up to `limit` of them. */
export function descendants(nodes: readonly Node[], limit = 400): Node[] {
  const found: Node[] = [];
  const pending = nodes.slice(0, limit).reverse();
  while (pending.length > 0 && found.length < limit) {
    const node = pending.pop()!;
    found.push(node);
    pending.push(...childrenOf(node).slice(0, limit).reverse());
  }
  return found;
}

/** The identifiers in `node`. */
export function namesIn(node: Node): string[] {
  return descendants([node]).flatMap((it) =>
    (is(it, "name") && !it.self) || is(it, "access") ? [it.name] : []
  );
}

/** Whether `node` names a fixed thing by its spelling, as `Status.Open` and `MAX_SEATS` do. */
export function isSymbolic(node: Node | undefined): boolean {
  if (!is(node, "name") && !is(node, "access")) return false;
  // Fields such as `ID` and `URL` are too short to count.
  const isShort = is(node, "access") && node.name.length <= 4 && /(ID|UR[IL]|IP)$/.test(node.name);
  if (!isShort && /^_*\p{Lu}[\p{Lu}\d_]+$|^\p{Lu}\w+_[\p{Lu}\d_]{2,}$/u.test(node.name)) {
    return true;
  }
  // `Schemes::fromType` is a method.
  if (is(node, "name") || /^\p{Ll}+\p{Lu}/u.test(node.name)) return false;
  return (is(node.of, "name") || isQualifiedType(node.of)) && /^\p{Lu}/u.test(lastName(node.of));
}

function isQualifiedType(node: Node): boolean {
  return is(node, "access") && chainNames(node).every((name) => /^\p{Lu}/u.test(name));
}
