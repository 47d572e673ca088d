import { posix } from "node:path";
import { fieldsOf } from "../../mapping.ts";
import type { Language, Resolve } from "../language.ts";
import { memoize } from "../../memoize.ts";
import { ancestors } from "../paths.ts";
import type { Project } from "../project.ts";
import { isWiringFile, OTHER_FILES, WIRING } from "./_wiring.ts";

/** PHP. */
export const php: Language = {
  name: "php",
  grammars: { ".php": "php" },
  testFiles: /(^|\/)Tests?\/|(Test|TestCase|Cest)\.php$/,
  fixtureFiles: /(^|\/)(Fixtures?|DataFixtures|Stubs|database\/(factories|seeders))\//,
  tests: {
    annotation: /^Test$/,
    name: /^test/,
    title: /^TestDox$/,
    suites: /^describe$/,
    cases: /^(it|test)$/,
    skimming: { block: "compound_statement", word: /test|\bit\b/gi },
  },
  habits: {
    writesCatalogues: true,
    hidesWiring: true,
    wiring: WIRING,
    isWiringFile,
    otherFiles: OTHER_FILES,
  },
  lookup: { resolver, namespaced: true, importsHide: true, declaresByAssigning: true },
  // A class of the file's own namespace is named without an import.
  importPattern: {
    pattern: /^use \\?([\w\\]+)\\(\w+|\{[^}]{1,2000}\})|(?<![\w$\\>]|class )([A-Z]\w*)/gm,
    read([, namespace, names, sibling]) {
      if (sibling) return [{ specifier: ".", name: sibling }];
      const specifier = namespace.replaceAll("\\", ".");
      return names.split(",").flatMap((item) => /\w+/.exec(item) ?? []).map((name) => ({
        specifier,
        name,
      }));
    },
  },
  load: () => import("./dialect.ts"),
};

/**
 * A class is in a file of its name, in the folder that PSR-4 gives its namespace if composer.json
 * maps that file at all. Functions and constants are in the files that Composer always loads.
 */
function resolver(project: Project): Resolve {
  const files = [...project.files].filter((path) => path.endsWith(".php")).sort();
  const byName = Map.groupBy(files, (path) => posix.basename(path).split(".")[0]);

  function autoloads(folder: string): Record<string, unknown>[] {
    const manifest = project.readSettings(posix.join(folder, "composer.json"));
    return manifest ? [fieldsOf(manifest.autoload), fieldsOf(manifest["autoload-dev"])] : [];
  }

  const namespacesOf = memoize((home) =>
    ancestors(`${home}/_`).flatMap((folder) =>
      autoloads(folder).flatMap((autoload) => Object.entries(fieldsOf(autoload["psr-4"])))
        .flatMap(([prefix, roots]) =>
          [roots].flat().flatMap((root) => {
            const rest = posix.relative(posix.join("/", folder, String(root)), `/${home}`);
            return rest.startsWith("..")
              ? []
              : `${prefix}\\${rest}`.split(/[\\/]/).filter(Boolean).join(".");
          })
        )
    )
  );

  function classIn(namespace: string, name: string): string[] {
    return (byName.get(name) ?? []).filter((path) => {
      const mapped = namespacesOf(posix.dirname(path));
      return mapped.length === 0 || mapped.includes(namespace);
    });
  }

  function alwaysLoaded(from: string): string[] {
    return ancestors(from).flatMap((folder) =>
      autoloads(folder).flatMap((autoload) => [autoload.files ?? []].flat())
        .flatMap((path) => project.first([posix.join(folder, String(path))]))
    );
  }

  return (from, specifier, name) => {
    if (specifier === ".") return project.first([posix.join(posix.dirname(from), `${name}.php`)]);
    if (name !== undefined && !/^\p{Lu}.*\p{Ll}/u.test(name) && !byName.has(name)) {
      return [...classOf(specifier), ...alwaysLoaded(from)];
    }
    return [...name === undefined ? [] : classIn(specifier, name), ...classOf(specifier)];
  };

  function classOf(qualified: string): string[] {
    const cut = qualified.lastIndexOf(".");
    return classIn(qualified.slice(0, Math.max(cut, 0)), qualified.slice(cut + 1));
  }
}
