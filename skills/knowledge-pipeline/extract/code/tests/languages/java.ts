/** JUnit and TestNG. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { is, lastName } from "../../values/expression.ts";
import { readerOf } from "../../values/read.ts";
import { childrenOf, fieldText, lineOf } from "../../values/read/reader.ts";
import type { Notes } from "../notes.ts";
import { titleOf } from "./_nesting.ts";

const TEST_MARK = /@\s*([\w.]+\.)?(\w*Test|TestFactory|TestTemplate)\b/;
const JUNIT_3 = /\bextends\s+\w*TestCase\b/;

/** Lists a file's tests. */
export function javaTests(file: ParsedFile): Notes {
  const goesByName = JUNIT_3.test(file.text);
  if (!goesByName && !TEST_MARK.test(file.text)) return [];
  const { read } = readerOf(file);

  function displayName(marks: SyntaxNode[]): string | undefined {
    const mark = read(marks.find(({ text }) => text.includes("DisplayName")));
    return is(mark, "call") && lastName(mark) === "DisplayName"
      ? titleOf(mark.args[0] ?? "")
      : undefined;
  }

  function testsIn(body: SyntaxNode | null, suites: string[], scope: string): Notes {
    return body?.namedChildren.flatMap((node): Notes => {
      const isClass = /^(class|interface)_declaration$/.test(node.type);
      const nameNode = (isClass || node.type === "method_declaration") &&
        node.childForFieldName("name");
      if (!nameNode) return [];
      const modifiers = node.firstChild;
      const marks = modifiers?.type === "modifiers" ? childrenOf(modifiers) : [];
      const name = fieldText(node, "name");
      const titles = [...suites, displayName(marks) ?? name];
      if (isClass) return testsIn(node.childForFieldName("body"), titles, `${scope}${name}.`);
      const isTest = (goesByName && name.startsWith("test")) ||
        marks.some(({ text }) => TEST_MARK.test(text) && !/^@\s*(Before|After)/.test(text));
      return isTest ? [{ titles, line: lineOf(nameNode), symbol: scope + name }] : [];
    }) ?? [];
  }

  return testsIn(file.root, [], "");
}
