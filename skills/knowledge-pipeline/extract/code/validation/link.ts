/** Turns schemas and annotated classes into one fact for each field. */
import type { RawFact } from "../../../fact.ts";
import type { FileLinker } from "../extractor.ts";
import { Evaluator } from "../values/evaluate.ts";
import { allDeclarations, type Found, qualify } from "../values/notes.ts";
import { familyAt } from "../values/symbols.ts";
import { type Rule, summarise, withoutSecrets } from "./constraints.ts";
import { beanValidation } from "./libraries/bean_validation.ts";
import { classValidator } from "./libraries/class_validator.ts";
import { django } from "./libraries/django.ts";
import { goTags } from "./libraries/go_tags.ts";
import { fastapiParameters, pydantic } from "./libraries/pydantic.ts";
import { rustValidator } from "./libraries/rust_validator.ts";
import type { Library } from "./library.ts";
import { chainedSchemas } from "./schemas/rules.ts";

const LIBRARIES: Record<string, Library[]> = {
  javascript: [chainedSchemas, classValidator],
  python: [pydantic, fastapiParameters, django],
  go: [goTags],
  java: [beanValidation],
  rust: [rustValidator],
};

/** One fact for each constrained field, named `Owner.telephone`. */
export const link: FileLinker = (path, project) => {
  const { declarations = [] } = project.notes("validation", path) ?? {};
  const evaluator = new Evaluator("validation", project);
  const facts = new Map<string, RawFact>();
  const libraries = LIBRARIES[familyAt(path)];
  for (const found of allDeclarations(declarations, { path })) {
    const read = (): Rule[] => libraries.flatMap((library) => library(found, evaluator));
    const { result, via } = evaluator.traced(path, read);
    for (const rule of result.filter(({ constraints }) => constraints.length > 0)) {
      const fact = factOf(rule, found, via);
      facts.set([path, fact.scope, fact.name, fact.content].join("\0"), fact);
    }
  }
  return [...facts.values()];
};

function factOf({ field, constraints, at }: Rule, found: Found, via: string[]): RawFact {
  const { path, scope, declaration } = found;
  const holder = qualify(scope, declaration.name);
  // A class is known by its outer classes too, but `schema` in a function only by that function.
  const isTelling = declaration.kind === "value" && /[a-z][A-Z]|[ /]/.test(declaration.name);
  const owner = declaration.name === "default" ? scope : isTelling ? declaration.name : holder;
  return {
    type: "business_rule",
    extractor: "validation-rules",
    source: "code-extractor",
    name: [owner, field].filter(Boolean).join(".") || declaration.name,
    ...summarise(withoutSecrets(constraints, field || declaration.name)),
    path,
    line: at?.path === path && at.line > 0 ? at.line : declaration.line,
    scope: holder,
    symbol: declaration.members && field ? `${holder}.${field}` : holder,
    ...via.length > 0 && { via },
  };
}
