import assert from "node:assert/strict";
import * as fc from "fast-check";
import { FileIndex } from "../../../../lib/index/file_index.ts";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { Project } from "./support.ts";

const aliases = (to: string) => `{"compilerOptions": {"paths": {"@/*": ["./${to}/*"]}}}`;
const record = (status: string) => `# Refunds\n\nStatus: ${status}\n\nThe seat limit is 4.\n`;

/** Each file's versions. They reach one another by imports, aliases, barrels and packages. */
const VERSIONS: Record<string, string[]> = {
  "tsconfig.json": [aliases("src"), aliases("alt"), "{"],
  "src/base.ts": [
    "export const BASE = 2, ROOT = '/a';",
    "\nexport const BASE = 3, ROOT = '/b';",
    "",
  ],
  "src/base/index.ts": ["export const BASE = 5, ROOT = '/c';", "export const OTHER = 1;"],
  "alt/base.ts": ["export const BASE = 7, ROOT = '/d';", "export const BASE = ((;"],
  "src/extra.ts": [
    "export const EXTRA = 9;",
    "export const BASE = 11;",
    "export { ROOT, BASE as EXTRA } from '../alt/base';",
    "export * from '../alt/base';",
  ],
  "src/all.ts": ["export * from './extra';\nexport * from '@/base';", "export * from './base';"],
  "src/limits.ts": [
    "import { BASE, EXTRA } from './all';\nexport const SEAT_LIMIT = BASE * 2, MAX_EXTRA = EXTRA + 1;",
    "import { BASE } from '@/base';\n\nexport const SEAT_LIMIT = BASE + 1;",
  ],
  "src/schema.ts": [
    `import { z } from "zod";\nimport { SEAT_LIMIT } from "./limits";
     export const order = z.object({ seats: z.number().max(SEAT_LIMIT) });`,
  ],
  "src/orders.ts": ["", "\n\n"].map((lead) =>
    `${lead}import { Router } from "express";\nexport const orders = Router();\norders.get("/:id", show);`
  ),
  "src/app.ts": [
    `import express from "express";\nimport { ROOT } from "./all";\nimport { orders } from "./orders";
     const app = express();\napp.use(ROOT, orders);`,
  ],
  "src/more.ts": [
    "export const MAX_MORE = 1;",
    'import { orders } from "./orders";\nextend(orders);\norders.put(PATH, save);',
  ],
  "plan/a.go": [
    "package plan\ntype Plan int\nconst Free Plan = 1\n",
    "package plan\nconst Unit = 3\n",
  ],
  "plan/b.go": ["package plan\nconst Pro Plan = 2\nconst MaxSeats = Unit * 2\n"],
  "site/settings.py": ["PAGE = 10\n", "PAGE = 20\n"],
  "site/views.py": ["from django.conf import settings\nMAX_ROWS = settings.PAGE * 2\n"],
  "docs/adr/1-seats.md": [record("accepted"), record("rejected")],
  "docs/adr/2-seats.md": [
    "# Later\n\nSupersedes: 1\n",
    "# Later\n\n```mermaid\nflowchart\na-->b\n```\n",
  ],
};

const path = fc.constantFrom(...Object.keys(VERSIONS));
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ write: path, version: fc.nat(5) }) },
  { weight: 2, arbitrary: fc.record({ remove: path }) },
  { weight: 1, arbitrary: fc.record({ move: path, to: path }) },
);

function apply(project, { write, version, remove, move, to }) {
  if (write) project.write({ [write]: VERSIONS[write][version % VERSIONS[write].length] });
  else if (!project.exists(remove ?? move) || move === (to ?? null)) return;
  else if (remove) project.remove(remove);
  else project.move(move, to);
}

Deno.test("after any edits, moves and deletions a rerun gives what a cold run gives", async () => {
  const steps = fc.array(step, { minLength: 12, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(steps, async (steps) => {
      const first = Object.entries(VERSIONS).map(([path, [text]]) => [path, text]);
      using project = new Project(Object.fromEntries(first));
      await runKnowledgePipeline(project.root, { fix: true });
      for (const step of steps) {
        apply(project, step);
        const warm = await runKnowledgePipeline(project.root);
        const cache = project.path(".harness/knowledge/cache");
        Deno.renameSync(cache, `${cache}.aside`);
        assert.deepEqual(warm, await runKnowledgePipeline(project.root, { write: false }));
        Deno.renameSync(`${cache}.aside`, cache);
      }
    }),
    { seed: 12, numRuns: 5 },
  );
});

Deno.test("a result is computed again only if what it looked up has changed", () => {
  let saved: Uint8Array | undefined;
  function computedFor(files: Record<string, { reads?: string; line?: number; value?: number }>) {
    const index = new FileIndex(saved);
    const contentId = (path: string) => JSON.stringify(files[path]);
    for (const path of index.update(Object.keys(files), contentId)) {
      index.setNotes(path, { contentId: contentId(path), notes: { form: contentId(path) } });
    }
    const computed: string[] = [];
    for (const [path, { reads = path }] of Object.entries(files)) {
      index.result("facts", path, (lookups) => [computed.push(path), lookups.notes("form", reads)]);
    }
    saved = index.encode();
    return computed;
  }
  const readers = { user: { reads: "base" }, seeker: { reads: "absent" } };
  computedFor({ ...readers, base: { value: 1, line: 1 } });
  assert.deepEqual(computedFor({ ...readers, base: { value: 1, line: 1 } }), []);
  assert.deepEqual(computedFor({ ...readers, base: { value: 1, line: 2 } }), ["base"]);
  assert.deepEqual(computedFor({ ...readers, base: { value: 2, line: 2 } }), ["user", "base"]);
  assert.deepEqual(computedFor({ ...readers, absent: {} }), ["user", "seeker", "absent"]);
});

Deno.test("a search that passed a file over is repeated only when the file gains the name", () => {
  let saved: Uint8Array | undefined;
  function isSearchedAgain(names: string[]) {
    const index = new FileIndex(saved);
    index.update(["a"], () => names.join());
    index.setNotes("a", { contentId: names.join(), notes: { offered: JSON.stringify(names) } });
    let isSearched = false;
    index.result("routes", "", (lookups) => {
      isSearched = true;
      return lookups.isWorthReading("offered", "a", ["SOUGHT"]);
    });
    saved = index.encode();
    return isSearched;
  }
  isSearchedAgain(["A"]);
  assert.equal(isSearchedAgain(["A", "B"]), false);
  assert.equal(isSearchedAgain(["B", "SOUGHT"]), true);
});
