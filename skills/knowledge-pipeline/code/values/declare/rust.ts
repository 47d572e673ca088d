/** The declarations of a Rust file, without those that only tests see. */
import type { SyntaxNode } from "../../../../../lib/syntax/parser.ts";
import { type Expression, reference } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { decodeString } from "../read/literals.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";
import { isTestAttribute, localsAt, nodesMatching } from "./locals.ts";

const LOCAL_CONSTANT = /\bconst\s+[A-Z][A-Z\d_]+\s*:/g;
const USEFUL_ATTRIBUTE = /^#\s*\[\s*(validate|garde|derive|repr|serde|arg|clap|structopt)\b/;
const HAS_USEFUL_FIELD = /#\s*\[\s*(validate|garde)\b|\bdefault_value/;
/** The inside of `lazy_static!` is not parsed, and patterns are what validation takes from it. */
const LAZY_PATTERN =
  /\bref\s+(\w+)\s*:\s*[\w:]*Regex\s*=\s*[\w:]*Regex::new\(\s*(r(#*)"[^]{0,2000}?"\3|"(?:[^"\\]|\\[^])*")/g;

/** Lists them. */
export function declareRust(reader: Reader): Declaration[] {
  const locals = [...nodesMatching(reader.file, LOCAL_CONSTANT)].flatMap((node) =>
    node.type === "const_item" ? localsAt(node, () => declare(node, [], reader)) : []
  );
  return [...declareAll(reader.file.root, reader), ...locals];
}

/** Attributes are the siblings before their item. */
function declareAll(parent: SyntaxNode | null, reader: Reader): Declaration[] {
  let attributes: SyntaxNode[] = [];
  return childrenOf(parent).flatMap((node) => {
    if (node.type === "attribute_item") {
      attributes.push(node);
      return [];
    }
    const own = attributes;
    attributes = [];
    return own.some((it) => isTestAttribute(it.text)) ? [] : declare(node, own, reader);
  });
}

function declare(node: SyntaxNode, attributes: SyntaxNode[], reader: Reader): Declaration[] {
  const head = (): Pick<Declaration, "name" | "line"> => {
    return { name: fieldText(node, "name").replace(/^r#/, ""), line: lineOf(node) };
  };
  const marks = (): Expression[] =>
    attributes.filter((it) => USEFUL_ATTRIBUTE.test(it.text)).map(reader.read);
  const members = (): Declaration[] => declareAll(node.childForFieldName("body"), reader);
  const type = (): string => fieldText(node, "type").replace(/\s/g, "");
  switch (node.type) {
    case "const_item":
    case "static_item": {
      const value = reader.read(node.childForFieldName("value"));
      return [{ kind: "value", ...head(), value, type: type(), constant: true }];
    }
    case "enum_item":
      return [{ kind: "enum", ...head(), marks: marks(), members: members() }];
    case "enum_variant": {
      const written = node.childForFieldName("value");
      const value = written ? reader.read(written) : undefined;
      const payload = node.childForFieldName("body") ? "data" : undefined;
      return [{ kind: "value", ...head(), value, type: payload, marks: marks() }];
    }
    case "struct_item":
      if (!HAS_USEFUL_FIELD.test(node.text)) return [];
      return [{ kind: "class", ...head(), marks: marks(), members: members() }];
    case "field_declaration":
      return [{ kind: "value", ...head(), type: type(), marks: marks() }];
    case "mod_item":
      return node.childForFieldName("body")
        ? [{ kind: "class", ...head(), members: members() }]
        : [];
    case "impl_item":
      if (!/\bconst\b|\bfn\s+default\b/.test(node.text)) return [];
      return [{
        kind: "class",
        name: type().split("<")[0],
        line: lineOf(node),
        members: members(),
      }];
    case "function_item":
      return declareDefault(node, reader);
    case "expression_statement":
    case "macro_invocation":
      return [...node.text.matchAll(LAZY_PATTERN)].map(([, name, literal]) => {
        const args = [decodeString(literal, "rust")];
        const value: Expression = { kind: "call", callee: reference(["Regex", "new"]), args };
        return { kind: "value", name, line: lineOf(node), value, constant: true };
      });
    default:
      return [];
  }
}

/** `Default::default` and serde's `default_port()` are where Rust keeps the defaults of settings. */
function declareDefault(node: SyntaxNode, { read }: Reader): Declaration[] {
  const name = fieldText(node, "name");
  if (!/^default(_|$)/.test(name) || node.childForFieldName("parameters")?.namedChildCount) {
    return [];
  }
  return [{ kind: "value", name, line: lineOf(node), value: read(node.childForFieldName("body")) }];
}
