import assert from "node:assert/strict";
import { SKILLS } from "../cli/skills.ts";
import { LANGUAGES, SOURCE_EXTENSIONS } from "../lib/languages/table.ts";
import { loadedBy, moduleGraph } from "./support/module_graph.ts";
import { exec, repoPath } from "./support/run.ts";

const ROOT = new URL("../", import.meta.url).href;

/** The packages that do one skill's work, or a few skills', by the start of their names. */
const USERS: Record<string, string[]> = {
  "octokit": ["collect-evidence", "gather", "organized-feedback"],
  "@notionhq/": ["collect-evidence", "gather"],
  "@mermaid-js/": ["knowledge-pipeline"],
  "markdown-it": ["knowledge-pipeline"],
  "graphql": ["knowledge-pipeline"],
  "properties-file": ["knowledge-pipeline"],
  "protobufjs": ["knowledge-pipeline"],
  "smol-toml": ["knowledge-pipeline"],
  "web-tree-sitter": ["gather", "knowl", "knowledge-pipeline"],
  "@vscode/tree-sitter-wasm": ["gather", "knowl", "knowledge-pipeline"],
  "@jridgewell/": ["gather"],
  "@toon-format/": ["gather"],
  "csv-parse": ["gather"],
  "parse5": ["gather"],
  "pdfjs-dist": ["gather"],
  "unpdf": ["gather"],
  "zod": ["knowl"],
  "@huggingface/": ["knowl"],
  // It is 145 MB, and Deno would fetch it for everybody if a module named it.
  "onnxruntime": [],
  // Only `knowl serve` needs it, and that is a command and no part of the library.
  "@modelcontextprotocol/": [],
};

/** Every import in the source, as pairs of project paths. Workers are entries of their own. */
async function imports({ onlyEager = false } = {}) {
  const sources = (await exec("git", ["ls-files", "cli/*.ts", "lib/*.ts", "skills/*.ts"], {
    cwd: repoPath("."),
  })).stdout.trim().split("\n");
  const everything = Deno.makeTempFileSync({ suffix: ".ts" });
  Deno.writeTextFileSync(everything, sources.map((path) => `import "${ROOT}${path}";`).join("\n"));
  const { modules } = await moduleGraph(everything);
  Deno.removeSync(everything);
  return modules.flatMap(({ specifier, dependencies = [] }) =>
    dependencies.filter(({ code, isDynamic }) => !onlyEager || (code && !isDynamic)).map((
      { code, type },
    ) => [specifier, (code ?? type)?.specifier ?? ""])
  ).filter((pair) => pair.every((url) => url.startsWith(ROOT)))
    .map((pair) => pair.map((url) => url.slice(ROOT.length)));
}

function mayImport(from: string, to: string) {
  if (to.startsWith("lib/") || to === "deno.json") return true;
  if (from.startsWith("cli/")) return /^(cli|skills)\//.test(to);
  const skill = /^skills\/[^/]+\//.exec(from)?.[0];
  return skill !== undefined && to.startsWith(skill);
}

Deno.test("imports run from cli to skills to lib, and no skill imports another", async () => {
  const pairs = await imports();
  for (const skill of SKILLS.keys()) {
    assert.ok(pairs.some(([from]) => from === `skills/${skill}/main.ts`), `${skill} was not seen`);
  }
  assert.deepEqual(pairs.filter(([from, to]) => !mayImport(from, to)), []);
});

Deno.test("importing one skill loads none of the others' dependencies, even lazily", async () => {
  const packages = new Map<string, string[]>();
  for (const skill of [...SKILLS.keys()].sort()) {
    const loaded = await loadedBy(`skills/${skill}/mod.ts`, { lazy: true });
    packages.set(skill, loaded.flatMap((specifier) => /^npm:\/?(.+)/.exec(specifier)?.[1] ?? []));
  }
  for (const [start, expected] of Object.entries(USERS)) {
    const users = [...packages].filter(([, names]) => names.some((name) => name.startsWith(start)));
    assert.deepEqual(users.map(([skill]) => skill), expected, start);
  }
});

Deno.test("no module imports itself through others, but for types and lazy loads", async () => {
  const pairs = await imports({ onlyEager: true });
  const remaining = Map.groupBy(pairs, ([from]) => from);
  // Whatever imports nothing that remains is in no cycle, nor is what nothing imports.
  for (let size = 0; size !== remaining.size;) {
    size = remaining.size;
    const imported = new Set([...remaining.values()].flat().map(([, to]) => to));
    for (const [from, own] of remaining) {
      if (!imported.has(from) || !own.some(([, to]) => remaining.has(to))) remaining.delete(from);
    }
  }
  assert.deepEqual([...remaining.keys()], []);
});

Deno.test("only a language's folder, the table and the frameworks name a language", async () => {
  const names = LANGUAGES.map(({ name }) => name);
  const extensions = SOURCE_EXTENSIONS.filter((it) => !/^\.[cm]?[jt]sx?$/.test(it));
  const mention = new RegExp(
    `"(${names.join("|")}|typescript|\\${extensions.join("|\\")})"|languages/(${names.join("|")})/`,
  );
  const mayName = new RegExp(`^lib/languages/(table\\.ts|(${names.join("|")})/)|/frameworks/`);
  const { stdout } = await exec("git", ["ls-files", "cli/*.ts", "lib/*.ts", "skills/*.ts"], {
    cwd: repoPath("."),
  });
  const offenders = stdout.trim().split("\n").filter((path) =>
    !mayName.test(path) && mention.test(Deno.readTextFileSync(repoPath(path)))
  );
  assert.deepEqual(offenders, []);
});
