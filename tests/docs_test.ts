/** The manual is held to the product: its commands run, its links resolve, its reference is fresh. */

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { commandReference } from "../scripts/command_reference.ts";
import { TempProject } from "./support/project.ts";
import { exec, lorekitArgs, repoPath } from "./support/run.ts";

const read = (path: string) => Deno.readTextFileSync(repoPath(path));

function blocksOf(language: string) {
  return [...read("README.md").matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))]
    .map(([, body]) => body.replaceAll("\\\n", "").split("\n").filter(Boolean));
}

const withoutComment = (line: string) => line.replace(/\s+# .*/, "");
const [firstScreen, usage] = blocksOf("sh");

Deno.test("the README's first command prints what the README shows", async () => {
  const args = withoutComment(firstScreen[0]).split(" ").slice(3);
  const { code, stdout } = await exec(Deno.execPath(), args, { cwd: repoPath(".") });
  assert.equal(code, 0);
  assert.deepEqual(blocksOf("text")[0].filter((line) => !stdout.includes(line)), []);
});

Deno.test("CI runs the README's test command", () => {
  assert.ok(read(".ci/run").split("\n").includes(withoutComment(firstScreen[1])));
});

Deno.test("the README's usage works on a copy of the example", async () => {
  using project = new TempProject();
  const options = { cwd: project.root };
  await exec("cp", ["-R", `${repoPath("examples/lending")}/.`, "."], options);
  project.commit();
  const lorekit = [Deno.execPath(), ...lorekitArgs([])];
  for (const line of usage) {
    const script = line.replace(/^lorekit/, '"$@"');
    const { code, stderr } = await exec("sh", ["-c", script, "sh", ...lorekit], options);
    assert.equal(code, 0, `${line}\n${stderr}`);
  }
});

Deno.test("the command reference is what `deno task reference` writes", async () => {
  assert.equal(read("docs/commands.md"), await commandReference());
});

Deno.test("every link between the pages leads somewhere", () => {
  const docs = [...Deno.readDirSync(repoPath("docs"))].map(({ name }) => `docs/${name}`)
    .filter((path) => path.endsWith(".md"));
  const headingsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)]
      .map(([, text]) => text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
  const broken = ["README.md", ...docs].flatMap((page) =>
    [...read(page).replace(/^```[^]*?^```|`[^`\n]*`/gm, "").matchAll(/\]\((?!https?:)([^)]*)\)/g)]
      .filter(([, link]) => {
        const [file, anchor] = link.split("#");
        try {
          const headings = headingsOf(file ? join(dirname(page), file) : page);
          return anchor !== undefined && !headings.includes(anchor);
        } catch {
          return true;
        }
      }).map(([, link]) => `${page}: ${link}`)
  );
  assert.deepEqual(broken, []);
});
