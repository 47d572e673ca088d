/** Sets of lines, and following them from one version of a file to the next. */

/** Lines from 1, both included. An empty one, with `last = first - 1`, is the gap before `first`. */
export type Span = [first: number, last: number];

/** Lines that one version has in place of another's. */
export interface Hunk {
  before: Span;
  after: Span;
}

export const EVERY_LINE: Span = [1, Infinity];

/** A gap overlaps a span only if it lies strictly inside it. */
export function overlaps(a: Span, b: Span): boolean {
  return a[0] <= b[1] && b[0] <= a[1];
}

export function touches(spans: readonly Span[], span: Span): boolean {
  return spans.some((each) => overlaps(each, span));
}

/** `spans` must come from {@link union}. */
export function covers(spans: readonly Span[], [first, last]: Span): boolean {
  return spans.some((each) => each[0] <= first && last <= each[1]);
}

export function intersection(a: Span, b: Span): Span {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}

/** Sorted and joined, without gaps. */
export function union(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const [first, last] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (last < first) continue;
    const previous = joined.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else joined.push([first, last]);
  }
  return joined;
}

export function without(spans: readonly Span[], [first, last]: Span): Span[] {
  return union(spans.flatMap((span): Span[] => [
    [span[0], Math.min(span[1], first - 1)],
    [Math.max(span[0], last + 1), span[1]],
  ]));
}

/** A span that can be read in a file of `count` lines: a gap becomes the line beside it. */
export function readable([first, last]: Span, count: number): Span {
  if (last < first) first = last = Math.max(last, 1);
  return [Math.min(first, count), Math.min(last, count)];
}

/** Where a span is after `hunks`, which are in order. */
export function follow([first, last]: Span, hunks: readonly Hunk[]): Span {
  const place = (line: number, end: 0 | 1): number => {
    const hunk = hunks.findLast(({ before }) => before[0] <= line);
    if (!hunk) return line;
    const { before, after } = hunk;
    const keepsItsLength = before[1] - before[0] === after[1] - after[0];
    return line > before[1] || keepsItsLength ? line + after[1] - before[1] : after[end];
  };
  return [place(first, 0), place(last, 1)];
}

export function linesIn(lines: readonly string[], [first, last]: Span): string[] {
  return lines.slice(first - 1, last);
}

/** `line 3`, `lines 3-5, 9`. */
export function describeSpans(spans: readonly Span[]): string {
  const parts = spans.map(([first, last]) => first === last ? `${first}` : `${first}-${last}`);
  const list = parts.length > 6 ? `${spans[0][0]}-${spans.at(-1)![1]}` : parts.join(", ");
  return `${/^\d+$/.test(list) ? "line" : "lines"} ${list}`;
}

/** One hunk from the first line that differs to the last. */
export function outermostHunk(before: readonly string[], after: readonly string[]): Hunk {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { before: [head + 1, before.length - tail], after: [head + 1, after.length - tail] };
}
