import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { decodeString } from "../../values/read/literals.ts";
import { exportName, REQUIRED, type Step, WHOLE_EXPORT } from "../notes.ts";
import { decorators } from "./_javascript_declarations.ts";
import type { Reader } from "./_reader.ts";
import { bind, childrenOf, fieldText, flatten, is, lineOf, sequence } from "./_steps.ts";

/** The name in the other module and the name here, for each of `{ a, b as c }`. */
function specifiers(clause: SyntaxNode): [string, string][] {
  return clause.text.replace(/\/\/.*|\/\*[^]*?\*\//g, "").slice(1, -1).split(",")
    .map((entry) => entry.trim().replace(/^type\s+/, "").split(/\s+as\s+/))
    .filter(([name]) => name !== "")
    .map(([name, alias]) => [name, alias ?? name]);
}

/** Declares those of an import's names that are in use. */
export function importStatement(node: SyntaxNode, reader: Reader): Step {
  const clause = node.firstNamedChild;
  if (!clause || !reader.usesAnyIn(clause.text)) return null;
  const source = fieldText(node, "source") ?? fieldText(clause, "source");
  if (source === undefined) return null;
  const from = decodeString(source, "javascript");
  const imported = (local: string, name?: string): Step =>
    reader.uses(local) ? bind(local, { kind: "import", from, ...name && { name } }) : null;
  return sequence(
    childrenOf(clause).flatMap((part) => {
      switch (part.type) {
        case "identifier":
          return imported(part.text, clause.type === "import_clause" ? "default" : REQUIRED);
        case "namespace_import":
          return imported(part.lastNamedChild?.text ?? "");
        case "named_imports":
          return specifiers(part).map(([name, local]) => imported(local, name));
        default:
          return null;
      }
    }),
  );
}

/** Declares what a statement exports, beside what it declares. */
export function exportStatement(node: SyntaxNode, reader: Reader): Step {
  const declaration = node.childForFieldName("declaration");
  if (declaration) return exportedDeclaration(node, reader.step(declaration), reader);
  const value = node.childForFieldName("value");
  if (value) return exported("default", reader.step(value), node);
  if (/^export\s+type\b/.test(node.text)) return null;

  const source = fieldText(node, "source");
  const from = source && decodeString(source, "javascript");
  const [clause] = childrenOf(node);
  if (clause?.type === "export_clause") {
    return sequence(
      specifiers(clause).map(([name, as]) =>
        exported(as, from ? { kind: "import", from, name } : reader.name(name), node)
      ),
    );
  }
  if (!from) return bind(WHOLE_EXPORT, reader.step(clause));
  if (clause.type === "namespace_export") {
    return exported(clause.lastNamedChild?.text ?? "", { kind: "import", from }, node);
  }
  reader.wildcards.push(from);
  return null;
}

function exported(name: string, value: Step, node: SyntaxNode): Step {
  return { kind: "bind", name: exportName(name), value, line: lineOf(node) };
}

function exportedDeclaration(node: SyntaxNode, declared: Step, reader: Reader): Step {
  if (declared === null) return null;
  const isDefault = node.children.some((child) => child.type === "default");
  return sequence(
    flatten([declared]).flatMap((step) => {
      if (!is(step, "bind") || (step.value === null && !reader.wires)) return [];
      if (is(step.value, "class") && node.text.startsWith("@")) {
        step.value.annotations?.unshift(...decorators(childrenOf(node), reader));
      }
      return [step, exported(isDefault ? "default" : step.name, reader.name(step.name), node)];
    }),
  );
}
