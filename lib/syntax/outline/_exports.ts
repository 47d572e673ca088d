import type { Declared } from "../../languages/dialect.ts";
import type { Export, Import } from "./types.ts";

/** Joins exported declarations, export statements and re-exports into one sorted list. */
export function listExports({ declarations, exports = [] }: Declared, imports: Import[]): Export[] {
  const origins = new Map<string, Omit<Export, "name">>();
  const all: Export[] = [];
  for (const { specifier, names, wildcard, reexport } of imports) {
    if (reexport && wildcard) all.push({ name: "*", local: "*", specifier });
    for (const { imported, local } of names) {
      if (reexport) all.push({ name: local, local: imported, specifier });
      else origins.set(local, { local: imported, specifier });
    }
  }
  for (const { path, exported } of declarations) {
    if (exported && path.length === 1) all.push({ name: path[0], local: path[0] });
  }
  for (const entry of exports) all.push({ ...entry, ...origins.get(entry.local) });

  const byKey = new Map(all.map((entry) => [`${entry.name} ${entry.specifier ?? ""}`, entry]));
  return [...byKey].sort(([a], [b]) => a < b ? -1 : 1).map(([, entry]) => entry);
}
