/** What a symbol locator can name in a file: its declarations, `import:x` and `export:x`. */

import { FINGERPRINT_SCHEME } from "../../../lib/syntax/fingerprint.ts";
import type { Outline } from "../../../lib/syntax/outline/types.ts";
import { sha256 } from "../../../lib/hash.ts";

/** Something that evidence can be anchored to. */
export interface Declaration {
  name: string;
  kind: string;
  line: number;
  /** Absent for imports and exports. */
  endLine?: number;
  fingerprint: string;
  /** Absent for imports and exports, which are not followed when they move. */
  bodyFingerprint?: string;
  /** Whether a syntax error may hide part of it. */
  damaged?: boolean;
}

/** An import or export, with the module and the names in it that it stands for. */
export interface Link extends Declaration {
  specifier?: string;
  names: string[];
}

export function findDeclaration(outline: Outline, name: string): Declaration | undefined {
  const isNamed = (declaration: Declaration): boolean => declaration.name === name;
  const symbol = outline.symbols.find(isNamed);
  if (symbol) return symbol;
  const link = linksOf(outline).find(isNamed);
  return link && { ...link, damaged: outline.hasErrors };
}

/** One link for each imported module, then one for each exported name. */
export function linksOf({ imports, exports, symbols }: Outline): Link[] {
  const links: Link[] = [];
  const bySpecifier = Map.groupBy(imports, ({ specifier }) => specifier);
  for (const [specifier, group] of bySpecifier) {
    const bound = group.flatMap(({ names }) => names);
    const meaning = bound.map(({ imported, local }) => `${imported} ${local}`).sort();
    links.push({
      name: `import:${specifier}`,
      kind: "import",
      line: group[0].line,
      fingerprint: fingerprintOf([meaning, group.some(({ wildcard }) => wildcard)]),
      specifier,
      names: bound.map(({ imported }) => imported),
    });
  }
  const byName = new Map(symbols.map((symbol) => [symbol.name, symbol]));
  for (const { name, local, specifier } of exports) {
    const symbol = specifier === undefined ? byName.get(local) : undefined;
    links.push({
      name: name === "*" ? `export:*:${specifier}` : `export:${name}`,
      kind: "export",
      line: symbol?.line ?? bySpecifier.get(specifier ?? "")?.[0].line ?? 1,
      fingerprint: fingerprintOf([local, specifier, symbol?.fingerprint]),
      specifier,
      names: [local],
    });
  }
  return links;
}

function fingerprintOf(meaning: unknown[]): string {
  return `${FINGERPRINT_SCHEME}:${sha256(JSON.stringify(meaning), 16)}`;
}
