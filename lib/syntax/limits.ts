/**
 * What the parser refuses. Each limit is far above what people write by hand.
 * @module
 */
import type { Tree } from "web-tree-sitter";

/** The largest source file that is parsed. */
export const MAX_SOURCE_BYTES = 2 * 1024 * 1024;
/** The deepest tree that is handed out, so that code which reads it may recurse. */
export const MAX_TREE_DEPTH = 1000;
/** A chain of constants that each read the one before has the square of its length in links. */
export const MAX_LINKS = 2_000_000;
/** Error recovery can be quadratic on text that is not in the file's language at all. */
export const MAX_PARSE_SECONDS = 20;

/** Which limit a source passed. */
export type RefusalKind = "too-large" | "too-deep" | "too-slow";

/** A source is past a limit. The message is a phrase, such as "larger than 2 MB". */
export class SourceRefused extends Error {
  override name = "SourceRefused";

  /** Takes the limit that was passed and the phrase for it. */
  constructor(readonly kind: RefusalKind, message: string) {
    super(message);
  }

  /** The refusal for size. */
  static tooLarge(): SourceRefused {
    return new SourceRefused("too-large", `larger than ${MAX_SOURCE_BYTES / 1024 / 1024} MB`);
  }

  /** The refusal for too many links between symbols. */
  static tooEntangled(): SourceRefused {
    return new SourceRefused(
      "too-large",
      `its symbols depend on each other over ${MAX_LINKS} times`,
    );
  }

  /** The refusal for nesting. */
  static tooDeep(): SourceRefused {
    return new SourceRefused("too-deep", `nested more than ${MAX_TREE_DEPTH} levels deep`);
  }
}

/** Whether the engine ran out of stack, which only nesting brings about. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}

/** Measuring a tree costs a whole walk, so it is done only where the brackets look deep. */
export function assertShallow(text: string, tree: Tree): void {
  if (text.length < MAX_TREE_DEPTH) return;
  if (bracketDepth(text) > MAX_TREE_DEPTH / 10 && isTooDeep(tree)) throw SourceRefused.tooDeep();
}

function bracketDepth(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 0x28 || code === 0x5b || code === 0x7b) deepest = Math.max(deepest, ++depth);
    else if (depth > 0 && (code === 0x29 || code === 0x5d || code === 0x7d)) depth--;
  }
  return deepest;
}

function isTooDeep(tree: Tree): boolean {
  const cursor = tree.walk();
  try {
    for (let depth = 0; depth <= MAX_TREE_DEPTH; depth++) {
      if (cursor.gotoFirstChild()) continue;
      depth--;
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return false;
        depth--;
      }
    }
    return true;
  } finally {
    cursor.delete();
  }
}
