import type { Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Dialect, type ImportReader } from "../dialect.ts";
import {
  BINDERS,
  form,
  namesBoundBy,
  withoutParamsCollections,
  withSafeCollections,
} from "./_form.ts";
import { lowering } from "./_lowering.ts";

/** A `global using` passes its names on to the other files of its project. */
const readUsing: ImportReader = (node) => {
  const target = node.children[node.children.length - 1].spelling.replace(/^global::|<.*/g, "");
  const [local, reexport] = [node.get("name")?.text, node.find("global") !== undefined];
  if (!node.find("=") || local === undefined) {
    return [{ specifier: target, names: [], wildcard: true, reexport }];
  }
  const words = target.split(".");
  return [{
    specifier: words.slice(0, -1).join("."),
    names: [{ imported: words[words.length - 1], local }],
    reexport,
  }];
};

/** C#. */
export const dialect: Dialect = {
  form,
  lowering,
  // A local name holds in all of its block.
  scoping: {
    functions: new Set([
      ...["method", "constructor", "operator", "conversion_operator", "indexer", "accessor"]
        .map((kind) => `${kind}_declaration`),
      "local_function_statement",
      "lambda_expression",
      "anonymous_method_expression",
    ]),
    blocks: new Set(["block", "for_statement", "foreach_statement", "catch_clause"]),
    names: new Set(["identifier", "this"]),
    selves: new Set(["this"]),
    binders: Object.fromEntries(
      BINDERS.map((type) => [type, (node: Syntax) => bindAll(namesBoundBy(node))]),
    ),
    isLabel: (name, parent) => parent.type === "argument" && name.field === "name",
  },
  disguise: withSafeCollections,
  repairs: [
    withoutParamsCollections,
    // The grammar wants a line end after a directive, even on the last line.
    (text) => text.endsWith("\n") ? text : `${text}\n`,
    // It lacks an assignment through `?.`, and takes an empty `$""` for the start of a raw string.
    (text) => text.replace(/\?(?=\.[\w.]+ *[-+]?= )|\$(?=""[^"])/g, " "),
  ],
  importCue: /using/g,
  importStatements: { using_directive: readUsing },
  visibility: new Set(["public", "protected", "internal", "private"]),
  orderedOverloads: false,
  // Trying every name in every `using` would cost more than the rest of an outline.
  implicitSources: (name) => /^\p{Lu}/u.test(name) ? ["."] : [],
};
