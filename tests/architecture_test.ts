import assert from "node:assert/strict";
import { SKILLS } from "../cli/skills.ts";
import { exec, repoPath } from "./support/run.ts";

const ROOT = new URL("../", import.meta.url).href;

interface Module {
  specifier: string;
  dependencies?: { code?: { specifier: string }; type?: { specifier: string } }[];
}

/** Every import in the source, as pairs of project paths. Workers are entries of their own. */
async function imports() {
  const sources = (await exec("git", ["ls-files", "cli/*.ts", "lib/*.ts", "skills/*.ts"], {
    cwd: repoPath("."),
  })).stdout.trim().split("\n");
  const everything = Deno.makeTempFileSync({ suffix: ".ts" });
  Deno.writeTextFileSync(everything, sources.map((path) => `import "${ROOT}${path}";`).join("\n"));
  const args = ["info", "--json", "--config", "deno.json", everything];
  const { modules }: { modules: Module[] } = (await exec(Deno.execPath(), args, {
    cwd: repoPath("."),
  })).json;
  Deno.removeSync(everything);
  return modules.flatMap(({ specifier, dependencies = [] }) =>
    dependencies.map(({ code, type }) => [specifier, (code ?? type)?.specifier ?? ""])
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
