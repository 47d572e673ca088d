import { getNodeValue, type Node, parse, type ParseError, parseTree } from "jsonc-parser";

const MAX_ENTRY_DEPTH = 20;

/** The value of JSON that may have comments and trailing commas, or nothing if it is broken. */
export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    return errors.length === 0 ? value : undefined;
  } catch (error) {
    // Nested too deep for the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** A value that a key or an index leads to, with the offsets from that key to the value's end. */
export interface JsonEntry {
  path: string[];
  start: number;
  end: number;
  /** The value without comments and layout. */
  canonical(): string;
}

/** Every entry down to 20 levels, each before those inside it, if the text is not broken. */
export function jsonEntries(text: string): JsonEntry[] | undefined {
  if (parseJsonc(text) === undefined) return undefined;
  const entries: JsonEntry[] = [];
  const enter = (node: Node | undefined, above: string[]): void => {
    if (above.length >= MAX_ENTRY_DEPTH) return;
    for (const [index, child] of node?.children?.entries() ?? []) {
      const [key, value] = child.type === "property" ? child.children! : [undefined, child];
      const path = [...above, String(key?.value ?? index)];
      const canonical = (): string => JSON.stringify(getNodeValue(value));
      entries.push({ path, start: child.offset, end: child.offset + child.length, canonical });
      enter(value, path);
    }
  };
  enter(parseTree(text, [], { allowTrailingComma: true }), []);
  return entries;
}
