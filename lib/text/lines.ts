/** Gives the line, from 1, that holds an offset of `text`. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) breaks.push(at);
  let last = 0;
  return (offset) => {
    // Most questions are about the same line as the one before.
    const isSame = (last === 0 || breaks[last - 1] < offset) && last < breaks.length &&
      offset <= breaks[last];
    if (!isSame) last = countBelow(breaks, offset);
    return last + 1;
  };
}

/** How many of the ascending `values` are less than `limit`. */
export function countBelow(values: readonly number[], limit: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many spaces and tabs a line starts with. */
export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Spaces in place of `text`, which keep every offset and line of what is round it. */
export function blanked(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
