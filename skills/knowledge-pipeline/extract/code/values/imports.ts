/** Reads only those imports that a file's declarations need, since most need none. */
import type { ParsedFile, SyntaxNode } from "../../../../../lib/syntax/parser.ts";
import { forEachNode } from "../../../../../lib/syntax/tree/syntax.ts";
import { type Expression, is, partsOf } from "./expression.ts";
import type { Declaration, Import } from "./notes.ts";
import { canonicalTree } from "./tokens.ts";

const IMPORT =
  /^(import|from|use\b|pub\b[^;{]{0,40}\buse\b|export\s*(type\s*)?[*{]|try\b|if\s+TYPE_)/;
const REQUIRE = /^(const|let|var|module|exports)\b[^=]{0,2000}=\s*require\s*\(/;
/** Other files may take names through these, whether or not this one uses them. */
const PASSES_ON = /^(export|pub)\b|^(?!import\s*\*\s*as)[^]*\*|\bexports\b/;

/** The imports of `file` that `declarations` mention, or that pass names on. */
export function importsFor(declarations: readonly Declaration[], file: ParsedFile): Import[] {
  const used = new Set<string>();
  for (const declaration of declarations) collectFrom(declaration, used);
  for (const [, listed] of file.text.matchAll(/\bexport\s*\{([^{}]*)\}(?!\s*from)/g)) {
    for (const name of listed.split(/[\s,]+/)) used.add(name);
  }
  const isPackage = file.path.endsWith("__init__.py");
  if (used.size === 0 && !isPackage && !/\bpub\b|\bexport|\*/.test(file.text)) return [];
  return file.root.namedChildren.flatMap((node) => {
    const text = node.text;
    if (!IMPORT.test(text) && !REQUIRE.test(text)) return [];
    const isNeeded = isPackage || PASSES_ON.test(text) ||
      (used.size > 0 && text.split(/[^\p{L}\d_$]+/u).some((word) => used.has(word)));
    return isNeeded ? readImports(node, file) : [];
  });
}

function readImports(node: SyntaxNode, file: ParsedFile): Import[] {
  const { importStatements, importExpressions } = file.dialect;
  const imports: Import[] = [];
  forEachNode(canonicalTree(node, file), (syntax) => {
    const read = importStatements[syntax.type] ?? importExpressions?.[syntax.type];
    if (typeof read !== "function" || syntax.children.length === 0) return;
    for (const { specifier, names, wildcard } of read(syntax)) {
      if (wildcard || names.length > 0) imports.push({ specifier, names, wildcard });
    }
  });
  return imports;
}

function collectFrom(declaration: Declaration, names: Set<string>): void {
  const { value = null, annotation = null, marks = [], bases = [], members = [] } = declaration;
  for (const expression of [value, annotation, ...marks, ...bases]) collect(expression, names);
  for (const member of members) collectFrom(member, names);
}

function collect(value: Expression, names: Set<string>): void {
  if (is(value, "name")) names.add(value.name);
  // Rust's validator crate names constants in strings.
  else if (typeof value === "string" && /^[A-Z][A-Z\d_]+$/.test(value)) names.add(value);
  else if (is(value, "code")) {
    value.tokens.forEach((token, at, tokens) => {
      if (/^[A-Z][A-Z\d_]+$/.test(token)) {
        names.add(tokens[at - 1] === "." ? tokens[at - 2] : token);
      }
    });
  } else if (is(value, "table")) {
    for (const { key = null } of value.entries) collect(key, names);
  }
  for (const part of partsOf(value)) collect(part, names);
}
