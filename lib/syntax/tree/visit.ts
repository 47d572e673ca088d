/**
 * Visits every node of a tree-sitter tree by reading the parser's memory.
 *
 * The library's cursor makes about five calls into WebAssembly for each node, which costs half as
 * much as the parse; this costs a tenth of that. The price is knowing the layout of `Subtree`
 * (subtree.h) and `TSLanguage` (parser.h) in the pinned version of web-tree-sitter. A test holds
 * this walk equal to the cursor's in every language, so an upgrade that moves a field fails there.
 * @module
 */
import type { Language as Grammar } from "web-tree-sitter";
import { parserMemory } from "../_runtime.ts";
import type { SyntaxNode } from "../parser.ts";

/** The node being visited. The same object is used for all of them. */
export interface Visited {
  typeId: number;
  /** Zero if it has no field. */
  fieldId: number;
  start: number;
  end: number;
  hasChildren: boolean;
}

/** Sees the nodes below the root, parents first. */
export interface Visitor {
  /** Says whether to go on into the node's children, after which `leave` is called. */
  enter(node: Readonly<Visited>): boolean;
  leave(): void;
}

/** A node whose children are being read. Hidden ones only group the children of a visible one. */
interface Frame {
  next: number;
  last: number;
  /** Counts the children that the grammar's rule lists, which comments are not. */
  slot: number;
  production: number;
  isVisible: boolean;
  /** The field that a hidden node passes on to its children. */
  fieldId: number;
}

// Byte offsets in `SubtreeHeapData`, which has its children's handles just before it.
const PADDING = 4;
const SIZE = 16;
const CHILD_COUNT = 36;
const SYMBOL = 40;
const FLAGS = 44;
const VISIBLE_CHILD_COUNT = 48;
const PRODUCTION = 66;
// A handle is a pointer to that or, with its lowest bit set, a small leaf held in place.
const HANDLE_SIZE = 8;
const INLINE_SYMBOL = 1;
const INLINE_PADDING = 6;
const INLINE_SIZE = 7;
const VISIBLE_FLAG = 1;
const EXTRA_FLAG = 4;
const ERROR_SYMBOL = 0xffff;

/** Walks the tree below `root`, which must be its root node, without recursion. */
export function visitTree(root: SyntaxNode, visitor: Visitor): void {
  const memory = parserMemory();
  const tables = new GrammarTables(memory, root.tree.language);
  const node: Visited = { typeId: 0, fieldId: 0, start: 0, end: 0, hasChildren: false };
  const frames: Frame[] = [];
  const frameOf = (data: number, isVisible: boolean, fieldId: number): Frame => ({
    next: data - memory.getUint32(data + CHILD_COUNT, true) * HANDLE_SIZE,
    last: data,
    slot: 0,
    production: memory.getUint16(data + PRODUCTION, true),
    isVisible,
    fieldId,
  });
  const top = memory.getUint32(root.id, true);
  let frame: Frame | undefined = top & 1 ? undefined : frameOf(top, false, 0);
  // In bytes of UTF-16.
  let position = 0;

  while (frame) {
    if (frame.next === frame.last) {
      if (frame.isVisible) visitor.leave();
      frame = frames.pop();
      continue;
    }
    const handle = frame.next;
    frame.next += HANDLE_SIZE;
    const data = memory.getUint32(handle, true);
    const isInline = (data & 1) === 1;
    const flags = isInline ? data >>> 1 : memory.getUint8(data + FLAGS);
    const start = position +
      (isInline
        ? memory.getUint8(handle + INLINE_PADDING)
        : memory.getUint32(data + PADDING, true));
    const end = start +
      (isInline ? memory.getUint8(handle + INLINE_SIZE) : memory.getUint32(data + SIZE, true));
    const hasChildren = !isInline && memory.getUint32(data + CHILD_COUNT, true) > 0 &&
      memory.getUint32(data + VISIBLE_CHILD_COUNT, true) > 0;

    let alias = 0;
    let fieldId = 0;
    if ((flags & EXTRA_FLAG) === 0) {
      alias = tables.alias(frame.production, frame.slot);
      fieldId = tables.field(frame.production, frame.slot++) || frame.fieldId;
    }
    const isVisible = alias !== 0 || (flags & VISIBLE_FLAG) !== 0;
    let descends = hasChildren;
    if (isVisible) {
      const symbol = isInline
        ? memory.getUint8(handle + INLINE_SYMBOL)
        : memory.getUint16(data + SYMBOL, true);
      node.typeId = tables.publicSymbol(alias || symbol);
      node.fieldId = fieldId;
      node.start = start >>> 1;
      node.end = end >>> 1;
      node.hasChildren = hasChildren;
      descends = visitor.enter(node) && hasChildren;
    }
    if (descends) {
      frames.push(frame);
      frame = frameOf(data, isVisible, isVisible ? 0 : fieldId);
    } else position = end;
  }
}

/** The tables of a `TSLanguage` that name the children of each rule. */
class GrammarTables {
  readonly #aliasesPerRule: number;
  readonly #fieldSlices: number;
  readonly #fieldEntries: number;
  readonly #publicSymbols: number;
  readonly #aliases: number;

  constructor(readonly memory: DataView, grammar: Grammar) {
    const address: number = Reflect.get(grammar, 0);
    this.#aliasesPerRule = memory.getUint16(address + 36, true);
    this.#fieldSlices = memory.getUint32(address + 64, true);
    this.#fieldEntries = memory.getUint32(address + 68, true);
    this.#publicSymbols = memory.getUint32(address + 76, true);
    this.#aliases = memory.getUint32(address + 84, true);
  }

  alias(production: number, slot: number): number {
    if (production === 0) return 0;
    return this.memory.getUint16(
      this.#aliases + 2 * (production * this.#aliasesPerRule + slot),
      true,
    );
  }

  /** An entry is four bytes: the field, the slot, and whether it is only inherited from below. */
  field(production: number, slot: number): number {
    const { memory } = this;
    const slice = this.#fieldSlices + 4 * production;
    const first = this.#fieldEntries + 4 * memory.getUint16(slice, true);
    const last = first + 4 * memory.getUint16(slice + 2, true);
    for (let entry = first; entry < last; entry += 4) {
      if (memory.getUint8(entry + 2) === slot && memory.getUint8(entry + 3) === 0) {
        return memory.getUint16(entry, true);
      }
    }
    return 0;
  }

  publicSymbol(symbol: number): number {
    return symbol === ERROR_SYMBOL
      ? symbol
      : this.memory.getUint16(this.#publicSymbols + 2 * symbol, true);
  }
}
