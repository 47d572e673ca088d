/** The entries of objects and the keyword arguments of calls, named from the symbol round them. */

import type { Compound, Node } from "../../../../lib/model/form.ts";
import { lowerFile, treeOf } from "../../../../lib/model/module.ts";
import { childrenOf, isScalar } from "../../../../lib/model/nodes.ts";
import { outlineOf } from "../../../../lib/syntax/outline.ts";
import { type ParsedFile, withParsed } from "../../../../lib/syntax/parser.ts";
import type { Syntax } from "../../../../lib/syntax/tree/syntax.ts";
import { countBelow, lineFinder } from "../../../../lib/text/lines.ts";
import type { Part, PartFormat } from "./part.ts";
import { essenceOf, leavesOf } from "./tokens.ts";

interface Member {
  key: string;
  value: Node;
  start?: number;
  end?: number;
}

export const format: PartFormat = {
  noun: "symbol",
  partsOf: (source) => withParsed(source, membersOf),
};

function membersOf(file: ParsedFile): Part[] {
  const { symbols } = outlineOf(file);
  const tree = treeOf(file);
  const leaves = leavesOf(tree);
  const starts = leaves.map(({ start }) => start);
  const lineAt = lineFinder(file.text);
  const parts: Part[] = [];
  const enter = (node: Node, owner?: string): void => {
    if (isScalar(node)) return;
    const members = membersIn(node, { tree, text: file.text });
    for (const { key, value, start = 0, end = 0 } of members) {
      const [line, endLine] = [lineAt(start), lineAt(end - 1)];
      const above = owner ?? symbols.findLast((it) =>
        it.line <= line && endLine <= it.endLine &&
        !(it.line === line && it.name.endsWith(`.${key}`))
      )?.name;
      const name = above ? `${above}.${key}` : key;
      const essence = (): string =>
        essenceOf(leaves.slice(countBelow(starts, start), countBelow(starts, end)));
      parts.push({ name, line, endLine, essence });
      enter(value, name);
    }
    const values = new Set(members.map(({ value }) => value));
    for (const child of childrenOf(node)) if (!values.has(child)) enter(child, owner);
  };
  for (const node of lowerFile(file).body) enter(node);
  return parts;
}

function membersIn(node: Compound, file: { tree: Syntax; text: string }): Member[] {
  const named: Member[] = node.kind === "table"
    ? node.entries.flatMap(({ key, ...entry }) =>
      typeof key === "string" || typeof key === "number" ? { key: String(key), ...entry } : []
    )
    : node.kind === "call"
    ? (node.named ?? []).map(([key, value]) => ({ key, value }))
    : [];
  return named.flatMap((member) => {
    const { start, end } = member.start === undefined
      ? pairIn(node, member.key, file) ?? {}
      : member;
    return start === undefined ? [] : { ...member, start, end };
  });
}

/** A keyword argument has no place in the form. It is the outermost node that opens with its key. */
function pairIn(
  { start = 0, end = 0 }: Compound,
  key: string,
  { tree, text }: { tree: Syntax; text: string },
): Syntax | undefined {
  const opens = (node: Syntax): boolean =>
    /^["':]?([^\s"':=]+)["']?\s*[:=]/.exec(text.slice(node.start, node.start + 200))?.[1] === key;
  const queue = [tree];
  for (const node of queue) {
    if (
      node.start > start && opens(node) &&
      !node.children.some((it) => it.children.length > 1 && opens(it))
    ) {
      return node;
    }
    for (const child of node.children) {
      if (child.start < end && child.end > start) queue.push(child);
    }
  }
}
