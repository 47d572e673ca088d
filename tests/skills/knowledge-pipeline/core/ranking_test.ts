import assert from "node:assert/strict";
import { findChanges } from "../../../../skills/knowledge-pipeline/detect/changes/find.ts";
import { changeOf } from "../../../support/memory_tree.ts";

const changesOf = (before, after) => findChanges(changeOf(before, after), { unreadable() {} });

Deno.test("a limit in a route's guard is one change, which keeps its values", async () => {
  const app = (limit: number) => ({
    "app.ts": `import express from "express";
const app = express();
app.post("/polls", rateLimit("polls", ${limit}), (req, res) => res.end());
`,
  });
  const changes = await changesOf(app(20), app(2000));
  assert.deepEqual(
    changes.map(({ kind, values }) => [kind, values![0].before, values![0].after]),
    [["guard", 20, 2000]],
  );
});

Deno.test("a guard that leaves a route is one change, though two finders see it", async () => {
  const controller = (guard: string) => ({
    "src/main/java/Loans.java": `import org.springframework.web.bind.annotation.*;
@RestController
class Loans {
  ${guard}
  @Transactional
  @DeleteMapping("/loans")
  void remove() {}
}
`,
  });
  const changes = await changesOf(controller(`@PreAuthorize("hasRole('ADMIN')")`), controller(""));
  assert.deepEqual(changes.map(({ name, breaking }) => [name, breaking]), [[
    "DELETE /loans",
    true,
  ]]);
});

Deno.test("one edit that is made in many places does not crowd out another", async () => {
  const check = "if (!user.isAdmin) throw new ForbiddenError();";
  const files = (body: string, seats: number) => ({
    "a.ts": ["a", "b", "c", "d"].map((it) => `function ${it}(user) { ${body} }\n`).join(""),
    "b.ts": `export const MAX_SEATS = ${seats};\n`,
  });
  const changes = await changesOf(files(check, 5), files("", 9));
  assert.deepEqual(changes.slice(0, 2).map(({ path }) => path).sort(), ["a.ts", "b.ts"]);
});
