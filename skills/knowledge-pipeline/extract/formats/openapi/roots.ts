/** Finds the documents that describe an API, without parsing any. */

import type { FileTree } from "../../../../../lib/source/file_tree.ts";
import { mayHoldFacts } from "../names.ts";

const DATA_FILE = /\.(json|ya?ml)$/i;

const VERSION_KEY = /(^|[{,]\s*|^[ \t]+(?="))["']?(openapi|swagger)["']?\s*:\s*["']?[23]\.\d/m;
/** What a part of a description has, and a manifest or a settings file seldom. */
const PART_KEY = /\b(\$ref|properties|responses|schema|allOf|oneOf|enum|type|in)["']?\s*:/;
const TELLING_NAME = /api|swagger|oas|spec|contract|index|main|root/i;

/** Whether each file that was looked at is a description in several files. */
const SPLIT = new WeakMap<FileTree, Map<string, boolean>>();

/** Whether a file of this name may be a description, or a part of one. */
export function mayDescribeApi(path: string): boolean {
  return DATA_FILE.test(path) && mayHoldFacts(path);
}

/** Whether `text` is the main document of an OpenAPI or Swagger description. */
export function isDescription(text: string): boolean {
  return /openapi|swagger/.test(text) && VERSION_KEY.test(text);
}

/** `path` if it is a main document, or else those that it may be a part of. */
export function descriptionsOf(path: string, tree: FileTree): string[] {
  const text = tree.read(path) ?? "";
  if (isDescription(text)) return [path];
  if (!PART_KEY.test(text)) return [];
  // Parts lie beside or below their document, or in a folder beside its own.
  const isNear = (other: string): boolean => {
    const folder = other.slice(0, other.lastIndexOf("/") + 1);
    return path.startsWith(folder) ||
      (path.startsWith(folder.replace(/[^/]+\/$/, "")) && TELLING_NAME.test(other));
  };
  const known = SPLIT.get(tree) ?? new Map<string, boolean>();
  SPLIT.set(tree, known);
  return tree.list().filter((other) =>
    DATA_FILE.test(other) && isNear(other) && mayDescribeApi(other)
  ).filter((other) => {
    if (!known.has(other)) known.set(other, isSplit(tree.read(other) ?? ""));
    return known.get(other);
  });
}

function isSplit(text: string): boolean {
  return isDescription(text) && /\$ref["']?\s*:\s*["']?[^#"'\s]/.test(text);
}
