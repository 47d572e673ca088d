import type { Language } from "../language.ts";
import { goResolver } from "./_modules.ts";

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
