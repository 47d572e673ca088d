/** The words of `list`, with any white space between them. Long tables read best written so. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
