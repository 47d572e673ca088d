import { type Dialect, type ImportReader, wildcardSources } from "../dialect.ts";
import { declare, scoping } from "./_outline.ts";
import { form } from "./_form.ts";
import { lowering } from "./_lowering.ts";

const readImport: ImportReader = (node) => {
  const [written] = node.filter("scoped_identifier", "identifier");
  if (!written) return [];
  const { spelling } = written;
  if (node.find("asterisk")) return [{ specifier: spelling, names: [], wildcard: true }];
  const name = written.get("name")?.text ?? spelling;
  const specifier = node.find("static") ? written.get("scope")?.spelling ?? spelling : spelling;
  return [{ specifier, names: [{ imported: name, local: name }] }];
};

/** Java. */
export const dialect: Dialect = {
  form,
  lowering,
  scoping,
  declare,
  importCue: /import/g,
  importStatements: { import_declaration: readImport, unused_import: readImport },
  visibility: new Set(["public", "protected", "private"]),
  orderedOverloads: false,
  implicitSources: (name, imports) =>
    /^\p{Lu}/u.test(name) ? [".", ...wildcardSources(imports)] : [],
};
