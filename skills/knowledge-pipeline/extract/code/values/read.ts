/** Syntax nodes to {@link Expression}s. */
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { UNREAD } from "./expression.ts";
import { GO_RULES } from "./read/go.ts";
import { JAVA_RULES } from "./read/java.ts";
import { JAVASCRIPT_RULES } from "./read/javascript.ts";
import { PYTHON_RULES } from "./read/python.ts";
import type { Reader, Rules } from "./read/reader.ts";
import { RUST_RULES } from "./read/rust.ts";
import { tokensOf } from "./tokens.ts";

const RULES: Record<string, Rules> = {
  javascript: JAVASCRIPT_RULES,
  python: PYTHON_RULES,
  go: GO_RULES,
  java: JAVA_RULES,
  rust: RUST_RULES,
};

/** Makes the reader for a file. */
export function readerOf(file: ParsedFile): Reader {
  const rules = RULES[file.language.name];
  const reader: Reader = {
    file,
    read(node) {
      if (!node) return UNREAD;
      const type = node.type;
      return Object.hasOwn(rules, type) ? rules[type](node, reader) : reader.code(node);
    },
    code: (node) => ({ kind: "code", tokens: tokensOf(node, file) }),
  };
  return reader;
}
