/** Listing what one file declares. */

import { InputError } from "../../../lib/errors.ts";
import { SOURCE_EXTENSIONS } from "../../../lib/languages/table.ts";
import type { Outline } from "../../../lib/syntax/outline/types.ts";
import { locatorOf, partFormatOf } from "../evidence/locator.ts";
import { noSuchFile, resolveTyped } from "../evidence/typed_path.ts";
import type { Store } from "../store.ts";
import { linksOf } from "./declarations.ts";
import { withCode } from "./view.ts";

/** A declaration, an import or an export. */
export interface ListedSymbol {
  /** Qualified with dots; `import:<module>` or `export:<name>` for those. */
  name: string;
  /** Such as `function`, `class`, `method`, `constant`, `import` or `export`. */
  kind: string;
  /** What to pass as evidence. */
  locator: string;
  /** From 1. */
  line: number;
  /** Whether other files may use a declaration. */
  exported?: boolean;
  /** The project files behind an import or an export; none for an outside package. */
  files?: string[];
}

/**
 * The file's declarations and imports by line, and the exports that no declaration shows. Of a
 * document, a schema or settings, its sections, models or keys.
 */
export function listSymbols(store: Store, file: string): Promise<ListedSymbol[]> {
  return withCode(store, async (code) => {
    const path = resolveTyped(store, file);
    const outline = await code.outline(path);
    if (!outline) throw await noSuchFile(code, path);
    if (partFormatOf(path) && typeof await code.fingerprint(path) === "string") {
      const { noun: kind, parts } = await (await code.parts(path)).list();
      return [...Map.groupBy(parts, ({ name }) => name)].map(([name, [{ line }]]) => (
        { name, kind, locator: locatorOf({ path, name }), line }
      ));
    }
    if ("problem" in outline) {
      throw new InputError(`Cannot list the symbols of "${path}": it ${outline.problem}`);
    }
    const declared = outline.symbols.map(({ name, kind, line, exported }) => (
      { name, kind, locator: locatorOf({ path, name }), line, exported }
    ));
    return [...declared, ...await listLinks(store.root, { path, outline })]
      .sort((a, b) => a.line - b.line);
  });
}

async function listLinks(
  root: string,
  { path, outline }: { path: string; outline: Outline },
): Promise<ListedSymbol[]> {
  const links = linksOf(outline).filter(({ name, specifier, names }) =>
    specifier !== undefined || name !== `export:${names[0]}`
  );
  if (links.length === 0) return [];
  const { walkProject } = await import("../../../lib/files/walk.ts");
  const { createResolver } = await import("../../../lib/syntax/resolve.ts");
  const { files } = walkProject(root, { extensions: SOURCE_EXTENSIONS });
  const resolver = createResolver({ root, files: files.map((file) => file.path) });
  return links.map(({ name, kind, line, specifier, names }) => {
    const found = specifier === undefined ? [path] : (names.length > 0 ? names : [undefined])
      .flatMap((imported) => resolver.resolve(path, specifier, imported));
    return { name, kind, locator: locatorOf({ path, name }), line, files: [...new Set(found)] };
  });
}
