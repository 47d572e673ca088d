import { parse, type ParseError } from "jsonc-parser";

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
