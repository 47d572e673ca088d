import { posix } from "node:path";
import type { Resolve } from "../language.ts";
import { memoize } from "../../memoize.ts";
import { nearest } from "../paths.ts";
import type { Project } from "../project.ts";

const SOURCE_ROOT = /^(.*\/)?src\/[^/]+\/java\//;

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
