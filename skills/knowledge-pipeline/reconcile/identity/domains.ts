/** Which part of the business a fact belongs to. */

import { isLink } from "../../../../lib/files/paths.ts";
import type { Config } from "../../config/config.ts";
import type { RawFact } from "../../fact.ts";
import { LAYERS, ROUTING_FOLDER, WRAPPERS } from "./generic_names.ts";
import { type JavaPackages, javaPackagesIn } from "./java_packages.ts";
import { fileStem, slugOf, wordsOf } from "./slug.ts";

/** Each folder in one of these is a domain, whatever it is called. */
const WORKSPACE_FOLDERS = ["packages", "apps", "services"];
/** The same inside a project's one top package, as in Django's `shop/apps/orders`. */
const MODULE_FOLDERS = ["apps", "modules", "features", "domains"];
const BLOCKLIST = "node_modules .harness dist build .git coverage .next .turbo .cache out tmp";

/** Gives a fact's domain. `paths` are all of the project's files. */
export function domainFinder(
  paths: readonly string[],
  config: Pick<Config, "domainFolders" | "domainBlocklist" | "docsDir">,
): (fact: Pick<RawFact, "domain" | "path" | "source">) => string {
  const blocked = new Set([...BLOCKLIST.split(" "), ...config.domainBlocklist]);
  const containers = new Set([...config.domainFolders, ...WORKSPACE_FOLDERS]);
  const javaPackages = javaPackagesIn(paths);
  const known = new Map<string, string>();

  function fromPath(path: string): string {
    const [first, second, third] = path.split("/");
    if (second !== undefined && containers.has(first)) {
      const name = third === undefined ? fileStem(second) : second;
      return blocked.has(name) ? "unknown" : name;
    }
    const inDocs = path.startsWith(`${config.docsDir}/`);
    const name = subjectOf(inDocs ? path.slice(config.docsDir.length + 1) : path, javaPackages);
    return blocked.has(name) || blocked.has(first) ? "unknown" : name;
  }

  return ({ domain, path, source }) => {
    if (domain?.trim()) return spelling(domain.trim());
    if (isLink(path)) return source;
    if (!known.has(path)) known.set(path, spelling(fromPath(path)));
    return known.get(path)!;
  };
}

/** A backend's `items` and a frontend's `Items` are one domain. */
function spelling(name: string): string {
  return name === name.toLowerCase() ? name : slugOf(name);
}

/** The first folder with a meaning, else what the file's name is about, else the layer. */
function subjectOf(path: string, javaPackages: JavaPackages): string {
  const folders = javaPackages(path) ?? path.split("/").slice(0, -1);
  const below = folders.length > 2 && MODULE_FOLDERS.includes(folders[1]) ? 2 : 0;
  const folder = folders.slice(below).find((name) => !isGeneric(name));
  if (folder !== undefined) return folder;
  const words = wordsOf(fileStem(path));
  const subject = words.filter((word) => !isGeneric(word) && word !== "init").join("-");
  return subject || ([...folders, ...words].find((name) => LAYERS.has(name)) ?? "general");
}

function isGeneric(name: string): boolean {
  const lower = name.toLowerCase().replace(/^_(?!_)/, "");
  return WRAPPERS.has(lower) || LAYERS.has(lower) || ROUTING_FOLDER.test(lower);
}
