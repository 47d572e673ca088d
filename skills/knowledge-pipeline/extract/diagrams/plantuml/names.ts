/** The ways to write an entity's name. */

const LETTER = String.raw`[\p{L}\p{N}\p{M}_$@]`;
/** Whole, so that a failing match does not try every shorter word. */
const WORD = `${LETTER}+(?!${LETTER})`;

/** A pattern for `Name`, `a.b.Name`, `"A name"`, `[Component]`, `(Use case)` and `:Actor:`. */
export const NAME = [
  String.raw`(?:\(\) ?)?["“](?:[^"“”]|""[^"]+"")+["”](?:::${WORD})?`,
  String.raw`\[[^\[\]]+\]`,
  String.raw`\([^()]+\)/?`,
  String.raw`:[^: ][^:]*:/?`,
  String.raw`(?:\(\) ?)?\.?${WORD}(?:(?:\.|::|\\|/)${WORD}){0,20}(?:\[H\*?\])?`,
].join("|");

/** A name without the marks around it. */
export function nameOf(written: string): string {
  const name = written.replace(/^\(\) ?/, "");
  return (/^["“[(:](.*)["”\]):]\/?$/.exec(name)?.[1] ?? name).trim();
}

/** Of `first as second`, which is the alias and which is shown: the enclosed one, else the first. */
export function aliasAndLabel(first: string, second: string): { alias: string; label: string } {
  const rank = (name: string): number => /^["“]/.test(name) ? 2 : Number(/^[[(:]/.test(name));
  const [label, alias] = rank(second) > rank(first) ? [second, first] : [first, second];
  return { alias: nameOf(alias), label: nameOf(label) };
}
