/** The paths of facts: relative to the project with `/`, or links. */

/** What `known` has for this project path or else for the nearest folder above it. */
export function atOrAbove<Value>(
  known: ReadonlyMap<string, Value>,
  path: string,
): Value | undefined {
  if (known.size === 0) return undefined;
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
    const value = known.get(path.slice(0, end));
    if (value !== undefined) return value;
  }
  return undefined;
}

/** Indexes anything with a path. Of two with one path, the later wins. */
export function indexByPath<Item extends { path: string }>(
  items: readonly Item[],
): Map<string, Item> {
  return new Map(items.map((item) => [item.path, item]));
}
