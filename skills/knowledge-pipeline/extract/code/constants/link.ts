/** Turns declarations into facts about enums, constants and settings. */
import type { RawFact } from "../../../fact.ts";
import type { FileLinker } from "../extractor.ts";
import { membersOf } from "../values/classes.ts";
import { Evaluator } from "../values/evaluate.ts";
import { variantsOf } from "../values/members.ts";
import { type Found, qualify } from "../values/notes.ts";
import { settingTerms, valueTerms } from "./declarations.ts";
import { declaredEnum, literalUnion } from "./enums.ts";
import { goEnums } from "./go_enums.ts";
import { isOtherFile, isViewFile } from "../../../../../lib/source/file_kinds.ts";
import {
  isPlumbing,
  isPresentation,
  isWidget,
  isWording,
} from "../../../../../lib/text/name_meaning.ts";
import { enumeration, type Term } from "./term.ts";

/** A declaration with the one around it. */
interface Placed extends Found {
  owner?: Found;
}

/** One fact for each enum, constant and default of a setting. */
export const link: FileLinker = (path, project) => {
  const evaluator = new Evaluator("constants", project);
  const candidatesIn = (path: string): Placed[] =>
    isOtherFile(path) ? [] : (project.notes("constants", path)?.declarations ?? [])
      .flatMap((declaration) => candidates({ path, declaration }, evaluator));
  const all = candidatesIn(path);
  if (all.length === 0 && !path.endsWith(".go")) return [];
  const facts = new Map<string, RawFact>();
  const stated = new Set<string>();

  function add(found: Found, describe: () => Term[]): void {
    const { result, via } = evaluator.traced(found.path, describe);
    for (const term of result) {
      const fact = factOf(term, found, via);
      const where = `${fact.path}\0${fact.content.replaceAll('"', "")}`;
      const isSetting = found.declaration.kind === "setting";
      // A constant may already hold this default, as in `const PORT = process.env.PORT ?? 80`.
      if (isSetting && stated.has(`${where}\0${fact.line}`)) continue;
      const key = `${where}\0${fact.name}\0${isSetting ? "" : fact.scope}`;
      if (!facts.has(key)) facts.set(key, fact);
      if (!isSetting) stated.add(`${where}\0${fact.line}`);
    }
  }

  const enums = goEnums(
    path.endsWith(".go")
      ? [...new Set([path, ...project.resolve(path, ".")])].sort()
        .flatMap((file) => file === path ? all : candidatesIn(file))
      : [],
    evaluator,
  );
  const grouped = new Set<Found>(enums.flatMap(({ constants }) => constants));
  for (const { name, home, constants } of enums.filter(({ name }) => !isPlumbing(name))) {
    if (home.path !== path) continue;
    add(home, () => {
      const variants = constants.map((it) => {
        return { name: it.declaration.name, value: evaluator.bindings.valueOf(it) };
      });
      return [{ name, ...enumeration(variants) }];
    });
  }
  for (const found of all) if (!grouped.has(found)) add(found, () => termsFor(found, evaluator));
  return [...facts.values()];
};

function isBusiness(name: string): boolean {
  return !isPresentation(name) && !isPlumbing(name);
}

/** The declaration and those inside it, but not the members of an enum. */
function candidates(found: Placed, evaluator: Evaluator): Placed[] {
  const { kind, name, members } = found.declaration;
  if (!members) return [found];
  const variants = new Set(variantsOf(found, evaluator)?.map(({ name }) => name));
  // An enum is judged by its members: `Color` may well be a property of a product.
  if (kind !== "function" && variants.size === 0 && (!isBusiness(name) || /Messages$/.test(name))) {
    return [];
  }
  const inner = membersOf(found).filter(({ declaration }) => !variants.has(declaration.name));
  return [found, ...inner.flatMap((it) => candidates({ ...it, owner: found }, evaluator))];
}

function termsFor(found: Placed, evaluator: Evaluator): Term[] {
  const { kind, name, value } = found.declaration;
  if (kind === "value") return valueTerms(found, found.owner, evaluator);
  if (kind === "function" || isPlumbing(name) || (value !== undefined && isPresentation(name))) {
    return [];
  }
  const evaluated = value === undefined ? undefined : evaluator.evaluate(value, found);
  if (kind === "setting") {
    return settingTerms({ key: name, value: evaluated ?? null }, found, evaluator);
  }
  if (isViewFile(found.path) && isWidget(name)) return [];
  const meaning = evaluated === undefined
    ? declaredEnum(found, evaluator)
    : !isWording(name) && literalUnion(evaluated);
  return meaning ? [{ name: qualify(found.scope, name), ...meaning }] : [];
}

function factOf(term: Term, { path, scope, declaration }: Found, via: string[]): RawFact {
  const { kind, name } = declaration;
  const symbol = kind === "setting" ? scope : qualify(scope, name);
  return {
    type: "business_term",
    extractor: "enum-constants",
    source: "code-extractor",
    ...term,
    // A default export has no name, and its file's may change.
    name: term.name.trim() === "" ? "default" : term.name,
    path,
    line: term.line ?? declaration.line,
    ...scope && { scope },
    ...symbol && symbol !== "default" && { symbol },
    ...via.length > 0 && { via },
  };
}
