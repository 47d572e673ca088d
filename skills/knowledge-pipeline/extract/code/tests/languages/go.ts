/** `go test` with its subtests and case tables, testify suites and Ginkgo. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { nodesMatching } from "../../values/declare/locals.ts";
import { is } from "../../values/expression.ts";
import { readerOf } from "../../values/read.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../../values/read/reader.ts";
import type { Notes } from "../notes.ts";
import { Nesting, titleOf } from "./_nesting.ts";

const START =
  /\bfunc\s*(\([^()]*\)\s*)?Test(?![a-z]|Main\b)\w*\s*\(|\b\w+\.Run\(|\b(Describe|Context|When|It|Convey)\(/g;

/** Lists a file's tests. */
export function goTests(file: ParsedFile): Notes {
  if (!file.path.endsWith("_test.go")) return [];
  const reader = readerOf(file);
  const nesting = new Nesting();
  const tests: Notes = [];
  let test: SyntaxNode | undefined;
  for (const node of nodesMatching(file, START)) {
    const line = lineOf(node);
    if (node.type.endsWith("_declaration")) {
      const suite = /(\w+)\s*\)$/.exec(fieldText(node, "receiver"))?.[1];
      if (suite) nesting.enter(node, suite);
      const titles = nesting.enter(test = node, fieldText(node, "name"));
      tests.push({ titles, line, symbol: titles.join(".") });
      continue;
    }
    // Ginkgo takes decorators between the title and the body.
    const [first, ...rest] = childrenOf(node.childForFieldName("arguments"));
    if (!rest.some(({ type }) => type === "func_literal")) continue;
    const value = reader.read(first);
    const title = titleOf(value);
    if (title) {
      const titles = nesting.enter(node, title);
      if (!/^(Describe|Context|When)\(/.test(node.text)) tests.push({ titles, line });
    } else if (is(value, "access") && test && node.startIndex < test.endIndex) {
      const around = nesting.around(node);
      for (const { title, line } of casesIn(test, value.name, reader)) {
        tests.push({ titles: [...around, title], line });
      }
    }
  }
  return tests;
}

/** The titles in the table that `t.Run(tc.name, ...)` goes through. */
function casesIn(
  test: SyntaxNode,
  field: string,
  { read }: Reader,
): { title: string; line: number }[] {
  const keyed = new RegExp(String.raw`\b${field}\s*:\s*["\x60]`, "g");
  const rows = [...test.text.matchAll(keyed)].map(({ index, 0: text }) => {
    const start = test.startIndex + index;
    const element = test.namedDescendantForIndex(start, start + text.length);
    return element?.type === "keyed_element" ? childrenOf(element)[1] : undefined;
  });
  return [...rows, ...positionalTitles(test, field)].flatMap((node) => {
    const title = node && titleOf(read(node));
    return node && title ? [{ title, line: lineOf(node) }] : [];
  });
}

/** Rows without keys, where the title is the first field of the table's struct. */
function positionalTitles(test: SyntaxNode, field: string): SyntaxNode[] {
  const table = new RegExp(String.raw`\[\]struct\s*\{\s*${field}\b`).exec(test.text);
  if (!table) return [];
  const start = test.startIndex + table.index;
  const literal = test.namedDescendantForIndex(start, start + table[0].length)?.parent;
  return childrenOf(literal?.childForFieldName("body"))
    .flatMap((row) => childrenOf(row.firstNamedChild)[0] ?? [])
    .filter((cell) => cell.type === "literal_element");
}
