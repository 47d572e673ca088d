/** pytest and unittest. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { fieldText, lineOf } from "../../values/read/reader.ts";
import type { Notes } from "../notes.ts";

/** Lists a file's tests. */
export function pythonTests(file: ParsedFile): Notes {
  if (!/\bdef\s+test/.test(file.text)) return [];

  function testsIn(block: SyntaxNode | null, classes: string[]): Notes {
    return block?.namedChildren.flatMap((statement): Notes => {
      const isDecorated = statement.type === "decorated_definition";
      const node = isDecorated ? statement.childForFieldName("definition") : statement;
      if (!node?.type.endsWith("_definition")) return [];
      const titles = [...classes, fieldText(node, "name")];
      if (node.type === "class_definition") return testsIn(node.childForFieldName("body"), titles);
      const decorators = file.text.slice(statement.startIndex, node.startIndex);
      // Fixtures, and the handlers of an application under test, are often called `test_x` too.
      const isOther = /@\s*(\w+\.)*(fixture|property|route|get|post)\b/.test(decorators);
      if (isOther || !titles[classes.length].startsWith("test")) return [];
      return [{ titles, line: lineOf(node), symbol: titles.join(".") }];
    }) ?? [];
  }

  return testsIn(file.root, []);
}
