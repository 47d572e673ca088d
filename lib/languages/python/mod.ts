import type { Language } from "../language.ts";
import { isModuleFile } from "../paths.ts";
import { pythonResolver } from "./_modules.ts";

/** Python. */
export const python: Language = {
  name: "python",
  grammars: { ".py": "python", ".pyi": "python" },
  testFiles: /(^|\/)(test_[^/]*|[^/]*_tests?|tests?)\.py$/,
  fixtureFiles: /(^|\/)conftest\.py$/,
  lookup: {
    resolver: pythonResolver,
    passesImportsOn: true,
    submodule: (specifier, name, [file]) =>
      isModuleFile(file, name, "__init__") ? specifier.replace(/[^.]$/, "$&.") + name : undefined,
  },
  load: () => import("./dialect.ts"),
};
