import assert from "node:assert/strict";
import { type ParsedFile, withParsed } from "../../../lib/syntax/parser.ts";
import { visitTree } from "../../../lib/syntax/tree/visit.ts";
import { SPELLINGS } from "./spelling_cases.ts";

function byCursor({ root }: ParsedFile) {
  const events: unknown[] = [];
  const cursor = root.walk();
  const children = () => {
    do {
      events.push([cursor.nodeTypeId, cursor.currentFieldId, cursor.startIndex, cursor.endIndex]);
      if (!cursor.gotoFirstChild()) continue;
      children();
      events.push("leave");
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  if (cursor.gotoFirstChild()) children();
  cursor.delete();
  return events;
}

function byMemory({ root }: ParsedFile) {
  const events: unknown[] = [];
  visitTree(root, {
    enter: ({ typeId, fieldId, start, end }) => events.push([typeId, fieldId, start, end]) > 0,
    leave: () => events.push("leave"),
  });
  return events;
}

const SAMPLES = { ...SPELLINGS, "a.ts": SPELLINGS["a.tsx"], "a.js": SPELLINGS["a.tsx"] };

for (const [path, rows] of Object.entries(SAMPLES)) {
  Deno.test(`${path}: reading the parser's memory gives what its own cursor does`, async () => {
    const whole = rows.flat().join("\n");
    const texts = [
      whole,
      "",
      `${"\n".repeat(300)}"é😀" /* a */ ${"b".repeat(300)}`,
      whole.replaceAll(")", " § "),
    ];
    for (const text of texts) {
      await withParsed({ path, text }, (file) => {
        assert.deepEqual(byMemory(file), byCursor(file));
      });
    }
  });
}
