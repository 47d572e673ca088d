/** Java's packages: the files in each, and the prefix, such as `com/acme/shop`, that a project gives all. */

import { posix } from "node:path";
import { memoize } from "../../memoize.ts";
import type { Packages, Resolve } from "../language.ts";
import { nearest } from "../paths.ts";
import type { Project } from "../project.ts";

const SOURCE_ROOT = /^(.*\/)?src\/[^/]+\/java\//;
const PACKAGE_FOLDER = /^(?:src\/\w+\/java|src(?=\/(?:com|org|net|io)\/.+\/))\/(.+)\/[^/]+$/;
const TOP_LEVEL_DOMAIN = /^(com|org|net|edu|gov|dev|[a-z]{2})$/;

/** A package is every folder whose path ends with its name, in any module and source set. */
export function javaResolver(project: Project): Resolve {
  const byLastName = Map.groupBy(project.foldersAbove(/\.java$/), (it) => posix.basename(it));
  const foldersOf = memoize((name) => {
    const suffix = `/${name.replaceAll(".", "/")}`;
    return (byLastName.get(posix.basename(suffix)) ?? []).filter((folder) =>
      SOURCE_ROOT.test(folder)
        ? folder.replace(SOURCE_ROOT, "/") === suffix
        : `/${folder}`.endsWith(suffix)
    );
  });

  function classIn(homes: string[], from: string, name: string): string[] {
    const paths = homes.map((folder) => posix.join(folder, `${name}.java`));
    return nearest(from, paths.filter((path) => project.files.has(path))).slice(0, 1);
  }

  const packageAt = memoize((folder) =>
    SOURCE_ROOT.test(folder) ? foldersOf(folder.replace(SOURCE_ROOT, "")) : [folder]
  );

  return (from, specifier, name) => {
    const parts = specifier === "." ? [] : specifier.split(".");
    // From the right, since the last names may be nested classes.
    for (let length = parts.length; length > 1; length--) {
      const homes = foldersOf(parts.slice(0, length - 1).join("."));
      const found = classIn(homes, from, parts[length - 1]);
      if (found.length > 0) return found;
    }
    const homes = specifier === "." ? packageAt(posix.dirname(from)) : foldersOf(specifier);
    if (name !== undefined && name !== "*") return classIn(homes, from, name);
    return homes.flatMap((folder) => project.filesIn(folder))
      .filter((path) => path.endsWith(".java") && path !== from);
  };
}

/** The prefix is what all packages of one organisation have in common. */
export function packagesIn(paths: readonly string[]): Packages {
  const shared = new Map<string, string[]>();
  for (const path of paths) {
    const packages = path.endsWith(".java") ? packagesOf(path) : undefined;
    if (!packages) continue;
    const prefix = shared.get(organisationOf(packages)) ?? packages;
    const end = prefix.findIndex((name, index) => packages[index] !== name);
    shared.set(organisationOf(packages), end < 0 ? prefix : prefix.slice(0, end));
  }
  return (path) => {
    const packages = packagesOf(path);
    if (!packages) return undefined;
    const prefix = shared.get(organisationOf(packages)) ?? [];
    if (packages.length > prefix.length) return packages.slice(prefix.length);
    // A file in the prefix itself is named by its innermost package that is not the organisation's.
    return packages.slice(organisationOf(packages).split("/").length).reverse();
  };
}

function packagesOf(path: string): string[] | undefined {
  return PACKAGE_FOLDER.exec(path)?.[1].split("/");
}

function organisationOf(packages: readonly string[]): string {
  return packages.slice(0, TOP_LEVEL_DOMAIN.test(packages[0]) ? 2 : 1).join("/");
}
