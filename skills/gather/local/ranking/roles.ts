/** What part a file plays in its project, going by its path. */

/** `derived` files are written by tools. */
export type Role = "source" | "test" | "documentation" | "history" | "data" | "derived";

/** The first that fits decides. */
const ROLES: [Role, RegExp][] = [
  ["derived", /(\.(lock|map|snap|svg)|[.-]min\.\w+|-lock\.(json|yaml)|(^|\/)go\.sum)$/i],
  ["history", /(^|\/)(change(log|s)|history|news|release[-_]?notes)(\.(md|rst|txt|adoc))?$/i],
  ["test", /(^|\/)(tests?|__tests__|__mocks__|spec|e2e|[\w-]+-tests|_*fixtures_*|testdata)\//i],
  ["test", /([._-](test|spec)\.\w+|[a-z\d]Tests?\.\w+|(^|\/)test_[^/]+)$/],
  ["documentation", /(\.(mdx?|markdown|rst|txt|adoc)|(^|\/)(README|LICENSE))$/i],
  ["data", /\.(json[cl5]?|ya?ml|toml|xml|csv|tsv|pot?|ini|properties|log)$/i],
];

export function roleOf(path: string): Role {
  return ROLES.find(([, pattern]) => pattern.test(path))?.[0] ?? "source";
}

/** Whether the file's structure is in headings rather than declarations. */
export function isProse(path: string): boolean {
  return /\.(mdx?|markdown|rst|txt|adoc)$/i.test(path);
}
