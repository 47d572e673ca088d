/** Tells the constants that only wire a program up, by the habits of its language. */
import { habitsAt } from "../../../../../lib/languages/table.ts";
import type { Declaration } from "../../../../../lib/model/form.ts";
import { has } from "../../../../../lib/model/nodes.ts";
import { isAmount, isDefault } from "../../../../../lib/text/name_meaning.ts";
import type { RawFact } from "../../../fact.ts";
import type { CodeProject } from "../extractor.ts";

/** Whether a fact about `declaration` is wiring. An amount never is, wherever it stands. */
export function isWiring(fact: RawFact, declaration: Declaration, project: CodeProject): boolean {
  const { path = "", name, symbol = name, content, members } = fact;
  const { wiring, isWiringFile, hidesWiring } = habitsAt(path);
  const isNumber = /^\d/.test(content);
  if (isWiringFile?.(path, project.readText)) return !isNumber || !isAmount(name);
  const isEnum = members !== undefined && !content.startsWith('"');
  if (isNumber || isEnum) return false;
  const isPrivateText = !members && content.startsWith('"') && has(declaration, "constant") &&
    !has(declaration, "exported") && !isAmount(declaration.name) && !isDefault(declaration.name);
  return (hidesWiring && isPrivateText) || (wiring?.test(`${symbol}=${content}`) ?? false);
}
