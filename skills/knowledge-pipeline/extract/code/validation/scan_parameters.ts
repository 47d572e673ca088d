/** Finds the Python parameters that FastAPI holds to bounds, as in `limit: int = Query(le=100)`. */
import type { ParsedFile, SyntaxNode } from "../../../../../lib/syntax/parser.ts";
import { nodesMatching, surroundingsOf } from "../values/declare/locals.ts";
import type { Declaration } from "../values/notes.ts";
import { readerOf } from "../values/read.ts";
import { lineOf } from "../values/read/reader.ts";

const SOURCE = /\b(?:Query|Path|Body|Form|Header|Cookie)\(/g;
const BOUND = /\b(?:[gl][et]|m(?:in|ax)_length|pattern|regex|multiple_of)\s*=/;

/** Each as a value, inside a `function` that stands for the one that takes it. */
export function boundedParameters(file: ParsedFile): Declaration[] {
  if (file.text.search(SOURCE) < 0 || !BOUND.test(file.text)) return [];
  const { read } = readerOf(file);
  return [...nodesMatching(file, SOURCE)].flatMap((call): Declaration[] => {
    const node = BOUND.test(call.text) ? parameterAround(call) : undefined;
    if (!node) return [];
    const [type, value] = [node.childForFieldName("type"), node.childForFieldName("value")];
    const line = lineOf(node);
    const parameter: Declaration = {
      kind: "parameter",
      name: node.firstNamedChild?.text ?? "",
      line,
      annotation: type ? read(type) : { kind: "name", name: "Any" },
      ...value && { value: read(value) },
    };
    return [{ kind: "function", name: surroundingsOf(node).scope, line, members: [parameter] }];
  });
}

function parameterAround(call: SyntaxNode): SyntaxNode | undefined {
  for (let node = call.parent; node && !node.type.endsWith("statement"); node = node.parent) {
    if (/^(typed|default|typed_default)_parameter$/.test(node.type)) return node;
  }
}
