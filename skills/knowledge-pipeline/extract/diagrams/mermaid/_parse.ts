/** What the official parsers have in common. */

import { lineFinder } from "../../../../../lib/text/lines.ts";
import { DiagramError, LIMITS } from "../diagram.ts";

interface Range {
  start: number;
}

interface Result<Model> {
  model: Model;
  diagnostics: readonly { severity: string; message: string; range: Range }[];
  symbols: readonly { name: string; range: Range }[];
}

/** The options that every parser takes. */
export const CAPS = {
  maxNodes: LIMITS.entities,
  maxEdges: LIMITS.relationships,
  maxDepth: LIMITS.depth,
};

/**
 * The model of a parse, and the line on which each name first stands. The parsers recover from
 * errors, but what they drop on the way would look like drift.
 *
 * @throws {DiagramError} For the first error.
 */
export function checked<Model>(
  text: string,
  { model, diagnostics, symbols }: Result<Model>,
): { model: NonNullable<Model>; lineOf(name: string): number } {
  const lineAt = lineFinder(text);
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error || !model) {
    const message = error?.message.replace(/\.$/, "") ?? "it is empty";
    throw new DiagramError(message, lineAt(error?.range.start ?? 0));
  }
  const starts = new Map<string, number>();
  for (const { name, range } of symbols) {
    starts.set(name, Math.min(range.start, starts.get(name) ?? Infinity));
  }
  return { model, lineOf: (name) => lineAt(starts.get(name) ?? 0) };
}
