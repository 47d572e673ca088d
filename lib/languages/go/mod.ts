import type { Language } from "../language.ts";
import { goResolver } from "./_modules.ts";

/** Go. */
export const go: Language = {
  name: "go",
  grammars: { ".go": "go" },
  testFiles: /_test\.go$/,
  fixtureFiles: /(^|\/)mock_\w+\.go$/,
  lookup: { resolver: goResolver, seesPackage: true, methodsStandApart: true },
  importPattern: {
    pattern: /^(?:import |[ \t]{1,8})(?:[\w.]+ )?"([^"\s]+)"[ \t]*(?:\/\/.*)?$/gm,
    read: ([, specifier]) => [{ specifier }],
  },
  load: () => import("./dialect.ts"),
};
