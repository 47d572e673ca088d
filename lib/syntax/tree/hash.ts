/**
 * The hash of a canonical tree: 64 bits from the text of its leaves and the way they nest. Node
 * types never enter it, and a node with one child counts as that child, so a grammar may rename or
 * wrap its nodes. It guards against accidents, not against someone who searches for a collision.
 */
import { Syntax } from "./syntax.ts";

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A leaf to replace or, without `by`, to leave out. */
export interface Edit {
  target: Syntax;
  by: Syntax | undefined;
}

/** The hash as 16 hexadecimal digits. */
export function digest(node: Syntax): string {
  hash(node);
  return hex(node.high) + hex(node.low);
}

/** A copy of `node` with some edits made. It shares the rest, and with it the hashes. */
export function edited(
  node: Syntax,
  edits: readonly Edit[],
): Syntax | undefined {
  let inside: Edit[] | undefined;
  for (const edit of edits) {
    const { target } = edit;
    if (target === node) return edit.by;
    if (target.start >= node.start && target.end <= node.end) (inside ??= []).push(edit);
  }
  if (!inside || node.children.length === 0) return node;
  const copy = new Syntax(node.type, node.start, node.end);
  copy.rank = node.rank;
  copy.children = [];
  for (const child of node.children) {
    const kept = edited(child, inside);
    if (kept) copy.children.push(kept);
  }
  return copy.children.length === 0 ? undefined : copy;
}

function hash(node: Syntax): void {
  if (node.hashed) return;
  node.hashed = true;
  const { children } = node;
  if (children.length === 0) hashLeaf(node);
  else if (children.length > 1) hashInner(node);
  else {
    hash(children[0]);
    node.high = children[0].high;
    node.low = children[0].low;
  }
}

function hashLeaf(node: Syntax): void {
  const { text } = node;
  let high = 0x243f6a88;
  let low = 0x13198a2e;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    high = stirHigh(high, code);
    low = stirLow(low, code);
  }
  settle(node, high, low);
}

/** Ranked children are added up, so that their order is lost; the others are chained. */
function hashInner(node: Syntax): void {
  let high = 0x452821e6;
  let low = 0x38d01377;
  let highSum = 0;
  let lowSum = 0;
  for (const child of node.children) {
    hash(child);
    if (child.rank === 0) {
      high = stirHigh(high, child.high);
      low = stirLow(low, child.low);
    } else {
      highSum = (highSum + avalanche(stirHigh(child.high, child.rank))) | 0;
      lowSum = (lowSum + avalanche(stirLow(child.low, child.rank))) | 0;
    }
  }
  settle(node, stirHigh(high, highSum), stirLow(low, lowSum));
}

function settle(node: Syntax, high: number, low: number): void {
  node.high = avalanche((high + low) | 0);
  node.low = avalanche(low ^ node.high);
}

function stirHigh(state: number, value: number): number {
  const product = Math.imul(state ^ value, 0x9e3779b1);
  return (product << 13) | (product >>> 19);
}

function stirLow(state: number, value: number): number {
  const product = Math.imul(state ^ value, 0x27d4eb2f);
  return (product << 17) | (product >>> 15);
}

function avalanche(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

function hex(half: number): string {
  return HEX[half >>> 24] + HEX[(half >>> 16) & 255] + HEX[(half >>> 8) & 255] + HEX[half & 255];
}
