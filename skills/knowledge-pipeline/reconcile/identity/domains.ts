/** Which part of the business a fact belongs to. */

import type { Packages } from "../../../../lib/languages/language.ts";
import { LANGUAGES } from "../../../../lib/languages/table.ts";
import { posix } from "node:path";
import { isLink } from "../../../../lib/files/paths.ts";
import { wordSet } from "../../../../lib/text/word_set.ts";
import type { Config } from "../../config/config.ts";
import type { RawFact } from "../../fact.ts";
import type { Unnamed } from "./ids.ts";
import { fileStem, slugOf, wordsOf } from "./slug.ts";

/** Each folder in one of these is a domain, whatever it is called. */
const WORKSPACE_FOLDERS = ["packages", "apps", "services"];
/** The same inside a project's one top package, as in Django's `shop/apps/orders`. */
const MODULE_FOLDERS = ["apps", "modules", "features", "domains"];
const BLOCKLIST = "node_modules .harness dist build .git coverage .next .turbo .cache out tmp";

/** Folders that only wrap a project. They are never a domain. */
const WRAPPERS = wordSet(`
  src source sources app apps lib libs main java kotlin python internal pkg cmd crates packages
  modules features domains contexts backend frontend server client web test tests __tests__ spec
  specs testing unit integration e2e docs doc documentation knowledge diagrams index mod __init__
  __main__ readme
`);

/** Layers and roles. One is a domain only where the path offers nothing better. */
const LAYERS = wordSet(`
  api apis rest http routes route routers router routing urls controllers controller handlers
  handler endpoints resources resource views view pages page layout components hooks models model
  entities entity schemas schema dto dtos types enums constants consts validators validator
  validation validations serializers forms services service repositories repository dao domain
  application infrastructure impl utils util helpers
`);

/** `v1`, and Next.js's `(group)`, `[parameter]` and `@slot`. */
const ROUTING_FOLDER = /^(v\d+|\(.*\)|\[.*\]|@.*)$/;

/** A folder with this share of the facts in code is the project, and no part of it. */
const WHOLE_SHARE = 0.8;
/** A package with no folders of its own is divided by its files, if it has this many with facts. */
const MIN_FLAT_FILES = 8;
/** As in `samples/petclinic/owner`. */
const MAX_NESTED_PACKAGES = 3;

/** What decides domains. `paths` are all of the project's files. */
type Layout = Pick<Config, "domainFolders" | "domainBlocklist" | "docsDir"> & {
  paths: readonly string[];
};

/** The facts, each with its domain. */
export function withDomains(facts: readonly RawFact[], layout: Layout): Unnamed[] {
  const blocked = new Set([...BLOCKLIST.split(" "), ...layout.domainBlocklist]);
  const containers = new Set([...layout.domainFolders, ...WORKSPACE_FOLDERS]);
  const packageRules = LANGUAGES.flatMap((language) => language.packagesIn?.(layout.paths) ?? []);

  /** The folders that could name the domain, outermost first, and last what the file is about. */
  function namesOf(path: string): string[] {
    const [first, second, third] = path.split("/");
    if (second !== undefined && containers.has(first)) {
      const name = third === undefined ? fileStem(second) : second;
      return [blocked.has(name) ? "unknown" : spelling(name)];
    }
    const inDocs = path.startsWith(`${layout.docsDir}/`);
    const names = subjectsOf(inDocs ? path.slice(layout.docsDir.length + 1) : path, packageRules);
    return names.map((name) =>
      blocked.has(name) || blocked.has(first) ? "unknown" : spelling(name)
    );
  }

  // A folder with layers of its own is an application, even one called `api`.
  const layerFiles = Map.groupBy(
    layout.paths.filter((it) => LAYERS.has(fileStem(it))),
    posix.dirname,
  );
  function applicationIn(path: string, parent: string): string | undefined {
    const folders = path.split("/").slice(0, -1);
    const index = folders.indexOf(parent) + 1;
    const layers = layerFiles.get(folders.slice(0, index + 1).join("/")) ?? [];
    return index > 0 && layers.length > 1 ? folders[index] : undefined;
  }

  const files = [...Map.groupBy(facts, ({ path }) => path)].filter(([path]) => !isLink(path));
  const names = new Map(files.map(([path]) => [path, namesOf(path)]));
  const top = topPackage(
    facts.filter(({ source }) => source === "code-extractor").map(({ path }) => names.get(path)!),
  );
  return facts.map((fact) => {
    if (fact.domain?.trim()) return { ...fact, domain: spelling(fact.domain.trim()) };
    const own = names.get(fact.path) ?? [fact.source];
    const depth = own.findIndex((name, index) => name !== top[index]);
    const name = depth > 0 ? applicationIn(fact.path, top[depth - 1]) ?? own[depth] : undefined;
    const part = name === "general" ? undefined : name;
    return { ...fact, domain: part ?? own[0], wholeDomain: part && own[0] };
  });
}

/** The folders of a project's one package, if it has parts. `places` has an item for each fact. */
function topPackage(places: readonly string[][]): string[] {
  const top: string[] = [];
  for (let inside = places; top.length < MAX_NESTED_PACKAGES;) {
    const depth = top.length;
    const groups = Map.groupBy(
      inside.filter(({ length }) => length > depth + 1),
      (it) => it[depth],
    );
    const largest = [...groups].find(([, own]) => own.length >= places.length * WHOLE_SHARE);
    if (!largest) break;
    top.push(largest[0]);
    inside = largest[1];
  }
  const within = places.filter((names) => top.every((name, index) => names[index] === name));
  const partsOf = (of: string[][]): number => new Set(of.map((names) => names[top.length])).size;
  const hasParts = partsOf(within.filter(({ length }) => length > top.length + 1)) > 1 ||
    partsOf(within) >= MIN_FLAT_FILES;
  return hasParts ? top : [];
}

/** A backend's `items` and a frontend's `Items` are one domain. */
function spelling(name: string): string {
  return name === name.toLowerCase() ? name : slugOf(name);
}

/** The folders with a meaning, then what the file's name is about, or else the layer. */
function subjectsOf(path: string, packageRules: readonly Packages[]): string[] {
  const folders = packageRules.map((of) => of(path)).find(Boolean) ?? path.split("/").slice(0, -1);
  const below = folders.length > 2 && MODULE_FOLDERS.includes(folders[1]) ? 2 : 0;
  const isPart = (name: string, index: number): boolean => !isGeneric(name) && index >= below;
  const words = wordsOf(fileStem(path));
  const subject = words.filter((word) => !isGeneric(word) && word !== "init").join("-");
  const layer = [...folders, ...words].find((name) => LAYERS.has(name));
  return [...folders.filter(isPart), subject || (layer ?? "general")];
}

function isGeneric(name: string): boolean {
  const lower = name.toLowerCase().replace(/^_(?!_)/, "");
  return WRAPPERS.has(lower) || LAYERS.has(lower) || ROUTING_FOLDER.test(lower);
}
