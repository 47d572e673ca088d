/** The declarations of a Rust file, without those that only tests see. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import type { Expression } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";
import { groupsIn, readTokens } from "../read/rust_tokens.ts";
import { isTestAttribute, localsAt, nodesMatching } from "./locals.ts";

const LOCAL_CONSTANT = /\b(?:const|static)\s+[A-Z][A-Z\d_]+\s*:|\blazy_static\s*!/g;
const USEFUL_ATTRIBUTE = /^#\s*\[\s*(validate|garde|derive|repr|serde|arg|clap|structopt)\b/;
const HAS_USEFUL_FIELD = /#\s*\[\s*(validate|garde)\b|\bdefault_value/;

/** Lists them. */
export function declareRust(reader: Reader): Declaration[] {
  const locals = [...nodesMatching(reader.file, LOCAL_CONSTANT)].flatMap((node) =>
    /^(const_item|static_item|macro_invocation)$/.test(node.type)
      ? localsAt(node, () => declare(node, [], reader))
      : []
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
      return declareAll(node, reader);
    case "macro_invocation":
      return fieldText(node, "macro").endsWith("lazy_static") ? declareLazy(node, reader) : [];
    default:
      return [];
  }
}

/** Each `static ref NAME: Type = value;` of a `lazy_static!`. */
function declareLazy(macro: SyntaxNode, reader: Reader): Declaration[] {
  return groupsIn(childrenOf(macro).at(-1), ";").flatMap((tokens): Declaration[] => {
    const at = tokens.findIndex((token) => token.text === "ref") + 1;
    // `Vec<u8>= x` ends its type and starts its value with one token.
    const equals = tokens.findIndex((token) => /^>*=$/.test(token.type));
    if (at === 0 || equals < at) return [];
    const type = tokens.slice(at + 2, equals).map((token) => token.text).join("");
    const value = readTokens(tokens.slice(equals + 1), reader);
    const name = tokens[at];
    return [{ kind: "value", name: name.text, line: lineOf(name), value, type, constant: true }];
  });
}

/** `Default::default` and serde's `default_port()` are where Rust keeps the defaults of settings. */
function declareDefault(node: SyntaxNode, { read }: Reader): Declaration[] {
  const name = fieldText(node, "name");
  if (!/^default(_|$)/.test(name) || node.childForFieldName("parameters")?.namedChildCount) {
    return [];
  }
  return [{ kind: "value", name, line: lineOf(node), value: read(node.childForFieldName("body")) }];
}
