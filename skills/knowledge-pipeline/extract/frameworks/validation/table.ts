/** The validation libraries that lorekit reads. */
import type { Language } from "../../../../../lib/languages/language.ts";
import type { Validator } from "../../code/validation/library.ts";
import { activeRecord, modelCalls } from "./active_record.ts";
import { beanValidation } from "./bean_validation.ts";
import { classValidator } from "./class_validator.ts";
import { dataAnnotations } from "./data_annotations.ts";
import { django } from "./django.ts";
import { fluentChains, propertyChains } from "./fluent_chains.ts";
import { goTags } from "./go_tags.ts";
import { laravelRules, ruleArrays } from "./laravel.ts";
import { boundedParameters, fastapiParameters, pydantic } from "./pydantic.ts";
import { rustValidator } from "./rust_validator.ts";
import { inlineSchemas } from "./schemas/inline.ts";
import { chainedSchemas } from "./schemas/rules.ts";
import { formConstraints, symfonyConstraints } from "./symfony.ts";

const VALIDATORS: readonly Validator[] = [
  { language: "javascript", rules: chainedSchemas, scanner: inlineSchemas },
  { language: "javascript", rules: classValidator },
  { language: "python", rules: pydantic },
  { language: "python", rules: fastapiParameters, scanner: boundedParameters },
  { language: "python", rules: django },
  { language: "go", rules: goTags },
  { language: "java", rules: beanValidation },
  { language: "csharp", rules: dataAnnotations },
  { language: "csharp", rules: fluentChains, scanner: propertyChains },
  { language: "ruby", rules: activeRecord, scanner: modelCalls },
  { language: "php", rules: laravelRules, scanner: ruleArrays },
  { language: "php", rules: symfonyConstraints, scanner: formConstraints },
  { language: "rust", rules: rustValidator },
];

/** Those of one language. */
export function validatorsOf(language: Language | undefined): Validator[] {
  return VALIDATORS.filter((validator) => validator.language === language?.name);
}
