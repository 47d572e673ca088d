/** D2's globs: which shapes a key with `*` in it stands for. */

import { attributeOf } from "./settings.ts";
import type { Attributes, Shape } from "./shapes.ts";
import type { Segment, Statement } from "./syntax.ts";

/** Whether this part of a key stands for many shapes. */
export function isPattern({ text, isQuoted }: Segment): boolean {
  return !isQuoted && text.includes("*");
}

/** The existing shapes below `scope` that a key matches. */
export function matching(scope: Shape, key: readonly Segment[]): Shape[] {
  return key.reduce(
    (shapes, part) => [...new Set(shapes.flatMap((shape) => matchingPart(shape, part)))],
    [scope],
  );
}

/** Whether a shape meets the conditions, such as `&shape: person`, among `statements`. */
export function passes(
  shape: Shape,
  { statements, root }: { statements: readonly Statement[]; root: Attributes },
): boolean {
  return statements.every(({ filter, key, value }) => {
    if (!filter) return true;
    const name = key.map(({ text }) => text.toLowerCase()).join(".");
    const implied = new Map([
      ["label", shape.name],
      ["shape", "rectangle"],
      ["leaf", String(shape.children.size === 0)],
      ["level", String(shape.depth - 1)],
    ]);
    const actual = attributeOf(shape.attributes, { name, root }) ?? implied.get(name);
    const isMet = actual?.split(";").some((each) => fits(each, value.text ?? "")) ?? false;
    return isMet === (filter === "&");
  });
}

function matchingPart(scope: Shape, { text, isQuoted }: Segment): Shape[] {
  if (!isPattern({ text, isQuoted })) return [scope.children.get(text.toLowerCase()) ?? []].flat();
  if (/^\*{2,3}$/.test(text)) return scope.descendants();
  return [...scope.children.values()].filter(({ name }) => fits(name, text));
}

/** Not a regular expression, which many stars would make backtrack. */
function fits(text: string, pattern: string): boolean {
  const name = text.toLowerCase();
  const [first, ...middle] = pattern.toLowerCase().split("*");
  const last = middle.pop();
  if (last === undefined || !name.startsWith(first)) return name === first;
  let at = first.length;
  for (const part of middle) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.slice(at).endsWith(last);
}
