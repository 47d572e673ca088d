import { posix } from "node:path";
import { aliasTargets } from "./_aliases.ts";
import { packageTargets } from "./_packages.ts";
import type { Resolve } from "../language.ts";
import { memoize } from "../paths.ts";
import type { Project } from "../project.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts"];
const SOURCES_OF: Record<string, string[] | undefined> = {
  ".js": [".ts", ".tsx", ".jsx", ".d.ts"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};

/** Relative paths, then tsconfig and import maps, then the packages of the workspace. */
export function javascriptResolver(project: Project): Resolve {
  const aliases = aliasTargets(project);
  const packages = packageTargets(project);

  function* targets(folder: string, specifier: string): Iterable<string> {
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const target = posix.join(folder, specifier.replace(/(^|\/)\.\.?$/, "$&/"));
      yield target;
      yield* packages.entriesOf(target);
    } else {
      yield* aliases(folder, specifier);
      yield* packages.named(folder, specifier);
    }
  }

  const resolverIn = memoize((folder) =>
    memoize((specifier) => {
      for (const target of targets(folder, specifier)) {
        const found = project.first(spellings(target));
        if (found.length > 0) return found;
      }
      return [];
    })
  );
  // Bundlers allow a query, as in `./worker.ts?worker`.
  return (from, specifier) => [...resolverIn(posix.dirname(from))(specifier.split("?")[0])];
}

function* spellings(target: string): Iterable<string> {
  if (!target.endsWith("/")) {
    yield target;
    const written = posix.extname(target);
    for (const source of SOURCES_OF[written] ?? []) yield target.slice(0, -written.length) + source;
    for (const extension of EXTENSIONS) yield target + extension;
  }
  for (const extension of EXTENSIONS) yield posix.join(target, `index${extension}`);
}
