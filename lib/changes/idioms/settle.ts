/**
 * Gives two versions of a file one spelling wherever an edit only swapped an idiom for its equal, as
 * a linter does. All other code stays as written, so an idiom never changes how a real edit is told.
 */
import type { Compound, Module, Node } from "../../model/form.ts";
import { is, isScalar, lastName } from "../../model/nodes.ts";
import { spanOf } from "../expressions.ts";
import { plainCall } from "./calls.ts";
import { exactKey } from "./keys.ts";
import { plainNames } from "./names.ts";
import { plainOperation } from "./operations.ts";
import { plainPair, plainStatement } from "./statements.ts";

/** Some code, and what it is with every idiom in its plain form. */
interface Piece {
  /** One node, or two statements in a row. */
  written: Node[];
  plain: Compound;
  /** Whether it is an idiom itself, as against only holding some. */
  isIdiom: boolean;
  /** -1 in the earlier version and 1 in the later, so that a sum is a gain. */
  sign: number;
}

/** The two modules, with the plain form of each piece that one spells otherwise than the other. */
export function settleIdioms(before: Module, after: Module): [Module, Module] {
  const swapped = swappedAmong([...piecesOf(before, -1), ...piecesOf(after, 1)]);
  if (swapped.length === 0) return [before, after];
  const byStart = new Map(swapped.map((piece) => [piece.written[0], piece]));
  const settle = (nodes: Node[]): Node[] =>
    replaceIn(nodes, (at) => byStart.get(nodes[at]), (node) => mapChildren(node, settle));
  return [{ ...before, body: settle(before.body) }, { ...after, body: settle(after.body) }];
}

/** Parts come before the piece that they make up. */
function piecesOf({ imports, body }: Module, sign: number): Piece[] {
  const pieces = new Map<Node, Piece>();
  const plainName = plainNames(imports);
  function idiom(written: Node[], made: Node | undefined): Piece | undefined {
    if (made === undefined || isScalar(made)) return undefined;
    const { line, start } = spanOf(written[0], {});
    const plain = { ...made, line, start, end: spanOf(written.at(-1), {}).end };
    // An idiom that only wraps one of its parts is one spelling, and not two.
    pieces.delete(made);
    return pieces.set(plain, { written, plain, isIdiom: true, sign }).get(plain);
  }
  function read(node: Node): Node {
    if (isScalar(node)) return node;
    const plain = mapChildren(node, readAll);
    const piece = idiom(
      [node],
      plainName(plain) ?? plainFormOf(plain),
    );
    if (!piece) pieces.set(plain, { written: [node], plain, isIdiom: false, sign });
    return piece?.plain ?? plain;
  }
  function readAll(nodes: Node[]): Node[] {
    const each = nodes.map(read);
    const pairAt = (at: number): Piece | undefined =>
      at + 1 < nodes.length
        ? idiom(nodes.slice(at, at + 2), plainPair(each[at], each[at + 1]))
        : undefined;
    return replaceIn(nodes, pairAt, (_, at) => each[at]);
  }
  readAll(body);
  return [...pieces.values()];
}

function plainFormOf(node: Compound): Node | undefined {
  if (is(node, "operation")) return plainOperation(node);
  return is(node, "call") ? plainCall(node) : plainStatement(node);
}

/** The pieces of each plain form of which one spelling became rarer while another became commoner. */
function swappedAmong(pieces: readonly Piece[]): Piece[] {
  const spellingsOf = (some: readonly Piece[]): { piece: Piece; gain: number }[] =>
    [...Map.groupBy(some, ({ written }) => exactKey(written)).values()]
      .map((same) => ({ piece: same[0], gain: same.reduce((sum, { sign }) => sum + sign, 0) }));
  // Keys are dear, so they are made only for what looks like an idiom that came or went.
  const moved = spellingsOf(pieces.filter(({ isIdiom }) => isIdiom)).filter(({ gain }) =>
    gain !== 0
  );
  const heads = new Set(moved.map(({ piece }) => headOf(piece.plain)));
  const keys = new Set(moved.map(({ piece }) => exactKey(piece.plain)));
  const alike = pieces.filter(({ plain }) => heads.has(headOf(plain)));
  const swapped = new Set(
    [...Map.groupBy(alike, ({ plain }) => exactKey(plain))].flatMap(([key, same]) => {
      const gains = keys.has(key) ? spellingsOf(same).map(({ gain }) => gain) : [];
      return gains.some((it) => it < 0) && gains.some((it) => it > 0) ? same : [];
    }),
  );
  return alike.filter((piece) => swapped.has(piece));
}

/** Equal for equal nodes, and cheap. */
function headOf(node: Compound): string {
  return node.kind + ("operator" in node ? node.operator : lastName(node));
}

/** `nodes`, with the plain form of each piece that starts among them. */
function replaceIn(
  nodes: Node[],
  pieceAt: (at: number) => Piece | undefined,
  otherwise: (node: Node, at: number) => Node,
): Node[] {
  const replaced: Node[] = [];
  for (let at = 0; at < nodes.length;) {
    const piece = pieceAt(at);
    replaced.push(piece ? piece.plain : otherwise(nodes[at], at));
    at += piece?.written.length ?? 1;
  }
  return replaced;
}

/** A copy of a node or of a part of one, such as an entry. `map` gives each list of nodes in it. */
function mapChildren<Holder>(holder: Holder, map: (nodes: Node[]) => Node[]): Holder {
  if (typeof holder !== "object" || holder === null) return holder;
  const isNode = (it: unknown): boolean => isScalar(it as Node) || "kind" in (it as object);
  const mapped = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.every(isNode) ? map(value) : value.map(mapped);
    return isNode(value) ? map([value as Node])[0] : mapChildren(value, map);
  };
  const copy = { ...holder };
  for (const key in copy) copy[key] = mapped(copy[key]) as typeof copy[typeof key];
  return copy;
}
