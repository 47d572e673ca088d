/** Turns schemas and annotated classes into one fact for each field. */
import { languageOf } from "../../../../../lib/languages/table.ts";
import { allDeclarations, type Found } from "../../../../../lib/model/declarations.ts";
import { qualify } from "../../../../../lib/model/nodes.ts";
import type { RawFact } from "../../../fact.ts";
import { validatorsOf } from "../../frameworks/validation/table.ts";
import type { FileLinker } from "../extractor.ts";
import { folderOf } from "../values/scan.ts";
import { type Rule, summarise, withoutSecrets } from "./constraints.ts";

/** One fact for each constrained field, named `Owner.telephone`. */
export const link: FileLinker = (path, project) => {
  const body = project.notes("values", path)?.body;
  if (!body) return [];
  const folder = folderOf(project);
  const facts = new Map<string, RawFact>();
  const validators = validatorsOf(languageOf(path));
  for (const found of allDeclarations(body, { path })) {
    const read = (): Rule[] => validators.flatMap(({ rules }) => rules(found, folder));
    const { result, via } = folder.traced(path, read);
    // A namespace is no part of what people call a class.
    const named = folder.binder.symbolName(path, qualify(found.scope, found.declaration.name));
    // What a scanner kept has the names of all that is round it, the namespace among them.
    const name = named.endsWith(found.declaration.name) ? found.declaration.name : named;
    const scope = named.slice(0, -name.length - 1) || undefined;
    const declaration = { ...found.declaration, name };
    for (const rule of result.filter(({ constraints }) => constraints.length > 0)) {
      const fact = factOf(rule, { ...found, scope, declaration }, via);
      facts.set([path, fact.scope, fact.name, fact.content].join("\0"), fact);
    }
  }
  return [...facts.values()];
};

function factOf({ field, constraints, at }: Rule, found: Found, via: string[]): RawFact {
  const { path, scope, declaration } = found;
  const holder = qualify(scope, declaration.name);
  // A class is known by its outer classes too, but `schema` in a function only by that function.
  const isTelling = declaration.declares === "value" && /[a-z][A-Z]|[ /]/.test(declaration.name);
  const owner = declaration.name === "default" ? scope : isTelling ? declaration.name : holder;
  return {
    type: "business_rule",
    extractor: "validation-rules",
    source: "code-extractor",
    name: [owner, field].filter(Boolean).join(".") || declaration.name,
    ...summarise(withoutSecrets(constraints, field || declaration.name)),
    path,
    line: at?.path === path && at.line ? at.line : declaration.line ?? 1,
    scope: holder,
    symbol: declaration.members && field ? `${holder}.${field}` : holder,
    ...via.length > 0 && { via },
  };
}
