/**
 * Finds the project files behind an import. Loads no parser.
 * @module
 */
import { familyOf, type LanguageFamily, languageOf } from "./languages.ts";
import { goResolver } from "../languages/go/_modules.ts";
import { javaResolver } from "../languages/java/_modules.ts";
import { javascriptResolver } from "../languages/javascript/_modules.ts";
import { Project, type Resolve } from "../languages/project_files.ts";
import { pythonResolver } from "../languages/python/_modules.ts";
import { rustResolver } from "../languages/rust/_modules.ts";

/** The project that imports are resolved in. */
export interface ResolverOptions {
  /** Its folder, from which tsconfig.json, package.json, go.mod and the like are read. */
  root: string;
  /** Its source files, relative to `root`. Nothing else is ever resolved to. */
  files: Iterable<string>;
  /** Reads a project-relative settings file in place of the disk; `undefined` if there is none. */
  readText?: (path: string) => string | undefined;
}

/** Resolves imports, and remembers what it has read. */
export interface Resolver {
  /**
   * The files that `specifier` means when written in the file `from`: none for an outside package,
   * several for a Go or Java package. Give the imported `name` where there is one, since in Python
   * and Rust it may be a module of its own, and in Java a class of the package.
   */
  resolve(from: string, specifier: string, name?: string): string[];
}

const RESOLVERS: Record<LanguageFamily, (project: Project) => Resolve> = {
  javascript: javascriptResolver,
  python: pythonResolver,
  go: goResolver,
  java: javaResolver,
  rust: rustResolver,
};

/** Makes a resolver for one state of a project. */
export function createResolver(options: ResolverOptions): Resolver {
  const project = new Project(options);
  const made: Partial<Record<LanguageFamily, Resolve>> = {};
  return {
    resolve(from, specifier, name) {
      const language = languageOf(from);
      if (!language) return [];
      const family = familyOf(language);
      return (made[family] ??= RESOLVERS[family](project))(from, specifier, name);
    },
  };
}
