import assert from "node:assert/strict";
import * as fc from "fast-check";
import { walkProject } from "../../../lib/files/walk.ts";
import { TempProject } from "../../support/project.ts";

const FOLDERS = ["", "a/", "a/b/", "a/b/a/", "b c/", "ab/b/"];
const NAMES = ["x.ts", "y.log", "x+y.ts", "#x"];

const segment = fc.constantFrom(
  ...["a", "b", "ab", "b c", "x.ts", "x+y.ts", "\\#x"],
  ...["*", "**", "*.ts", "*.lo?", "[xy].*", "a*", "?"],
);
const pattern = fc.tuple(
  fc.constantFrom("", "", "!"),
  fc.constantFrom("", "", "/"),
  fc.array(segment, { minLength: 1, maxLength: 2 }).map((segments) => segments.join("/")),
  fc.constantFrom("", "", "/", " "),
).map((parts) => parts.join(""));
const ignoreFile = fc.array(pattern, { maxLength: 4 }).map((lines) => lines.join("\n"));

Deno.test("for any ignore files, the walk lists what git lists", async () => {
  const files = FOLDERS.flatMap((folder) => NAMES.map((name) => [folder + name, ""]));
  using project = new TempProject(Object.fromEntries(files));
  project.git("init", "--quiet");
  await fc.assert(
    fc.property(ignoreFile, ignoreFile, (outer, inner) => {
      project.write({ ".gitignore": outer, "a/.gitignore": inner });
      const listed = project.git("ls-files", "--others", "--exclude-standard");
      const walked = walkProject(project.root).files.map(({ path }) => path);
      assert.deepEqual(walked, listed.split("\n").filter(Boolean).sort());
    }),
    { seed: 3, numRuns: 300 },
  );
});
