/** The declarations of a Java file. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, UNREAD } from "../expression.ts";
import type { Declaration } from "../notes.ts";
import { childrenOf, fieldText, lineOf, type Reader } from "../read/reader.ts";
import { localsAt, nodesMatching } from "./locals.ts";

const TYPE_DECLARATION = /^(class|interface|record|enum|annotation_type)_declaration$/;
const LOCAL_CONSTANT = /(?<!static\s{1,9})\bfinal\s+\w+\s+[A-Z][A-Z\d_]{2,}\s*=/g;
/** Methods are read only in files that may put a constraint or a setting on one. */
const MARKS_METHODS =
  /\.validation\.|\.validator\.|@(Value\s*\(|(ConfigProperty|Min|Max|Size|NotBlank)\b)/;

/** The commonest annotations, none of which is a constraint or a default. */
const IRRELEVANT_MARK =
  /^@(Override|Autowired|Inject|Resource|Column|Id|Table\w*|Entity|Join\w+|\w+To(One|Many)|Generated\w*|Json\w+|Xml\w+|Api\w*|Schema|Parameter|[GS]etter|Data|Suppress\w+|\w+Mapping|Path\w+|Request\w+)\b/;

/** Lists them. */
export function declareJava(reader: Reader): Declaration[] {
  const readsMethods = MARKS_METHODS.test(reader.file.text);

  function declareAll(parent: SyntaxNode | null): Declaration[] {
    return parent?.namedChildren.flatMap((node): Declaration[] => {
      const type = node.type;
      if (TYPE_DECLARATION.test(type)) return [declareType(node)];
      if (/^(field|constant)_declaration$/.test(type)) return declareFields(node, reader);
      if (type === "enum_body_declarations") return declareAll(node);
      if (type === "enum_constant") return [declareEnumConstant(node, reader)];
      const isMethod = type === "method_declaration" || type === "constructor_declaration";
      return isMethod && readsMethods ? declareMethod(node, reader) : [];
    }) ?? [];
  }

  function declareType(node: SyntaxNode): Declaration {
    const supertypes = childrenOf(node).filter((it) => /^(super|extends_)/.test(it.type))
      .flatMap(childrenOf).flatMap((it) => it.type === "type_list" ? childrenOf(it) : [it]);
    return {
      kind: node.type === "enum_declaration" ? "enum" : "class",
      name: fieldText(node, "name"),
      line: lineOf(node.childForFieldName("name") ?? node),
      marks: marksOf(node, reader),
      bases: supertypes.map(reader.read),
      members: [
        ...declareParameters(node, reader),
        ...declareAll(node.childForFieldName("body")),
      ],
    };
  }

  const locals = [...nodesMatching(reader.file, LOCAL_CONSTANT)].flatMap((node) =>
    node.type === "local_variable_declaration"
      ? localsAt(node, () => declareFields(node, reader))
      : []
  );
  return [...declareAll(reader.file.root), ...locals];
}

function marksOf(node: SyntaxNode, { read }: Reader): Expression[] | undefined {
  const modifiers = node.firstChild;
  if (modifiers?.type !== "modifiers" || !modifiers.text.includes("@")) return undefined;
  const marks = childrenOf(modifiers).filter(({ text }) => !IRRELEVANT_MARK.test(text));
  return marks.length > 0 ? marks.map(read) : undefined;
}

/** The type and marks of a field or parameter. Marks on type arguments are wrapped in `each`. */
function describe(node: SyntaxNode, reader: Reader): Pick<Declaration, "type" | "marks"> {
  const type = node.childForFieldName("type");
  const marks = marksOf(node, reader);
  const text = type?.text ?? "";
  if (!type || !text.includes("@")) return { type: text.replace(/\s/g, ""), marks };
  const args = type.descendantsOfType(["annotation", "marker_annotation"]).map(reader.read);
  const each: Expression = { kind: "call", callee: { kind: "name", name: "each" }, args };
  return { type: text.replace(/<[^]*/, ""), marks: [...marks ?? [], each] };
}

function declareFields(node: SyntaxNode, reader: Reader): Declaration[] {
  if (!/[=@]/.test(node.text)) return [];
  const constant = node.type === "constant_declaration" ||
    /\bfinal\b/.test(node.firstChild?.text ?? "");
  const described = describe(node, reader);
  return node.childrenForFieldName("declarator").flatMap((declarator): Declaration[] => {
    const written = declarator.childForFieldName("value");
    const value = written ? reader.read(written) : undefined;
    if (value === UNREAD || (value === undefined && !described.marks)) return [];
    const name = fieldText(declarator, "name");
    return [{ kind: "value", name, line: lineOf(declarator), value, constant, ...described }];
  });
}

function declareEnumConstant(node: SyntaxNode, { read }: Reader): Declaration {
  const items = childrenOf(node.childForFieldName("arguments")).map(read);
  const value: Expression | undefined = items.length > 1 ? { kind: "list", items } : items[0];
  return { kind: "value", name: fieldText(node, "name"), line: lineOf(node), value };
}

function declareParameters(node: SyntaxNode, reader: Reader): Declaration[] {
  const parameters = node.childForFieldName("parameters");
  if (!parameters?.text.includes("@")) return [];
  return childrenOf(parameters).map((parameter): Declaration => ({
    kind: "value",
    name: fieldText(parameter, "name"),
    line: lineOf(parameter.childForFieldName("name") ?? parameter),
    ...describe(parameter, reader),
  })).filter(({ marks }) => marks);
}

/** An annotated getter stands for its property. */
function declareMethod(node: SyntaxNode, reader: Reader): Declaration[] {
  const [name, line] = [fieldText(node, "name"), lineOf(node.childForFieldName("name") ?? node)];
  const members = declareParameters(node, reader);
  if (members.length > 0) return [{ kind: "function", name, line, members }];
  const property = /^(?:get|is)([A-Z])(\w*)$/.exec(name);
  if (!property || node.childForFieldName("parameters")?.namedChildCount) return [];
  const { type, marks } = describe(node, reader);
  if (!marks) return [];
  return [{ kind: "value", name: property[1].toLowerCase() + property[2], line, type, marks }];
}
