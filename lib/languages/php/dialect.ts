import type { Dialect, ImportReader } from "../dialect.ts";
import { form } from "./_form.ts";
import { lowering } from "./_lowering.ts";

const readImport: ImportReader = ({ children: [whole, local] }) => {
  const words = whole.text.split("\\");
  const names = [{ imported: words[words.length - 1], local: local.text }];
  return [{ specifier: words.slice(0, -1).join("."), names }];
};

/** PHP. */
export const dialect: Dialect = {
  form,
  lowering,
  // A variable starts with `$`, so it never hides a symbol.
  scoping: {
    functions: new Set(),
    blocks: new Set(),
    names: new Set(["name", "this", "relative_scope"]),
    selves: new Set(["$this", "self", "static"]),
    binders: {},
    isLabel: (name, parent) => parent.type === "argument" && name.field === "name",
  },
  // In a template, `<?xml` opens no code.
  disguise: (text) => text.replaceAll("<?xml", "<_xml"),
  // The grammar lacks a comma at the end of a group of imports.
  repairs: [(text) => text.replace(/(\buse [\w\\ ]+\{[\w\\\s,]*),(?=\s*\})/g, "$1 ")],
  importCue: /\buse\b/gi,
  importStatements: { import: readImport, unused_import: readImport },
  visibility: new Set(["visibility_modifier"]),
  orderedOverloads: false,
  useByPath([written, member]) {
    const words = written.split("\\").filter(Boolean);
    if (words.length < 2) return undefined;
    return {
      specifier: words.slice(0, -1).join("."),
      name: words[words.length - 1],
      ...member && { member },
    };
  },
  implicitSources: (name) => /^\p{Lu}/u.test(name) ? ["."] : [],
};
