/** Notes what a file declares, as far as constants, settings and validation rules go. */
import type { Language } from "../../../../../lib/languages/language.ts";
import { Binder, type Sources } from "../../../../../lib/model/binder.ts";
import { isOnlyForTests } from "../../../../../lib/model/declarations.ts";
import { Folder } from "../../../../../lib/model/folder.ts";
import type { Declaration, Import, Module } from "../../../../../lib/model/form.ts";
import { lowerFile } from "../../../../../lib/model/module.ts";
import { childrenOf, declarationsIn, has, is, lastName } from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { validatorsOf } from "../../frameworks/validation/table.ts";
import type { CodeProject } from "../extractor.ts";
import { Picker, typeInPlace } from "./declarations.ts";
import { type Setting, SettingsFinder } from "./settings.ts";
import { walkSites } from "./sites.ts";

/** A module cut down to its values. A function in it only holds the constants written inside. */
export interface ValueNotes extends Module {
  /** The defaults that it gives to settings, anywhere in its code. */
  settings?: Setting[];
  /** How many declarations at the end of `body` only validation libraries asked for. */
  noticed?: number;
}

/** Migrations repeat the rules of the past, and translations are large and state none. */
const HOLDS_NO_RULES = /(^|\/)(migrations?|alembic|locales)\//;
const LOCAL_CONSTANT = /^[A-Z][A-Z\d_]{2,}$/;

/** The folder for one linker's view of a project. */
export function folderOf(project: CodeProject): Folder {
  const sourcesOf = ({ notes, offers, resolve }: CodeProject): Sources => ({
    module: (path) => notes("values", path),
    offers,
    resolve,
  });
  const shared: Sources["shared"] = (key, search) =>
    project.shared(key, (own) => search(sourcesOf(own)));
  return new Folder(new Binder({ ...sourcesOf(project), shared }));
}

/** A file's notes, or nothing if it declares no value and passes none on. */
export function scanValues(file: ParsedFile): ValueNotes | undefined {
  if (HOLDS_NO_RULES.test(file.path)) return undefined;
  const module = lowerFile(file);
  const scanners = validatorsOf(file.language).flatMap((it) => it.scanner?.(module, file) ?? []);
  const picker = new Picker(
    file,
    (...given) => scanners.some((it) => it.keepsFunction?.(...given)),
  );
  const [locals, noticed]: Declaration[][] = [[], []];
  const settings = new SettingsFinder(file);

  walkSites(module, file, (node, site) => {
    if (node.kind === "declaration") {
      if (isOnlyForTests(node, file.language)) return false;
      const local = site.inFunction ? localOf(node, picker) : [];
      if (local.length > 0) locals.push(inScope(site.scope || "function", local));
    }
    settings.notice(node, site);
    for (const scanner of scanners) {
      const found = scanner.notice(node, site);
      if (!found) continue;
      const { declaration, scope = site.scope } = found;
      noticed.push(scope ? inScope(scope, [declaration]) : declaration);
    }
  });

  const kept = new Set(locals.flatMap(identitiesIn));
  const extra = noticed.filter((it) => !identitiesIn(it).some((identity) => kept.has(identity)));
  const body = [...picker.all(module.body), ...locals, ...extra];
  const imports = neededImports(module, JSON.stringify([body, settings.found]), file.language);
  if (body.length + settings.found.length + imports.length === 0) return undefined;
  return {
    imports,
    body,
    damaged: [],
    ...settings.found.length > 0 && { settings: settings.found },
    ...extra.length > 0 && { noticed: extra.length },
  };
}

/** Those that the kept code, given as JSON, may mention, and those that other files may reach. */
function neededImports({ imports }: Module, kept: string, { lookup }: Language): Import[] {
  const keepsAll = lookup.passesImportsOn === "all" || lookup.namespaced;
  return imports.filter(({ names, wildcard, reexport }) =>
    wildcard || names.some(({ local }) => keepsAll || reexport || kept.includes(`"${local}"`))
  );
}

/** A constant in a function, or a struct there whose fields have rules. */
function localOf(declaration: Declaration, picker: Picker): Declaration[] {
  const { staticTopLevel } = picker.file.language.habits ?? {};
  const { name, pattern, type, value, declares } = declaration;
  if (declares === "value" && has(declaration, "constant")) {
    const isTelling = (it: string): boolean => staticTopLevel || LOCAL_CONSTANT.test(it);
    const names = pattern === undefined ? [name] : childrenOf(pattern).map(lastName);
    if (names.some(isTelling)) {
      // A field of a class that is written in place, unless it is a constant assigned in a block.
      const isField = has(declaration, "static") &&
        !picker.file.language.lookup.declaresByAssigning;
      return isField ? [] : picker.all([declaration]);
    }
  }
  if (!staticTopLevel || name === "") return [];
  if (declares === "class") return picker.all([declaration]);
  const struct = typeInPlace(is(value, "table") || is(value, "list") ? value.type : type);
  return struct && !declaration.annotations ? picker.all([{ ...struct, name }]) : [];
}

function inScope(name: string, members: Declaration[]): Declaration {
  return { kind: "declaration", declares: "function", name, line: members[0].line, members };
}

function identitiesIn({ name, members }: Declaration): string[] {
  return declarationsIn(members).map((member) => `${name}.${member.name}`);
}
