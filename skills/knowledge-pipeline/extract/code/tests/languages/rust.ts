/** `#[test]` and the attributes of the crates that stand in for it. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { childrenOf, fieldText, lineOf } from "../../values/read/reader.ts";
import type { Notes } from "../notes.ts";

const TEST_ATTRIBUTE = /#\s*\[\s*(\w+\s*::\s*)*(test|rstest|test_case|quickcheck|\w+_test)\b/;

/** Lists a file's tests. */
export function rustTests(file: ParsedFile): Notes {
  return TEST_ATTRIBUTE.test(file.text) ? testsIn(file.root, []) : [];
}

function testsIn(body: SyntaxNode | null, modules: string[]): Notes {
  let isMarked = false;
  return childrenOf(body).flatMap((node): Notes => {
    const type = node.type;
    const isTest = isMarked && type === "function_item";
    isMarked = type === "attribute_item" && (isMarked || TEST_ATTRIBUTE.test(node.text));
    if (!isTest && type !== "mod_item") return [];
    const path = [...modules, fieldText(node, "name")];
    if (!isTest) return testsIn(node.childForFieldName("body"), path);
    // Nearly every file calls its module `tests`, which tells a reader nothing.
    const titles = path.filter((name, index) => index === modules.length || !/^tests?$/.test(name));
    return [{ titles, line: lineOf(node), symbol: path.join(".") }];
  });
}
