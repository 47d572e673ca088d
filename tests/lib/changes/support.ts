import assert from "node:assert/strict";
import { findCodeChanges } from "../../../lib/changes/mod.ts";
import { changeOf } from "../../support/memory_tree.ts";

/** `text` with each old text replaced, which must be in it. */
export function edited(text: string, edits: [string, string][]) {
  return edits.reduce((text, [old, now]) => {
    assert.ok(text.includes(old), `the sample has no ${old}`);
    return text.replaceAll(old, () => now);
  }, text);
}

/** The changes that `edits` make to one file. */
export function changesIn(path: string, text: string, edits: [string, string][]) {
  return findCodeChanges(changeOf({ [path]: text }, { [path]: edited(text, edits) }));
}
