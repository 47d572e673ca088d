/** Suggestions for a mistyped name. */

/** Longer names are compared by their end, where paths and qualified names differ most. */
const MAX_COMPARED = 120;

/** How many letters must be added, dropped or replaced to turn `a` into `b`. */
export function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replaced = previous[column - 1] + (a[row - 1] === b[column - 1] ? 0 : 1);
      current.push(Math.min(replaced, previous[column] + 1, current[column - 1] + 1));
    }
    previous = current;
  }
  return previous[b.length];
}

/**
 * The choice closest to `wanted`. The part after the last `separator` counts most, so that the
 * right file in another folder, or the right method of a class, comes first.
 */
export function nearest(
  wanted: string,
  choices: Iterable<string>,
  separator = "/",
): string | undefined {
  const whole = (name: string): string => name.slice(-MAX_COMPARED).toLowerCase();
  const last = (name: string): string => whole(name.slice(name.lastIndexOf(separator) + 1));
  let best: { choice: string; distance: number } | undefined;
  for (const choice of choices) {
    const distance = editDistance(last(wanted), last(choice)) +
      editDistance(whole(wanted), whole(choice)) / MAX_COMPARED;
    if (!best || distance < best.distance) best = { choice, distance };
  }
  return best?.choice;
}
