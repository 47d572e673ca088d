/** Turns declarations into facts about enums, constants and settings. */
import { habitsAt } from "../../../../../lib/languages/table.ts";
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import { conceal } from "../../../../../lib/model/conceal.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Declaration } from "../../../../../lib/model/form.ts";
import { declarationsIn, qualify } from "../../../../../lib/model/nodes.ts";
import { isOtherFile, isViewFile } from "../../../../../lib/source/file_kinds.ts";
import {
  isPlumbing,
  isPresentation,
  isWidget,
  isWording,
} from "../../../../../lib/text/name_meaning.ts";
import type { RawFact } from "../../../fact.ts";
import type { FileLinker } from "../extractor.ts";
import { folderOf } from "../values/scan.ts";
import { variantsOf } from "../values/variants.ts";
import { settingTerms, valueTerms } from "./declarations.ts";
import { defaultsOf } from "./defaults.ts";
import { constantGroups, declaredEnum, literalUnion, typeOf } from "./enums.ts";
import { enumeration, type Term } from "./term.ts";
import { isWiring } from "./wiring.ts";

/** A declaration with the one around it. */
interface Placed extends Found {
  owner?: Found;
}

/** One fact for each enum, constant and default of a setting. */
export const link: FileLinker = (path, project) => {
  const folder = folderOf(project);
  const candidatesIn = (path: string): Placed[] => {
    const { body = [], noticed = 0 } = (!isOtherFile(path) && project.notes("values", path)) || {};
    return declarationsIn(body.slice(0, body.length - noticed))
      .flatMap((declaration) => candidates({ path, declaration }, folder));
  };
  const all = candidatesIn(path);
  const facts = new Map<string, RawFact>();
  const stated = new Set<string>();

  function add(found: Found, describe: () => Term[], isSetting = false): void {
    const { result, via } = folder.traced(found.path, describe);
    for (const term of result) {
      const fact = withoutNamespace(factOf(term, found, { via, isSetting }), folder);
      if (isWiring(fact, { ...found, isSetting }, project)) continue;
      const where = `${fact.path}\0${fact.content.replaceAll('"', "")}`;
      // A constant may already hold this default, as in `const PORT = process.env.PORT ?? 80`.
      if (isSetting && stated.has(`${where}\0${fact.line}`)) continue;
      const key = `${where}\0${fact.name}\0${isSetting ? "" : fact.scope}`;
      if (!facts.has(key)) facts.set(key, fact);
      if (!isSetting) stated.add(`${where}\0${fact.line}`);
    }
  }

  const mayGroup = habitsAt(path).lacksEnums &&
    all.some((it) => it.declaration.declares === "type" || typeOf(it));
  const files = mayGroup ? [...new Set([path, ...project.resolve(path, ".")])].sort() : [];
  const enums = constantGroups(files.flatMap((it) => it === path ? all : candidatesIn(it)), folder);
  const grouped = new Set<Found>(enums.flatMap(({ constants }) => constants));
  for (const { name, home, constants } of enums.filter(({ name }) => !isPlumbing(name))) {
    if (home.path !== path) continue;
    add(home, () => {
      const variants = constants.map((it) => {
        return { name: it.declaration.name, value: folder.valueOf(it) };
      });
      return [{ name, ...enumeration(variants) }];
    });
  }
  for (const found of all) if (!grouped.has(found)) add(found, () => termsFor(found, folder));
  const settings = isOtherFile(path) ? [] : project.notes("values", path)?.settings ?? [];
  for (const { name, value, line, scope } of settings.filter(({ name }) => isBusiness(name))) {
    const declaration: Declaration = { kind: "declaration", declares: "value", name, line };
    const found = { path, scope, declaration };
    add(
      found,
      () => settingTerms({ key: name, value: folder.fold(value, found) }, found, folder),
      true,
    );
  }
  return [...facts.values(), ...defaultsOf(path, { settings, declared: all, folder })];
};

/** Moving a file to another namespace changes no fact. */
function withoutNamespace({ scope, symbol, ...fact }: RawFact, { binder }: Folder): RawFact {
  const [name, inner, own] = [fact.name, scope, symbol].map((it) =>
    it && binder.symbolName(fact.path ?? "", it)
  );
  return {
    ...fact,
    name: name || fact.name,
    ...inner && { scope: inner },
    ...own && { symbol: own },
  };
}

function isBusiness(name: string): boolean {
  return !isPresentation(name) && !isPlumbing(name);
}

/** The declaration and those inside it, but not the members of an enum. */
function candidates(found: Placed, folder: Folder): Placed[] {
  const { declares: kind, name, members } = found.declaration;
  if (!members) return [found];
  const variants = new Set(variantsOf(found, folder)?.map(({ name }) => name));
  // An enum is judged by its members: `Color` may well be a property of a product.
  if (kind !== "function" && variants.size === 0 && (!isBusiness(name) || /Messages$/.test(name))) {
    return [];
  }
  const inner = membersOf(found).filter(({ declaration }) => !variants.has(declaration.name));
  return [found, ...inner.flatMap((it) => candidates({ ...it, owner: found }, folder))];
}

function termsFor(found: Placed, folder: Folder): Term[] {
  const { declares: kind, name, value } = found.declaration;
  if (kind === "value") return valueTerms(found, found.owner, folder);
  if (kind === "function" || isPlumbing(name) || (value !== undefined && isPresentation(name))) {
    return [];
  }
  const evaluated = value === undefined ? undefined : folder.fold(value, found);
  if (isViewFile(found.path) && isWidget(name)) return [];
  const meaning = evaluated === undefined
    ? declaredEnum(found, folder)
    : !isWording(name) && literalUnion(conceal(name, evaluated));
  return meaning ? [{ name: qualify(found.scope, name), ...meaning }] : [];
}

function factOf(
  term: Term,
  { path, scope, declaration }: Found,
  { via, isSetting }: { via: string[]; isSetting: boolean },
): RawFact {
  const symbol = isSetting ? scope : qualify(scope, declaration.name);
  return {
    type: "business_term",
    extractor: "enum-constants",
    source: "code-extractor",
    ...term,
    // A default export has no name, and its file's may change.
    name: term.name.trim() === "" ? "default" : term.name,
    path,
    line: term.line ?? declaration.line ?? 1,
    ...scope && { scope },
    ...symbol && symbol !== "default" && { symbol },
    ...via.length > 0 && { via },
  };
}
