import { posix } from "node:path";
import type { Resolve } from "../language.ts";
import { ancestors, nearest } from "../paths.ts";
import type { Project } from "../project.ts";

/** Django makes this module of the project's own settings. */
export const DJANGO_SETTINGS = "django.conf.settings";
const SETTINGS_FILE =
  /^(?!(.*\/)?tests?\/)(.*\/)?settings(\/(base|common|defaults?|__init__))?\.py$/;

/**
 * The search path is set at run time, so any folder that is not itself a package may be on it.
 * Those above the importing file come first, then the others that hold a package of that name.
 */
export function pythonResolver(project: Project): Resolve {
  const isPackage = (folder: string): boolean =>
    project.files.has(posix.join(folder, "__init__.py"));
  const isRoot = (folder: string): boolean => folder === "." || !isPackage(folder);
  const topPackages = Map.groupBy(
    project.foldersAbove(/\.pyi?$/).filter((folder) => {
      const parent = posix.dirname(folder);
      return isRoot(parent) && (isPackage(folder) || posix.basename(parent) === "src");
    }),
    (folder) => posix.basename(folder),
  );

  function find(base: string, parts: string[], name: string | undefined): string[] {
    const module = posix.join(base, ...parts);
    const submodule = name === undefined || name === "*" ? [] : spellings(posix.join(module, name));
    const own = parts.length === 0 ? spellings(module).slice(0, 2) : spellings(module);
    return project.first([...submodule, ...own]);
  }

  function roots(from: string, top: string): string[] {
    const above = ancestors(from).filter(isRoot).flatMap((root) => [root, posix.join(root, "src")]);
    const elsewhere = nearest(from, topPackages.get(top) ?? []).map((path) => posix.dirname(path));
    return [...above, ...elsewhere];
  }

  let settings: string[] | undefined;
  return (from, specifier, name) => {
    if (specifier === DJANGO_SETTINGS || `${specifier}.${name}` === DJANGO_SETTINGS) {
      settings ??= [...project.files].filter((path) => SETTINGS_FILE.test(path)).sort();
      if (settings.length > 0) {
        // The nearest may only be a module about settings, such as `models/settings.py`.
        return [...new Set([...nearest(from, settings), ...settings])];
      }
    }
    const dots = specifier.search(/[^.]|$/);
    const parts = specifier.slice(dots).split(".").filter(Boolean);
    if (dots > 0) return find(posix.join(from, "../".repeat(dots)), parts, name);
    for (const root of roots(from, parts[0])) {
      const found = find(root, parts, name);
      if (found.length > 0 && found[0] !== from) return found;
    }
    return [];
  };
}

function spellings(module: string): string[] {
  const inside = posix.join(module, "__init__");
  return [`${inside}.py`, `${inside}.pyi`, `${module}.py`, `${module}.pyi`];
}
