/**
 * What a source file declares, imports and exports, with fingerprints. Loads no parser.
 * @module
 */
import { languageOf } from "../languages/table.ts";
import { lineFinder } from "../text/lines.ts";
import { markDamaged } from "./outline/_damage.ts";
import { declaredByForm } from "./outline/_declarations.ts";
import { fingerprintOf } from "./outline/_fingerprints.ts";
import { listExports, takeImports } from "./outline/_imports.ts";
import { listSymbols } from "./outline/_symbols.ts";
import type { Import, Outline } from "./outline/types.ts";
import { type ParsedFile, withoutLaterRepairs, withParsed } from "./parser.ts";
import { buildTree } from "./tree/build.ts";
import { group, token } from "./tree/syntax.ts";

export type * from "./outline/types.ts";

/** A worker entry for `analyseFiles` that goes with `analyse: outlineOf`. */
export const OUTLINE_WORKER: URL = new URL("./outline_worker.ts", import.meta.url);

/** The outline of a parsed file. Throws `SourceRefused` past the parser's limits. */
export function outlineOf(file: ParsedFile): Outline {
  const outline = outlineAsParsed(file);
  const stored = withoutLaterRepairs(file, outlineAsParsed);
  if (!stored) return outline;
  // A better parse adds the symbols that were lost, and leaves the others their fingerprints.
  const known = new Map(stored.symbols.map((it) => [`${it.name} ${it.line} ${it.endLine}`, it]));
  const symbols = outline.symbols.map((it) => {
    const { fingerprint, bodyFingerprint } = known.get(`${it.name} ${it.line} ${it.endLine}`) ?? it;
    return { ...it, fingerprint, bodyFingerprint };
  });
  return { ...outline, symbols, fingerprint: stored.fingerprint };
}

function outlineAsParsed(file: ParsedFile): Outline {
  const { dialect, text } = file;
  const root = buildTree(file, dialect.form);
  const lineAt = lineFinder(text);
  // Lowering reads the import statements, which `takeImports` replaces.
  const byForm = dialect.declare ? undefined : declaredByForm(root, file);
  const imports = takeImports(root, { dialect, text, lineAt });
  const declared = byForm ?? dialect.declare!(root);
  const exports = listExports(declared, imports);
  const { declarations } = declared;
  const symbols = listSymbols({ dialect, root, declarations, imports, exports, lineAt });
  if (file.hasErrors) markDamaged(symbols, { file, lineAt });
  const hidden = dialect.unparsed?.(text, file.path);
  const whole = hidden === undefined ? root : group("file", [root, token(hidden, root)]);
  return {
    symbols,
    imports,
    exports,
    fingerprint: fingerprintOf(whole),
    hasErrors: file.hasErrors,
  };
}

/** Only the imports of a parsed file. It walks the whole tree, so ask once and only when needed. */
export function importsOf(file: ParsedFile): Import[] {
  const { dialect, text } = file;
  return takeImports(buildTree(file, dialect.form), { dialect, text, lineAt: lineFinder(text) });
}

/** The outline of text that is already in hand, or nothing if `path` is in no known language. */
export async function outlineText(path: string, text: string): Promise<Outline | undefined> {
  return languageOf(path) && await withParsed({ path, text }, outlineOf);
}
