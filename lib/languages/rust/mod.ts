import type { Language } from "../language.ts";
import { isModuleFile } from "../paths.ts";
import { rustResolver } from "./_modules.ts";

const MAX_USE_NESTING = 16;

/** Rust. */
export const rust: Language = {
  name: "rust",
  grammars: { ".rs": "rust" },
  testFiles: /(^|\/)(test_[^/]*|[^/]*_tests?|tests?)\.rs$/,
  hasInlineTests: true,
  tests: { annotation: /^(test|rstest|test_case|quickcheck|\w+_test)$/ },
  habits: {
    staticTopLevel: true,
    defaultFunctions: /^default(_|$)/,
    inertAnnotations: /^(?!(validate|garde|derive|repr|arg|clap|structopt)$)/,
    keepsClosures: true,
    keptAsWritten: [".."],
  },
  lookup: {
    resolver: rustResolver,
    passesImportsOn: "all",
    submodule: (specifier, name, [file]) =>
      name === "super" || isModuleFile(file, name, "mod") ? `${specifier}::${name}` : undefined,
    startsPath: (name, resolves) =>
      /^(crate|super|self)$/.test(name) || (/^[a-z]/.test(name) && resolves()),
    // A module may be written inside its parent's file.
    nestedNames: (specifier, name) => [`${specifier.split("::").at(-1)}.${name}`],
  },
  importPattern: {
    pattern: /^[ \t]{0,40}(?:pub(?:\(\w+\))? )?(?:use ([^;]{1,4000})|mod (\w+);)/gm,
    read: ([, tree, module]) =>
      (tree ? usePaths(tree) : [`self::${module}`]).map((specifier) => ({ specifier })),
  },
  load: () => import("./dialect.ts"),
};

/** `a::{b, c::{d as e}}` as `a::b` and `a::c::d`. */
function usePaths(tree: string): string[] {
  const paths: string[] = [];
  const prefixes = [""];
  for (const [, path, mark] of `${tree},`.matchAll(/([\w:*]*)[^{},]*([{},])\s*/g)) {
    const whole = prefixes[prefixes.length - 1] + path;
    if (mark === "{" && prefixes.push(whole) > MAX_USE_NESTING) break;
    if (mark !== "{" && path) paths.push(whole.replace(/::(self|\*)$/, ""));
    if (mark === "}" && prefixes.length > 1) prefixes.pop();
  }
  return paths;
}
