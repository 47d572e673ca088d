/** The declarations that destructuring makes. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { entryOf, type Expression, is, lastName, operation } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";

/** One for each name in `pattern`, which takes its parts from `whole`. */
export function declarePattern(
  pattern: SyntaxNode,
  whole: Expression,
  reader: Reader,
): Declaration[] {
  const of = is(whole, "call") && lastName(whole) === "freeze" ? whole.args[0] ?? null : whole;
  if (is(of, "call")) return [];
  if (pattern.type === "object_pattern") {
    return childrenOf(pattern).flatMap((child) => {
      const name = (fieldText(child, "key") || fieldText(child, "left") || child.text)
        .replace(/^["']|["']$/g, "");
      const written = is(of, "table") ? entryOf(of, name) : undefined;
      const value: Expression = written !== undefined ? written : { kind: "access", of, name };
      return declarePart(child.childForFieldName("value") ?? child, value, reader);
    });
  }
  if (!is(of, "list")) return [];
  // Counting commas keeps the place of what follows a hole, as in `[, second]`.
  let index = 0;
  return pattern.children.flatMap((child) => {
    if (child.type === ",") index++;
    return declarePart(child, of.items[index] ?? null, reader);
  });
}

function declarePart(target: SyntaxNode, own: Expression, reader: Reader): Declaration[] {
  const { type } = target;
  if (type.endsWith("assignment_pattern")) {
    const value = operation("??", [own, reader.read(target.childForFieldName("right"))]);
    const left = target.childForFieldName("left");
    return left ? declarePart(left, value, reader) : [];
  }
  if (type === "object_pattern" || type === "array_pattern") {
    return declarePattern(target, own, reader);
  }
  if (!type.includes("identifier")) return [];
  return [{ kind: "value", name: target.text, line: lineOf(target), value: own }];
}
