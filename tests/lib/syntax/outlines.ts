import assert from "node:assert/strict";
import { outlineText } from "../../../lib/syntax/outline.ts";

/** The outline of text that must parse cleanly. */
export async function outline(path: string, text: string) {
  const result = (await outlineText(path, text))!;
  assert.equal(result.hasErrors, false, `does not parse: ${text}`);
  return result;
}

export async function symbol(path: string, text: string, name: string) {
  const found = (await outline(path, text)).symbols.find((it) => it.name === name);
  assert.ok(found, `no symbol ${name} in ${text}`);
  return found;
}

/** The names of the symbols that an edit changes or removes. */
export async function changedBy(path: string, before: string, after: string) {
  const now = new Map((await outline(path, after)).symbols.map((it) => [it.name, it.fingerprint]));
  return (await outline(path, before)).symbols
    .filter((it) => now.get(it.name) !== it.fingerprint).map((it) => it.name);
}

export function edit(text: string, from: string, to: string) {
  assert.ok(text.includes(from), `"${from}" is not in the text`);
  return text.replaceAll(from, () => to);
}
