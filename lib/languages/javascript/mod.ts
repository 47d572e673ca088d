import type { Language } from "../language.ts";
import { javascriptResolver } from "./_modules.ts";

/** Here a folder's name is part of a URL, so `app/api/tests/route.ts` is the product. */
const NEXT_ROUTE = /(^|\/)(app\/(.*\/)?(route|page)|pages\/api\/[^.]*)\.[jt]sx?$/;

const MODIFIERS = "only|skip|todo|concurrent|sequential|serial|parallel|failing|fails?|fixme|" +
  "ignore|describe|each|for|skipIf|runIf|if|effect";

/** Matches a test framework's functions with any of their modifiers, as in `it.skip.each`. */
function modified(functions: string): RegExp {
  return new RegExp(`^(${functions})(\\.(${MODIFIERS}))*$`);
}

/** JavaScript and TypeScript, with JSX. */
export const javascript: Language = {
  name: "javascript",
  grammars: {
    ".ts": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
    ".tsx": "tsx",
    ".js": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
    ".jsx": "javascript",
    ".vue": "typescript",
    ".svelte": "typescript",
  },
  testFiles: /(^specs?\/.*|[._-](test|spec)s?|\.cy|(^|\/)test)\.[cm]?[jt]sx?$/,
  roleOf(path, usual) {
    const route = path.includes("__") ? null : NEXT_ROUTE.exec(path);
    return usual(route ? path.slice(0, route.index + 1) : path);
  },
  tests: {
    suites: modified("[xf]?describe|x?context|suite|x?test(?=.*\\.describe)"),
    cases: modified("[xf]?it|x?test|specify|Deno\\.test|t\\.(test|step)"),
    curried: /\.(each|for|skipIf|runIf|if)$/,
    pending: /todo$|^Deno|^x?it$/,
    skimming: { block: "statement_block", word: /\b(?:[xf]?it|x?test|specify|step)\b/g },
  },
  lookup: {
    resolver: javascriptResolver,
    resolvesWholeModules: true,
    passesImportsOn: "reexports",
  },
  importPattern: {
    pattern: /\b(?:from|import|require)\s{0,9}\(?\s{0,40}["']([^"'\n]{1,300})["']/g,
    read: ([, specifier]) => [{ specifier }],
  },
  load: () => import("./dialect.ts"),
};
