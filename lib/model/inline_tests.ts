/** Tests that stand among the product's code, in the languages that allow that. */
import type { Language } from "../languages/language.ts";
import type { Declaration } from "./form.ts";
import { lastName } from "./nodes.ts";
import { render } from "./render.ts";

/** Whether a declaration in a file of the product is a test, or is compiled only with tests. */
export function isOnlyForTests({ annotations }: Declaration, language?: Language): boolean {
  if (!annotations || !language?.hasInlineTests) return false;
  return annotations.some((it) =>
    lastName(it) === "test" || (lastName(it) === "cfg" && /^cfg\((all\()?test\b/.test(render(it)))
  );
}
