import assert from "node:assert/strict";
import { findChanges } from "../../../../skills/knowledge-pipeline/detect/changes/find.ts";
import { changeOf } from "../../../support/memory_tree.ts";

type Files = Record<string, string>;

/** What `--since` finds between two sets of files, and what it could not read. */
export async function compare(before: Files, after: Files) {
  const unreadable: { path: string; line?: number; reason: string }[] = [];
  const changes = await findChanges(changeOf(before, after), {
    unreadable: (source) => unreadable.push(source),
  });
  const said = changes.map(({ level, breaking, summary }) =>
    `${breaking ? "breaking" : level}: ${summary}`
  );
  return { changes, said, unreadable };
}

/** The same after one edit of whichever file holds `from`. */
export function afterEdit(files: Files, from: string, to: string) {
  const path = Object.keys(files).find((path) => files[path].includes(from));
  assert.ok(path, `No file holds ${from}`);
  return compare(files, { ...files, [path]: files[path].replace(from, () => to) });
}

/** A test for each edit, with all that must be said of it. */
export function testEdits(what: string, files: Files, edits: [string, string, ...string[]][]) {
  for (const [from, to, ...expected] of edits) {
    Deno.test(`${what}: ${JSON.stringify(from)} made ${JSON.stringify(to)}`, async () => {
      const { said, unreadable } = await afterEdit(files, from, to);
      assert.deepEqual([said, unreadable], [expected, []]);
    });
  }
}
