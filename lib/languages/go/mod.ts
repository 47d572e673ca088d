import { posix } from "node:path";
import type { Language, Resolve } from "../language.ts";
import type { Project } from "../project.ts";

/** Go. */
export const go: Language = {
  name: "go",
  grammars: { ".go": "go" },
  testFiles: /_test\.go$/,
  fixtureFiles: /(^|\/)mock_\w+\.go$/,
  tests: {
    files: /_test\.go$/,
    name: /^Test(?![a-z]|Main$)/,
    suites: /^(Describe|Context|When)$/,
    cases: /\.Run$|(^|\.)(It|Convey)$/,
    hasTables: true,
  },
  habits: {
    staticTopLevel: true,
    lacksEnums: true,
    lacksSets: true,
    inertAnnotations: /^(?!(validate|binding|valid|default|envDefault|env-default)$)/,
    wiringTypes: /^(cobra|cli|prometheus|template)\./,
  },
  lookup: {
    resolver: goResolver,
    resolvesWholeModules: true,
    seesPackage: true,
    importsPackages: true,
  },
  importPattern: {
    pattern: /^(?:import |[ \t]{1,8})(?:[\w.]+ )?"([^"\s]+)"[ \t]*(?:\/\/.*)?$/gm,
    read: ([, specifier]) => [{ specifier }],
  },
  load: () => import("./dialect.ts"),
};

/** An import means every file of a folder, found through the go.mod with the longest name. */
function goResolver(project: Project): Resolve {
  const modules = project.foldersAbove(/\.go$/).flatMap((folder) => {
    const text = project.readText(posix.join(folder, "go.mod"));
    const name = text?.match(/^[ \t]*module[ \t]+"?([^\s"]+)/m)?.[1];
    return name === undefined ? [] : [{ name, folder }];
  }).sort((a, b) => b.name.length - a.name.length);

  function folderOf(from: string, specifier: string): string | undefined {
    if (specifier.startsWith(".")) return posix.join(posix.dirname(from), specifier);
    const matching = modules.filter(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    // Examples in one repository often share a module name; each means its own.
    const module =
      matching.find(({ name, folder }) =>
        name === matching[0].name && from.startsWith(`${folder}/`)
      ) ?? matching.at(0);
    return module && posix.join(module.folder, specifier.slice(module.name.length));
  }

  return (from, specifier) => {
    const folder = folderOf(from, specifier);
    const seesTests = specifier === "." && from.endsWith("_test.go");
    return (folder === undefined ? [] : project.filesIn(folder)).filter((path) =>
      path.endsWith(".go") && path !== from && (seesTests || !path.endsWith("_test.go"))
    );
  };
}
