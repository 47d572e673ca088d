import type { Language } from "../language.ts";
import { isModuleFile } from "../paths.ts";
import { rustResolver } from "./_modules.ts";

/** Rust. */
export const rust: Language = {
  name: "rust",
  grammars: { ".rs": "rust" },
  testFiles: /(^|\/)(test_[^/]*|[^/]*_tests?|tests?)\.rs$/,
  hasInlineTests: true,
  lookup: {
    resolver: rustResolver,
    passesImportsOn: true,
    submodule: (specifier, name, [file]) =>
      name === "super" || isModuleFile(file, name, "mod") ? `${specifier}::${name}` : undefined,
    startsPath: (name, resolves) =>
      /^(crate|super|self)$/.test(name) || (/^[a-z]/.test(name) && resolves()),
    // A module may be written inside its parent's file.
    nestedNames: (specifier, name) => [`${specifier.split("::").at(-1)}.${name}`],
  },
  load: () => import("./dialect.ts"),
};
