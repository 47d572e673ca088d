import type { Language } from "../language.ts";
import { isModuleFile } from "../paths.ts";
import { DJANGO_SETTINGS, pythonResolver } from "./_modules.ts";

/** Python. */
export const python: Language = {
  name: "python",
  grammars: { ".py": "python", ".pyi": "python" },
  testFiles: /(^|\/)(test_[^/]*|[^/]*_tests?|tests?)\.py$/,
  fixtureFiles: /(^|\/)conftest\.py$/,
  // Fixtures, and the handlers of an application under test, are often called `test_x` too.
  tests: { name: /^test/, unless: /^(fixture|property|route|get|post)$/ },
  habits: { keptAsWritten: ["==", "!=", "<", "<=", ">", ">=", "in"] },
  lookup: {
    resolver: pythonResolver,
    passesImportsOn: "all",
    declaresByAssigning: true,
    submodule(specifier, name, [file]) {
      const inner = specifier.replace(/[^.]$/, "$&.") + name;
      return inner === DJANGO_SETTINGS || isModuleFile(file, name, "__init__") ? inner : undefined;
    },
  },
  importPattern: {
    pattern: /^[ \t]{0,40}(?:from +([\w.]+) +)?import +(\([^()]*\)|.+)/gm,
    read: ([, specifier, list]) =>
      list.replace(/#.*|[()]/g, "").split(",").flatMap((item) => /[\w.*]+/.exec(item) ?? [])
        .map((name) => specifier ? { specifier, name } : { specifier: name }),
  },
  load: () => import("./dialect.ts"),
};
