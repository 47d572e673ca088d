/** Changing a file of JSON settings, and as little of its text as can be. */

import { applyEdits, modify } from "jsonc-parser";
import { parseJsonc } from "../../lib/jsonc.ts";
import { isMapping, type Mapping } from "../../lib/mapping.ts";

/** `change` alters the object in place. It gives no text for a file of which nothing is left. */
export function changeJson(
  text: string | undefined,
  { change, hasComments }: { change(value: Mapping): void; hasComments?: boolean },
): string | undefined {
  const source = text?.trim() ? text : "{}";
  const value = asObject((hasComments && parseJsonc(source)) || JSON.parse(source), "it");
  const before = structuredClone(value);
  change(value);
  if (JSON.stringify(value) === JSON.stringify(before)) return text;
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0] ?? "  ";
  if (!isPlainJson(source)) return edited(source, { before, after: value, indent, path: [] });
  return Object.keys(value).length > 0 ? `${JSON.stringify(value, null, indent)}\n` : undefined;
}

export function asObject(value: unknown, name: string): Mapping {
  if (isMapping(value)) return value;
  throw new Error(`${name} is not a JSON object`);
}

function isPlainJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

interface Difference {
  before: unknown;
  after: unknown;
  path: (string | number)[];
  indent: string;
}

/** Rewrites only the values that differ, so that the comments round the others stay. */
function edited(text: string, { before, after, path, indent }: Difference): string {
  if (JSON.stringify(before) === JSON.stringify(after)) return text;
  const within = (keys: (string | number)[]): string =>
    keys.reduce<string>((sofar, key) =>
      edited(sofar, {
        before: (before as Mapping)[key],
        after: (after as Mapping)[key],
        path: [...path, key],
        indent,
      }), text);
  if (isMapping(before) && isMapping(after)) return within(Object.keys({ ...before, ...after }));
  if (Array.isArray(before) && Array.isArray(after)) {
    const surplus = [...before.keys()].slice(after.length).reverse();
    return within([...after.keys(), ...surplus]);
  }
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  return applyEdits(text, modify(text, path, after, { formattingOptions }));
}
