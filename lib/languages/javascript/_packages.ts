import { posix } from "node:path";
import { fieldsOf } from "../../mapping.ts";
import { matchTable, stringsIn } from "./_aliases.ts";
import { ancestors, nearest } from "../paths.ts";
import type { Project, Settings } from "../project.ts";

/** Paths to try for the packages that live in the project. */
export interface PackageTargets {
  /** For `@acme/cart/total` or `#internal`, written in `folder`. */
  named(folder: string, specifier: string): string[];
  /** For a folder imported by its path, which may have a manifest. */
  entriesOf(folder: string): string[];
}

const OUTPUT_FOLDER = /^(\.\/)?(dist|build|lib|out)(\/|$)((esm|cjs|es|types|src)\/)?/;

/** Finds workspace packages by the `name` in their manifests, wherever they are. */
export function packageTargets(project: Project): PackageTargets {
  const manifestIn = (folder: string): Settings | undefined =>
    project.readSettings(posix.join(folder, "package.json")) ??
      project.readSettings(posix.join(folder, "deno.json"));
  let foldersByName: Map<unknown, string[]> | undefined;

  function inPackage(folder: string, subpath: string): string[] {
    const { exports, source, module, main, types } = manifestIn(folder) ?? {};
    const hasSubpaths = Object.keys(fieldsOf(exports)).some((key) => key.startsWith("."));
    const declared = [
      ...matchTable(hasSubpaths ? fieldsOf(exports) : { ".": exports }, subpath),
      ...(subpath === "." ? stringsIn([source, module, main, types]) : []),
    ];
    return [...declared, `src/${subpath}`, subpath].flatMap(withSources)
      .map((target) => posix.join(folder, target));
  }

  return {
    entriesOf: (folder) => manifestIn(folder) ? inPackage(folder, ".") : [],
    named(folder, specifier) {
      if (specifier.startsWith("#")) {
        const own = ancestors(`${folder}/_`).find(manifestIn) ?? ".";
        return matchTable(fieldsOf(manifestIn(own)?.imports), specifier).flatMap(withSources)
          .map((target) => posix.join(own, target));
      }
      foldersByName ??= Map.groupBy(
        project.foldersAbove(/\.[cm]?[jt]sx?$/),
        (candidate) => manifestIn(candidate)?.name,
      );
      const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
      const homes = (foldersByName.get(name) ?? []).map((home) => `${home}/`);
      const [home] = nearest(`${folder}/_`, homes);
      return home === undefined ? [] : inPackage(home, `.${specifier.slice(name.length)}`);
    },
  };
}

/** Manifests point at compiled files, which a checkout lacks; their sources are usually in src/. */
function withSources(target: string): string[] {
  if (!OUTPUT_FOLDER.test(target)) return [target];
  const stem = target.replace(OUTPUT_FOLDER, "").replace(/(\.d)?\.[cm]?[jt]s$/, "");
  return [`src/${stem}`, target, stem];
}
