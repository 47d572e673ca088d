/** JSON and YAML files as values that know their lines. */

import { findNodeAtLocation, type Node, parse, type ParseError, parseTree } from "jsonc-parser";
import { lineFinder } from "../../../../lib/text/lines.ts";
import type { Yaml } from "../../../../lib/yaml.ts";
import { FormatError } from "./format.ts";

/** One document. */
export type Data = Yaml;

/** Comments and trailing commas are allowed, as in `appsettings.json`. */
export function parseJsonData(text: string, path: string): Data[] {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const lineAt = lineFinder(text);
  if (errors.length > 0) {
    throw new FormatError({ path, line: lineAt(errors[0].offset) }, "it is not valid JSON");
  }
  let root: Node | undefined;
  const lineOf = (keys: readonly PropertyKey[]): number => {
    root ??= parseTree(text);
    const node = root && findNodeAtLocation(root, keys as (string | number)[]);
    if (!node) return keys.length > 0 ? lineOf(keys.slice(0, -1)) : 1;
    return lineAt((node.parent?.type === "property" ? node.parent : node).offset);
  };
  return [{ value, lineOf }];
}
