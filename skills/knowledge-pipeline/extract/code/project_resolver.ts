/** One resolver of imports for all the extractors, which ask many of the same questions. */
import { createResolver, type Resolver } from "../../../../lib/syntax/resolve.ts";
import type { CodeProject } from "./extractor.ts";

/** Gives the files that an import in `importer` means. */
export type Resolve = Resolver["resolve"];

const byProject = new WeakMap<CodeProject, Resolve>();

/** The project's resolver, which remembers its answers. */
export function resolverOf(project: CodeProject): Resolve {
  const resolve = byProject.get(project) ?? remembering(createResolver(project));
  byProject.set(project, resolve);
  return resolve;
}

function remembering(resolver: Resolver): Resolve {
  const answers = new Map<string, string[]>();
  return (importer, specifier, name) => {
    const key = `${importer}\0${specifier}\0${name ?? ""}`;
    const files = answers.get(key) ?? resolver.resolve(importer, specifier, name);
    answers.set(key, files);
    return files;
  };
}
