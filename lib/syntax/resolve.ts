/**
 * Finds the project files behind an import. Loads no parser.
 *
 * A Ruby constant is looked for where Rails would autoload it. A C# type is looked for in files of
 * its name and in its namespace's folder, and `global using` in files such as `GlobalUsings.cs`.
 *
 * @module
 */
import type { Language, Resolve } from "../languages/language.ts";
import { Project, type ProjectOptions } from "../languages/project.ts";
import { languageOf } from "../languages/table.ts";

/** Resolves imports, and remembers what it has read. */
export interface Resolver {
  /**
   * The files that `specifier` means when written in the file `from`: none for an outside package,
   * several for a package or namespace. Give the imported `name` where there is one, since it may
   * be a module or a file of its own.
   */
  resolve(from: string, specifier: string, name?: string): string[];
}

/** Makes a resolver for one state of a project. */
export function createResolver(options: ProjectOptions): Resolver {
  const project = new Project(options);
  const made = new Map<Language, Resolve>();
  return {
    resolve(from, specifier, name) {
      const language = languageOf(from);
      if (!language) return [];
      if (!made.has(language)) made.set(language, language.lookup.resolver(project));
      return made.get(language)!(from, specifier, name);
    },
  };
}
